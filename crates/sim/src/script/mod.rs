//! Scripts: a player's inputs, step by step. They are read, played back and recorded here, and a play can be traced.

mod choices;
mod pieces;
mod playback;
mod recording;
mod step;
mod trace;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use level::{
    Faults, FileError, Kind, Level, LevelName, Source, Table, Thing, check_arrival, files, limits, named_cats, props,
    spelling::{known, known_among},
    things_of_built_in,
};
use pieces::Pieces;
pub use playback::{Playback, PlaybackStep};
pub use recording::Recording;
use serde::{Deserialize, Serialize};
use step::is_default;
pub use step::{BookPage, CameraTurn, Expectation, MenuChoice, Step, Target};
pub use trace::Trace;

use crate::player::Deed;

#[derive(Debug, Clone)]
pub struct Script {
    /// The file that it came from, as messages name it.
    pub file: String,
    pub origin: Origin,
    pub seed: u64,
    /// Whether the play begins with the lightning, as New Game does.
    pub new_game: bool,
    pub steps: Vec<Step>,
}

/// What a script begins from.
#[derive(Debug, Clone, PartialEq)]
pub enum Origin {
    Level(LevelName),
    Save(PathBuf),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    level: Option<String>,
    from: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    new_game: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NoFields {}

/// The fields that a script has and a level does not.
const SCRIPT_KEYS: [&str; 3] = ["level", "from", "steps"];

impl Header {
    fn origin(&self, folder: &Path) -> Result<Origin, String> {
        // A script written on Windows may part its folders with backslashes.
        let [level, from] = [&self.level, &self.from].map(|path| path.as_ref().map(|path| path.replace('\\', "/")));
        match (level, from.map(|from| folder.join(from))) {
            (Some(level), None) => LevelName::resolve(&level, folder).map(Origin::Level),
            (None, Some(_)) if self.new_game => Err("a script that begins `from` a save is no `new_game`".into()),
            (None, Some(save)) if files::exists(&save) => Ok(Origin::Save(save)),
            (None, Some(save)) => Err(format!("there is no save `{}`", save.display())),
            (Some(_), Some(_)) => Err("give `level` or `from`, not both".into()),
            (None, None) => Err("missing field `level`; name a level, or with `from` a save".into()),
        }
    }
}

/// Gathers the steps from the pieces of a script, and checks each.
struct StepReader {
    steps: Vec<Step>,
    ticks: u64,
    faults: Faults,
}

impl StepReader {
    fn read(&mut self, source: &Source, tables: Vec<Table<'_>>) -> Result<(), FileError> {
        for table in tables {
            let line = source.line_of(table.span());
            let step = source.decode(table, &[]).map(|step| Step { line, ..step });
            let step =
                step.and_then(|step| self.check(&step).map(|()| step).map_err(|cause| source.error(line, cause)));
            self.steps.extend(self.faults.note(step));
            if self.faults.is_full() || self.ticks > limits::SCRIPT_TICKS {
                return self.faults.clone().into_result();
            }
        }
        Ok(())
    }

    fn check(&mut self, step: &Step) -> Result<(), String> {
        if let Some(chapter) = step.destination() {
            let (level, checkpoint) = Level::of_chapter(chapter);
            check_arrival(level, checkpoint).map_err(|(_, cause)| cause)?;
        }
        step.check()?;
        self.ticks = self.ticks.saturating_add(step.duration_ticks());
        if self.ticks > limits::SCRIPT_TICKS {
            return Err(format!("the script passes the limit of {} ticks (24 hours)", limits::SCRIPT_TICKS));
        }
        Ok(())
    }
}

impl Script {
    /// Whether to read a file as a script rather than as a level.
    pub fn is_script(source: &Source) -> Result<bool, FileError> {
        // Only a file that mentions both sorts is worth parsing to find out.
        let may_be = SCRIPT_KEYS.into_iter().any(|key| source.text().contains(key));
        if may_be && source.text().contains("things") { Self::has_script_head(source) } else { Ok(may_be) }
    }

    /// Scripts name a level or a save, or have steps; levels do none of these.
    pub fn has_script_head(source: &Source) -> Result<bool, FileError> {
        let head = Pieces::of(source)?.head();
        let table = head.table()?.into_inner();
        Ok(!table.contains_key("things") && SCRIPT_KEYS.into_iter().any(|key| table.contains_key(key)))
    }

    /// Its ids and items are checked apart, by [`Self::check_names`], once its level is known.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_source(&Source::read(path)?, path.parent().unwrap_or(Path::new("")))
    }

