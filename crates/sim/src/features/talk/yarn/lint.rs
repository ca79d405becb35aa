//! Finds the mistakes that Yarn's compiler lets through.

use std::panic::catch_unwind;

use level::{
    FileError, Kind, Level, Source, Thing, cast, known_item_or_flag, named_cats, spelling::known_among, stories,
};
use yarnspinner::{
    prelude::{CompilationType, Dialogue, YarnCompiler, YarnFile},
    runtime::{MemoryVariableStorage, StringTableTextProvider},
};

use super::{
    conversation::{ROLES_THAT_SPEAK, TAGS},
    direction::{Act, Direction},
    yarn::{CIRCUMSTANCES, compile, first_fault, signatures},
};

/// Yarn 2's own commands.
const KEYWORDS: [&str; 8] = ["declare", "set", "if", "elseif", "else", "endif", "jump", "stop"];

/// Names the file, line and cause of the first mistake in some Yarn files that are compiled together.
pub fn check_yarn(files: &[Source]) -> Result<(), FileError> {
    let library = signatures();
    let builtins = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(StringTableTextProvider::new()));
    let known_functions: Vec<_> = library.names().chain(builtins.library().names()).collect();
    let nodes: Vec<_> = cast::nodes(files).collect();
    for file in files {
        check_lines(file, |line| lint(line, &nodes, &known_functions))?;
        check_parsable(file)?;
    }
    compile(files).map(drop)
}

/// The same for the ids that a file's commands name, in the level that it is staged in.
pub fn check_staging(file: &Source, level: &Level) -> Result<(), FileError> {
    let known = |what: &str, id: &str, fits: fn(&Kind) -> bool| {
        let fitting = level.things.iter().filter(move |thing| fits(&thing.kind));
        known_among(what, id, fitting.map(|thing| thing.id.as_str()))
    };
    let is_cast = |id: &str| named_cats::all().contains_key(id) || stories::ROLES.contains(&id);
    let thing = |id: &String| if is_cast(id) { Ok(()) } else { known("id", id, |_| true) };
    let actor = |id: &String| match is_cast(id) {
        true => Ok(()),
        false => known("actor", id, |kind| matches!(kind, Kind::Extra(_) | Kind::Talker(_) | Kind::Player(_))),
    };
    let switch = |id: &str| known("switch", id, |kind| kind.is_switch());
    let check = |direction| match direction {
        Direction::Act { actor: who, act: Act::Go { .. } | Act::Behave(_) | Act::Pose(_) }
            if who == Thing::PLAYER_ID =>
        {
            Err("the player can only be placed, ride, look and gesture".to_owned())
        }
        Direction::Act { actor: who, act } => actor(&who).and(match &act {
            Act::Go { to: id, .. } | Act::Place(id) | Act::Look(id) => thing(id),
            Act::Ride(id) => {
                known("mover", id, |kind| matches!(kind, Kind::Mover(_) | Kind::Chimera(_) | Kind::Animal(_)))
            }
            Act::Pose(_) | Act::Behave(_) => Ok(()),
        }),
        Direction::Gesture { actor: Some(who), .. } => actor(&who),
        Direction::Camera(ids) => ids.iter().try_for_each(thing),
        Direction::Burst { at, .. } => thing(&at),
        Direction::Spawn(id) | Direction::Keep(id) | Direction::Remove(id) => {
            known("group", &id, |kind| matches!(kind, Kind::Group(_)))
        }
        Direction::Turn { cue, .. } => known("cue", &cue, |kind| matches!(kind, Kind::Cue(_))),
        Direction::WaitFor(ids) => ids.iter().try_for_each(|id| actor(id).or_else(|_| switch(id))),
        _ => Ok(()),
    };
    check_lines(file, |line| {
        between(line, "<<", ">>").filter_map(|code| Direction::parse(code).ok()).try_for_each(check)?;
        calls(line).filter(|(function, _)| *function == "on").try_for_each(|(_, id)| switch(id))
    })
}

