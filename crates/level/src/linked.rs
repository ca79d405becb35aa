//! The other files of its own that a level leads to. All are loaded with it, so that no exit can fail in play.

use std::{collections::BTreeMap, sync::Arc};

use crate::{FileError, Kind, Level, Loader, files, limits, spelling::known_among};

/// Whether an exit's `to` names a file, rather than a built-in level.
pub(crate) fn is_a_file(to: &str) -> bool {
    files::has_ending(to, "toml")
}

/// A way from one level to another.
struct Link {
    path: String,
    arrive: Option<String>,
    /// Its file and line, for a cause to be added to.
    place: FileError,
}

fn links_of(level: &Level) -> Vec<Link> {
    let link = |to: &str, arrive, place| Link { path: files::beside(&level.path, to), arrive, place };
    let exits = level.things.iter().filter_map(|thing| match &thing.kind {
        Kind::Exit(exit) if is_a_file(&exit.to) => Some(link(&exit.to, exit.arrive.clone(), thing.fault(&["to"], ""))),
        _ => None,
    });
    let next = level.goal.as_ref().and_then(|goal| goal.next.as_deref());
    exits.chain(next.map(|to| link(to, None, FileError::at_line(&level.file, level.goal_line, "")))).collect()
}

impl Loader<'_> {
    pub(crate) fn follow_links(&mut self, first: Level) -> Level {
        let (mut pending, start) = (links_of(&first), first.path.clone());
        if pending.is_empty() {
            return first;
        }
        let weight = |level: &Level| level.things.len() + level.props.len();
        let (mut total, mut tried) = (weight(&first), vec![start.clone()]);
        let mut levels = BTreeMap::from([(start.clone(), first)]);
        while let Some(Link { path, arrive, place }) = pending.pop().filter(|_| !self.faults.is_full()) {
            let refuse = |cause: String| FileError { cause: format!("{}{cause}", place.cause), ..place.clone() };
            if !tried.contains(&path) {
                if tried.len() == limits::LEVEL_FILES || total > limits::SCATTERED_PROPS + limits::THINGS {
                    let (levels, most) = (limits::LEVEL_FILES, limits::SCATTERED_PROPS + limits::THINGS);
                    self.faults.add(refuse(format!(
                        "linked levels pass the limit of {levels} files, or of {most} things and props"
                    )));
                    break;
                }
                tried.push(path.clone());
                let source = self
                    .text(&path, limits::TEXT_BYTES)
                    .map_err(|it| refuse(format!("the level `{path}` {}", it.cause)));
                let Some(level) = self.faults.note(source).and_then(|source| self.salvage(&source, &path)) else {
                    continue;
                };
                pending.extend(links_of(&level));
                total += weight(&level);
                levels.insert(path.clone(), Level { key: format!("{}:{path}", Level::FIRST_KEY), ..level });
            }
            if let Some((there, arrive)) = levels.get(&path).zip(arrive) {
                let checkpoints = there.things.iter().filter(|it| it.kind.is_checkpoint()).map(|it| it.id.as_str());
                self.faults.note(known_among("checkpoint", &arrive, checkpoints).map_err(refuse));
            }
        }
        let first = Level { files: self.used.clone(), ..levels[&start].clone() };
        Level { linked: Arc::new(levels), ..first }
    }
}

impl Level {
    /// The level that an exit or a goal of this one leads `to`, if that is a file.
    pub fn linked(&self, to: &str) -> Option<Self> {
        let level = self.linked.get(&files::beside(&self.path, to)).filter(|_| is_a_file(to))?;
        Some(Self { linked: self.linked.clone(), files: self.files.clone(), ..level.clone() })
    }

    /// This one, and every file that can be reached from it.
    pub fn with_linked(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.linked.values().filter(|other| other.path != self.path))
    }
}