    pub fn from_source(source: &Source, folder: &Path) -> Result<Self, FileError> {
        let pieces = Pieces::of(source)?;
        let head = pieces.head();
        let mut root = head.versioned_table()?;
        let first_steps = head.take_tables(&mut root, "steps")?;
        let origin_field = root.get_ref().get("from").or(root.get_ref().get("level"));
        let origin_line = origin_field.map_or(1, |field| head.line_of(field.span()));
        let header: Header = head.decode(root, &["format", "steps"])?;
        let origin = header.origin(folder).map_err(|cause| source.error(origin_line, cause))?;

        let mut reader = StepReader { steps: Vec::with_capacity(pieces.steps), ticks: 0, faults: Faults::default() };
        reader.read(&head, first_steps)?;
        for piece in pieces.rest() {
            let mut root = piece.table()?;
            let steps = piece.take_tables(&mut root, "steps")?;
            piece.decode::<NoFields>(root, &["steps"])?;
            reader.read(&piece, steps)?;
        }
        reader.faults.into_result()?;
        let (file, steps) = (source.name().to_owned(), reader.steps);
        Ok(Self { file, origin, seed: header.seed, new_game: header.new_game, steps })
    }

    /// An id may be of the level itself, or of one that an exit leads to.
    pub fn check_names(&self, level: &Level) -> Result<(), FileError> {
        let own = level.with_linked().flat_map(|level| &level.things);
        let leads_on = own.clone().any(|thing| matches!(thing.kind, Kind::Exit(_)));
        let leads_on = leads_on || self.steps.iter().any(|step| step.destination().is_some());
        let others = if leads_on { Level::built_in_names() } else { Vec::new() };
        let beyond: Vec<Thing> = others.iter().filter_map(|name| things_of_built_in(name)).flatten().collect();
        let ids = own.chain(&beyond).map(|thing| thing.id.as_str());
        let lives = leads_on || level.calendar.is_some();
        let ids = ids.chain(named_cats::all().keys().map(String::as_str).filter(|_| lives));
        let ids: BTreeSet<_> = ids.collect();
        let is_numbered = |id: &str| {
            let stems = ["kitten.", "neighbour.", "resident#", "piece#", "stray#lost"];
            lives && stems.iter().any(|stem| id.strip_prefix(stem).is_some_and(|number| number.parse::<u32>().is_ok()))
        };

        let check = |step: &Step| {
            let refuse = |cause| FileError::at_line(&self.file, step.line, cause);
            for id in step.ids().filter(|id| !ids.contains(id.as_str()) && !is_numbered(id)) {
                known_among("id", id, ids.iter().copied()).map_err(refuse)?;
            }
            let mut expected = step.expectations().filter_map(|expectation| expectation.has.as_deref());
            expected
                .try_for_each(|item| {
                    level
                        .with_linked()
                        .map(|level| level.own.known_item_or_flag(item))
                        .reduce(Result::or)
                        .unwrap_or(Ok(()))
                })
                .map_err(refuse)?;
            step.deed
                .as_deref()
                .and_then(Deed::item)
                .map_or(Ok(()), |item| known("item", item, props::items()))
                .map_err(refuse)
        };
        let mut faults = Faults::default();
        self.steps.iter().filter_map(|step| check(step).err()).take(limits::FAULTS).for_each(|fault| faults.add(fault));
        faults.into_result()
    }

    /// The text of the script, as a file in `folder`.
    pub fn to_toml(&self, folder: &Path) -> std::io::Result<String> {
        #[derive(Serialize)]
        struct File<'a> {
            format: i64,
            #[serde(flatten)]
            header: Header,
            steps: &'a [Step],
        }
        let way_to = |path: &Path| std::io::Result::Ok(path_from(&files::resolve(folder)?, &files::resolve(path)?));
        let (level, from) = match &self.origin {
            Origin::Level(LevelName::BuiltIn(name)) => (Some(name.clone()), None),
            Origin::Level(LevelName::File(path)) => (Some(way_to(path)?), None),
            Origin::Save(path) => (None, Some(way_to(path)?)),
        };
        let header = Header { level, from, seed: self.seed, new_game: self.new_game };
        toml::to_string(&File { format: limits::FORMAT, header, steps: &self.steps }).map_err(std::io::Error::other)
    }
}

/// The way from one absolute path to another. It begins with a dot, and so is never a built-in level's name.
fn path_from(folder: &Path, file: &Path) -> String {
    let shared = folder.iter().zip(file).take_while(|(ours, theirs)| ours == theirs).count();
    let up: PathBuf = folder.iter().skip(shared).map(|_| "..").collect();
    let start = if up.as_os_str().is_empty() { PathBuf::from(".") } else { up };
    start.join(file.iter().skip(shared).collect::<PathBuf>()).display().to_string()
}
