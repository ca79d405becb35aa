//! `whiskerwatt check`: every fault of each file, and the doubts about it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use level::{
    Faults, FileError, Head, Level, LevelName, Loader, Own, Pack, Source,
    files::{self, Folder, has_ending},
    limits,
};
use sim::{Sim, Start, script::Script, talk::check_yarn};

use super::split;
use crate::platform::desktop::{complain, say};

/// Each check gives the doubts, or the faults.
type Checked = Result<Vec<FileError>, FileError>;

/// Reports on every file, not only the first that is wrong.
pub fn check(files: &[PathBuf]) -> Result<()> {
    let mut faults = Vec::new();
    for path in files {
        match check_one(path) {
            Ok(doubts) => {
                doubts.iter().for_each(|doubt| complain(format_args!("warning: {doubt}")));
                say(format_args!("{}: ok", path.display()));
            }
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    anyhow::ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn check_one(path: &Path) -> Checked {
    let name = path.to_string_lossy();
    match LevelName::resolve(&name, Path::new("")) {
        Ok(built_in @ LevelName::BuiltIn(_)) => built_in.load().map(doubts_of),
        _ if has_ending(&name, Pack::ENDING) => sim::load_to_play(&LevelName::File(path.to_owned())).map(doubts_of),
        _ if has_ending(&name, "glb") || has_ending(&name, "gltf") => check_model(path),
        _ if has_ending(&name, "yarn") => check_dialogue(path).map(|()| Vec::new()),
        _ => match Source::read(path)? {
            source if Script::is_script(&source)? => Sim::for_script(&Script::read(path)?).map(|_| Vec::new()),
            source => salvage(&source, path).map(doubts_of),
        },
    }
}

/// The faults of its Yarn come with its own.
fn salvage(source: &Source, path: &Path) -> Result<Level, FileError> {
    let folder = Folder(path.parent().unwrap_or(Path::new("")).to_owned());
    let mut loader = Loader::new(&folder);
    let level = loader.salvage_all(source, &split(path).1);
    level.iter().for_each(|level| _ = loader.faults.note(sim::check_dialogue(level)));
    loader.faults.into_result().map(|()| level.expect("a level is given up only for a fault"))
}

fn doubts_of(level: Level) -> Vec<FileError> {
    level.with_linked().flat_map(|level| Sim::new(level.clone(), Start::default()).doubts()).collect()
}

/// As the scenery of a level that has nothing else. Its objects may name a real level's things, so that is only a doubt.
fn check_model(path: &Path) -> Checked {
    let (folder, file) = split(path);
    let (folder, name) = (Folder(folder), toml::Value::from(file.as_str()));
    let things =
        format!("{{ kind = 'scenery', at = [0, 0, 0], file = {name} }}, {{ kind = 'player', at = [0, 0, 0] }}");
    let mut loader = Loader::new(&folder);
    let level = loader.salvage(&Source::new("", format!("format = 1\nthings = [{things}]")), "");
    let start = format!("scenery `{file}` ");
    let of_the_file =
        |it: FileError| FileError::whole_file(path.display(), it.cause.strip_prefix(&start).unwrap_or(&it.cause));
    let is_of_a_level = |it: &FileError| {
        [" id `", "unknown node", "unknown character", "needs a `terrain`"].iter().any(|words| it.cause.contains(words))
    };
    let (mut doubts, others): (Vec<_>, Vec<_>) = loader.faults.into_list().into_iter().partition(is_of_a_level);
    let mut faults = Faults::default();
    others.into_iter().for_each(|fault| faults.add(of_the_file(fault)));
    doubts.extend(level.into_iter().flat_map(|level| level.doubts));
    faults.into_result().map(|()| doubts.into_iter().map(of_the_file).collect())
}

/// With the cast and the things of the first level beside it that names it, if there is one.
fn check_dialogue(path: &Path) -> Result<(), FileError> {
    let (yarn, (folder, name)) = (Source::read_at_most(path, limits::MIB)?, split(path));
    if yarn.text().len() as u64 > limits::YARN_BYTES {
        return Err(FileError::whole_file(
            yarn.name(),
            format!("is larger than the limit of {} KiB", limits::YARN_BYTES >> 10),
        ));
    }
    let mut beside = super::files::list(&folder).unwrap_or_default();
    beside.retain(|other| has_ending(&other.to_string_lossy(), "toml"));
    beside.sort();
    let names_it = |source: &Source| {
        source.text().contains(&name)
            && Head::of(source).is_ok_and(|head| head.dialogue.iter().any(|it| files::beside("", it) == name))
    };
    let owner = beside.iter().filter_map(|other| Source::read(other).ok()).find(names_it);
    let folder = Folder(path.parent().unwrap_or(Path::new("")).to_owned());
    match owner.and_then(|source| Loader::new(&folder).salvage(&source, "")) {
        Some(level) if !level.dialogue.is_empty() => sim::check_dialogue(&level),
        _ if level::cast::nodes(std::slice::from_ref(&yarn)).next().is_none() => {
            Err(FileError::at_line(yarn.name(), 1, "it has no node; begin one with `title: NAME`, and a line of `---`"))
        }
        _ => check_yarn(&[yarn], &Own::default()),
    }
}