fn check_lines(file: &Source, check: impl Fn(&str) -> Result<(), String>) -> Result<(), FileError> {
    let mut in_body = false;
    for (line, number) in file.text().lines().map(str::trim).zip(1..) {
        in_body = line == "---" || (in_body && line != "===");
        if in_body && !line.starts_with("//") {
            check(line).map_err(|cause| FileError::at_line(file.name(), number, cause))?;
        }
    }
    Ok(())
}

fn between<'a>(line: &'a str, open: &'static str, close: &'static str) -> impl Iterator<Item = &'a str> {
    line.split(open).skip(1).filter_map(move |rest| rest.split(close).next())
}

/// Each function that a line calls, with the first text in quotes after it.
fn calls(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let all = between(line, "<<", ">>").chain(between(line, "{", "}")).flat_map(|code| {
        code.match_indices('(').map(move |(open, _)| {
            let called = code[..open].rsplit(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
            (called, code[open..].split('"').nth(1).unwrap_or_default())
        })
    });
    all.filter(|(called, _)| !called.is_empty())
}

/// Yarn's compiler panics on some broken syntax, and names no line. The line at fault is one that it does better without.
fn check_parsable(file: &Source) -> Result<(), FileError> {
    let lines: Vec<_> = file.text().lines().collect();
    let parses_without = |left_out: &usize| {
        let source = lines.iter().zip(1..).filter(|(_, number)| number != left_out).flat_map(|(line, _)| [line, "\n"]);
        let file = YarnFile { file_name: file.name().into(), source: source.collect() };
        catch_unwind(|| {
            YarnCompiler::new().add_file(file).with_compilation_type(CompilationType::StringsOnly).compile()
        })
    };
    if let Ok(outcome) = parses_without(&0) {
        return outcome.map(drop).map_err(first_fault);
    }
    Err(match (1..=lines.len()).find(|number| matches!(parses_without(number), Ok(Ok(_)))) {
        Some(number) => FileError::at_line(file.name(), number, "Yarn cannot make sense of this line"),
        None => FileError::whole_file(file.name(), "Yarn cannot make sense of it, in more than one place"),
    })
}

/// Yarn compiles any command, function, node or speaker, and would fail or say nothing only when the line is reached.
fn lint(line: &str, nodes: &[&str], functions: &[&str]) -> Result<(), String> {
    let known = |what, name: &str, among: &[&str]| known_among(what, name, among.iter().copied());
    for code in between(line, "<<", ">>") {
        match code.trim().split_once(' ').unwrap_or((code.trim(), "")) {
            ("jump", node) => known("node", node.trim(), nodes)?,
            (command, _) if KEYWORDS.contains(&command) => {}
            _ => _ = Direction::parse(code)?,
        }
    }
    for (called, argument) in calls(line) {
        known("function", called, functions)?;
        match called {
            "has" => known_item_or_flag(argument)?,
            "holds" => known("circumstance", argument, &CIRCUMSTANCES)?,
            _ => {}
        }
    }
    let mut tags = line.split(" #").skip(1).map(str::trim).filter(|tag| !tag.starts_with("line:"));
    tags.try_for_each(|tag| known("tag", tag, &TAGS))?;
    let words = line.split("<<").next().unwrap_or_default();
    let cast = cast::all().values().map(|character| character.name.as_str());
    let names: Vec<_> = cast.chain(ROLES_THAT_SPEAK.map(|(name, _)| name)).collect();
    match words.split_once(':') {
        _ if words.starts_with("=>") => Err("line groups are Yarn 3; write Yarn 2".into()),
        _ if words.contains(['[', ']']) => Err("markup is not drawn; leave out the square brackets".into()),
        Some((speaker, _)) if !speaker.contains(' ') => known("speaker", speaker, &names),
        _ => Ok(()),
    }
}
