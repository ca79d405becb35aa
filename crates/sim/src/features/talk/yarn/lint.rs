//! Finds the names in a Yarn file that lead nowhere. Yarn would fail, or say nothing, only when the line is reached.

use level::{Faults, FileError, Level, Own, Source, cast, spelling::known_among};

use super::{compile_once, functions::CIRCUMSTANCES, line::Mention, syntax::Tidied};
use crate::features::talk::{conversation::ROLES_THAT_SPEAK, direction::Direction};

/// Names the file, line and cause of each mistake in some Yarn files that are compiled together.
pub fn check_yarn(files: &[Source], own: &Own) -> Result<(), FileError> {
    let speakers = own.characters().map(|(_, it)| it.name.as_str()).chain(ROLES_THAT_SPEAK.map(|(name, _)| name));
    let nodes: Vec<_> = cast::nodes(files).collect();
    let node = |title: &str| known_among("node", title, nodes.iter().copied());
    let mut faults = Faults::default();
    faults.note(compile_once(files));
    check_mentions(files, &mut faults, |mention| match mention {
        Mention::Node(title) => node(title),
        Mention::Speaker(name) => known_among("speaker", name, speakers.clone())
            .map_err(|cause| format!("{cause} (add them to the level's `cast`, or write `\\:` if nobody is speaking)")),
        Mention::Command(code) => Direction::parse(code, own).map(drop),
        Mention::Call(function, text) => match function.as_str() {
            "has" => own.known_item_or_flag(text),
            "holds" => known_among("circumstance", text, CIRCUMSTANCES.into_iter()),
            "visited" | "visited_count" => node(text),
            _ => Ok(()),
        },
    });
    faults.into_result()
}

/// The same for the ids that their commands name, in the level that they are staged in.
pub fn check_staging(files: &[Source], level: &Level) -> Result<(), FileError> {
    let switches = level.things.iter().filter(|thing| thing.kind.is_switch()).map(|thing| thing.id.as_str());
    let mut faults = Faults::default();
    check_mentions(files, &mut faults, |mention| match mention {
        Mention::Command(code) => Direction::parse(code, &level.own).map_or(Ok(()), |direction| direction.check(level)),
        Mention::Call(function, id) if function == "on" => known_among("switch", id, switches.clone()),
        _ => Ok(()),
    });
    faults.into_result()
}

fn check_mentions(files: &[Source], faults: &mut Faults, check: impl Fn(&Mention) -> Result<(), String>) {
    for file in files {
        for (mention, line) in Tidied::of(file, &mut Faults::default()).mentions {
            if !faults.is_full() {
                faults.note(check(&mention).map_err(|cause| file.error(line, cause)));
            }
        }
    }
}
