//! Saves: progress in the game's own terms. Physics, navigation and creatures are built afresh on loading.
//!
//! Each part of the game has a section of its own. To add one, or change one, raise [`Save::FORMAT`], teach
//! [`Save::from_source`] to turn the older JSON into the newer, and keep a save of the older format among the tests.

mod faults;
mod identity;
pub(crate) mod lasting;
mod underway;
mod world;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use faults::FAULTS;
pub use identity::Identity;
pub(crate) use lasting::Lasting;
pub use lasting::Visit;
use level::{FileError, Level, Source, kinds::Lesson, limits, props, spelling, wardrobe::Look};
use serde::{Deserialize, Serialize};
pub use underway::Underway;

use crate::{BestTimes, Chimeras, Effect, Guide, Life, Memory, Progress, things::hash_of, tidy_name};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    format: u64,
    /// The simulation leaves this and `saved_at` for whoever keeps the save to fill in.
    pub identity: Identity,
    /// In seconds since 1970. Only the game's own saving into a slot sets it.
    pub saved_at: Option<u64>,
    pub ticks_played: u64,
    pub cat: SavedCat,
    pub place: SavedPlace,
    /// The other levels in which something has changed, by name.
    pub elsewhere: BTreeMap<String, Visit>,
    pub underway: Underway,
    pub story: SavedStory,
    pub best_times: BestTimes,
    pub life: Life,
    pub chimeras: Chimeras,
    pub guide: Guide,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedCat {
    pub name: String,
    pub look: Look,
    pub health: f32,
    pub charge: f32,
    /// The seconds left of each that does no harm.
    pub effects: BTreeMap<Effect, f32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedPlace {
    /// A built-in level.
    pub level: String,
    /// `None` for its start.
    pub checkpoint: Option<String>,
    /// The things that are in their lasting state, such as an open door.
    pub changed: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedStory {
    pub items: BTreeSet<String>,
    pub learned: BTreeSet<Lesson>,
    pub scenes: BTreeSet<String>,
    pub memory: BTreeMap<String, Memory>,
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
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        let Version { format } = Version::deserialize(&json).map_err(damaged)?;
        if format > Self::FORMAT {
            return Err(SaveFault::Newer(fault(FAULTS.newer(format))));
        }
        let json_text = json.to_string();
        // The text's own faults come with a line, and those of a migrated value do not.
        let save = if (1..Self::FORMAT).contains(&format) {
            Self::deserialize(migrated(json, format))
        } else {
            serde_json::from_str(text)
        };
        let mut save = save.map_err(damaged)?;
        save.check().map_err(|cause| SaveFault::Damaged(fault(FAULTS.damaged(cause))))?;
        if save.identity.is_missing() {
            // The same file is then the same cat whenever it is read.
            let contents = format!("{:016x}", hash_of(&json_text));
            save.identity = save.identity.continued(&contents, save.ticks_played);
        }
        Ok(save)
    }

    fn check(&self) -> Result<(), String> {
        spelling::known_among("level", &self.place.level, Level::built_in_names().iter().map(String::as_str))?;
        self.story.items.iter().try_for_each(|item| spelling::known("item", item, props::items()))?;
        let amounts = [self.cat.health, self.cat.charge].into_iter().chain(self.cat.effects.values().copied());
        if self.format == 0 || self.cat.health == 0.0 || amounts.into_iter().any(|it| !it.is_finite() || it < 0.0) {
            return Err("its format, health, charge or an effect's time is out of range".into());
        }
        self.cat.look.check().and_then(|()| self.life.check()).and_then(|()| self.underway.check())
    }

    /// The same cat at the start of another level, with the present one remembered as it is.
    #[must_use]
    pub fn moved_to(mut self, level: &str) -> Self {
        let start = SavedPlace { level: level.to_owned(), checkpoint: None, changed: BTreeSet::new() };
        let SavedPlace { level: left, checkpoint, changed } = std::mem::replace(&mut self.place, start);
        self.elsewhere.extend(Some((left, Visit { checkpoint, changed })).filter(|(_, it)| *it != Visit::default()));
        self.place.changed = self.elsewhere.remove(level).unwrap_or_default().changed;
        (self.underway, self.life.spot) = (Underway::default(), None);
        self
    }

    pub fn progress(&self) -> Progress {
        let SavedStory { items, learned, scenes, memory } = self.story.clone();
        let (name, look, ticks_played) = (tidy_name(&self.cat.name), self.cat.look.clone(), self.ticks_played);
        let (best_times, life) = (self.best_times.clone(), Life { spot: None, ..self.life.clone() });
        let mut chimeras = self.chimeras.clone();
        chimeras.own.iter_mut().for_each(|own| own.name = tidy_name(&own.name));
        let progress = Progress {
            name,
            look,
            items,
            learned,
            scenes,
            memory,
            visits: self.elsewhere.clone(),
            best_times,
            life,
            chimeras,
            guide: self.guide.clone(),
            ticks_played,
            won: false,
        };
        Progress { won: progress.has_ever_won(), ..progress }
    }
}

/// Adds the sections that an older format lacks: 1 is from before the farm, 2 from before life in the valley, 3 from
/// before the chimeras and the field guide, and 4 from before identities and the memory of other levels.
fn migrated(mut json: serde_json::Value, format: u64) -> serde_json::Value {
    if let Some(save) = json.as_object_mut() {
        save.insert("format".into(), Save::FORMAT.into());
        if format < 2 {
            save.insert("best_times".into(), serde_json::Map::new().into());
        }
        if format < 3 {
            save.insert("life".into(), serde_json::json!(Life::default()));
        }
        if format < 4 {
            save.insert("chimeras".into(), serde_json::json!(Chimeras::default()));
            save.insert("guide".into(), serde_json::json!(Guide::default()));
        }
        if format < 5 {
            save.insert("identity".into(), serde_json::json!(Identity::default()));
            save.insert("elsewhere".into(), serde_json::Map::new().into());
            save.insert("underway".into(), serde_json::json!(Underway::default()));
        }
    }
    json
}
