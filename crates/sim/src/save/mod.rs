//! Saves: progress in the game's own terms. Physics, navigation and creatures are built afresh on loading.
//!
//! Each feature registers its own [`Section`]. When a release adds or changes one, raise [`Save::FORMAT`], teach
//! `migration.rs` whatever an older file then needs, and keep a save of the new format among the tests.

mod faults;
mod identity;
mod migration;
mod sections;

use std::{path::Path, sync::Arc};

use faults::FAULTS;
pub use identity::Identity;
use level::{FileError, Level, Source, limits, spelling};
use migration::migrate;
pub(crate) use sections::Sections;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{AnyValue, Section, ThingState, hash_of},
    features::herding::SavedRound,
    game::{Sim, registry},
    mechanics::{Visit, Visits},
    player::{Progress, player_in},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    format: u64,
    /// The simulation leaves this and `saved_at` for whoever keeps the save to fill in.
    pub identity: Identity,
    /// In seconds since 1970. The game sets it as it saves into a slot, imports or exports.
    pub saved_at: Option<u64>,
    /// It was read from an older format, and has not been played since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_migrated: bool,
    pub ticks_played: u64,
    /// The built-in level that the cat is in.
    pub level: String,
    sections: Sections,
}

/// Which cat a save in a slot is of, and when. This is much quicker to read than the whole.
#[derive(Deserialize)]
pub struct SaveHeader {
    pub identity: Identity,
    pub saved_at: u64,
    pub ticks_played: u64,
}

impl SaveHeader {
    /// `None` for a file that is cut short, or from before saves had identities.
    pub fn from_source(source: &Source) -> Option<Self> {
        serde_json::from_str(source.text()).ok()
    }
}

/// Why a file is not a save that can be played.
#[derive(Debug, Clone, PartialEq)]
pub enum SaveFault {
    Damaged(FileError),
    /// A later release wrote it.
    Newer(FileError),
}

impl From<SaveFault> for FileError {
    fn from((SaveFault::Damaged(fault) | SaveFault::Newer(fault)): SaveFault) -> Self {
        fault
    }
}

impl Save {
    pub const FORMAT: u64 = 5;

    /// JSON, in which a file that was cut short can never pass for a whole one.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a save is plain data") + "\n"
    }

    pub fn read(path: &Path) -> Result<Self, SaveFault> {
        Self::from_source(&Source::read_at_most(path, limits::SAVE_BYTES).map_err(SaveFault::Damaged)?)
    }

    pub fn from_source(source: &Source) -> Result<Self, SaveFault> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let text = source.text().trim_start_matches('\u{feff}');
        let fault = |cause: String| FileError::whole_file(source.name(), cause);
        let damaged = |error: serde_json::Error| {
            SaveFault::Damaged(fault(match () {
                () if text.trim().is_empty() => FAULTS.empty.clone(),
                () if error.is_eof() => FAULTS.cut_short.clone(),
                () => FAULTS.damaged(error),
            }))
        };
        // Read whole first: a reader that skips a number takes one that is cut after its point for damage.
        let read_json = || serde_json::from_str::<serde_json::Value>(text).map_err(damaged);
        let json = read_json()?;
        let Version { format } = Version::deserialize(&json).map_err(damaged)?;
        if format > Self::FORMAT {
            return Err(SaveFault::Newer(fault(FAULTS.newer(format))));
        }
        // The text's own faults come with a line, and those of a migrated value do not.
        let save = if (1..Self::FORMAT).contains(&format) { migrate(json) } else { serde_json::from_str(text) };
        let mut save = save.map_err(damaged)?;
        let levels = Level::built_in_names();
        let is_known = spelling::known_among("level", &save.level, levels.iter().map(String::as_str));
        let is_playable = if format == 0 { Err("there is no format 0".into()) } else { is_known };
        is_playable.map_err(|cause| SaveFault::Damaged(fault(FAULTS.damaged(cause))))?;
        if save.identity.is_missing() {
            // The same file is then the same cat whenever it is read.
            let contents = format!("{:016x}", hash_of(&read_json()?.to_string()));
            save.identity = save.identity.continued(&contents, save.ticks_played);
        }
        Ok(save)
    }

    /// `None` only for a section about the level, such as a game that may be under way.
    pub fn get<S: Section>(&self) -> Option<&S> {
        self.sections.get()
    }

    pub fn get_mut<S: Section>(&mut self) -> Option<&mut S> {
        self.sections.get_mut()
    }

    /// Puts a section in, or takes it out.
    pub fn set<S: Section>(&mut self, section: Option<S>) {
        self.sections.0.remove(S::NAME);
        self.sections.0.extend(section.map(|section| (S::NAME, AnyValue::new(section))));
    }

    pub fn progress(&self) -> &Progress {
        self.get().expect("every save has one")
    }

    pub fn progress_mut(&mut self) -> &mut Progress {
        self.get_mut().expect("every save has one")
    }

    /// How the cat has left the level that it is in.
    pub fn visit(&self) -> Visit {
        self.get::<Visits>().and_then(|visits| visits.0.get(&self.level)).cloned().unwrap_or_default()
    }

    pub fn visit_mut(&mut self) -> &mut Visit {
        let level = self.level.clone();
        self.get_mut::<Visits>().expect("every save has them").0.entry(level).or_default()
    }

    /// The same cat, rested, at the start of another level.
    #[must_use]
    pub fn moved_to(self, level: &str) -> Self {
        let mut moved =
            Self { level: level.to_owned(), sections: self.sections.without_level(&registry().sections), ..self };
        moved.visit_mut().checkpoint = None;
        moved
    }
}

impl Sim {
    /// `None` in a level from a file, and during the opening.
    pub fn save(&self) -> Option<Save> {
        let level = self.level().built_in.clone()?;
        if player_in(&self.world).get::<ThingState>()?.is_in_opening() {
            return None;
        }
        let (sections, ticks_played) = (Sections::of(&self.world, &self.section_types), self.ticks_played);
        let mut save = Save {
            format: Save::FORMAT,
            identity: Identity::default(),
            saved_at: None,
            is_migrated: false,
            ticks_played,
            level,
            sections,
        };
        *save.visit_mut() = Visit::of(&self.world);
        Some(save)
    }

    /// The cat wakes at its checkpoint, or in the valley where it stood. Ids that the level no longer has are passed over.
    pub fn load(save: &Save) -> Result<Self, FileError> {
        Ok(Self::load_in(Level::built_in(&save.level)?, save))
    }

    /// The same, for a caller that has the save's level at hand.
    pub fn load_in(level: impl Into<Arc<Level>>, save: &Save) -> Self {
        let level =
            save.get::<SavedRound>().iter().fold(level.into(), |level, round| level.played_as(round.herder).into());
        let mut sim = Self::set_up(level, &save.sections, save.visit());
        sim.ticks_played = save.ticks_played;
        sim.reseed(0);
        sim
    }
}
