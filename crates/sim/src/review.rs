//! What `check` and the editor say of a level, beyond what loading it has found: the faults of its Yarn, and doubts.

use glam::Vec3;
use level::{Faults, FileError, Kind, Level, LevelName, Thing, limits};

use crate::{
    Sim,
    features::talk::{check_staging, check_yarn},
};

/// Whether the Yarn of a level, and of each that it leads to, is sound.
pub fn check_dialogue(level: &Level) -> Result<(), FileError> {
    let mut faults = Faults::default();
    for level in level.with_linked().filter(|level| !level.dialogue.is_empty()) {
        faults.note(check_yarn(&level.dialogue, &level.own));
        faults.note(check_staging(&level.dialogue, level));
    }
    faults.into_result()
}

/// A level whose Yarn is sound too.
pub fn load_to_play(name: &LevelName) -> Result<Level, FileError> {
    name.load().and_then(|level| check_dialogue(&level).map(|()| level))
}

impl Sim {
    /// What is no fault of its level, but is probably not what was meant. Ask before the first tick.
    pub fn doubts(&self) -> Vec<FileError> {
        let level = self.level();
        let strays = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Stray(_))).count();
        let doubt = |thing: &Thing| match &thing.kind {
            Kind::Pen(pen) if level.is_wired(&thing.id) && strays < pen.count.map_or(1, |it| it.get().into()) => {
                Some(thing.fault(&[], "there are too few strays for this pen ever to be on"))
            }
            kind if needs_ground(kind) && thing.group.is_none() && self.is_over_nothing(thing.at) => {
                let cause = format!("there is nothing under this {}; move it over some ground", kind.name().as_str());
                Some(thing.fault(&["at"], cause))
            }
            _ => None,
        };
        let mut doubts = Faults::default();
        let of_things = level.things.iter().filter_map(doubt).take(10 * limits::FAULTS);
        level.doubts.iter().cloned().chain(of_things).for_each(|doubt| doubts.add(doubt));
        doubts.into_list()
    }

    fn is_over_nothing(&self, at: Vec3) -> bool {
        /// Metres by which a thing may be sunk in the ground, and still be set on it.
        const SUNK: f32 = 0.3;
        self.ray(at + Vec3::Y * SUNK, Vec3::NEG_Y, 2.0 * limits::WORLD_METRES).is_none()
            && self.water_level(at, 1.0).is_none()
    }
}

fn needs_ground(kind: &Kind) -> bool {
    use Kind::*;
    matches!(kind, Player(_) | Checkpoint(_) | Den(_) | Cat(_) | Stray(_) | Rat(_) | Roach(_) | Prey(_) | Animal(_))
        || matches!(kind, Mount(_) | Talker(_) | Extra(_) | Owlwolf(_) | Chimera(_) | Ninja(_) | Amigo(_))
}
