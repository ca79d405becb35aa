//! Saves: progress in the game's own terms. Physics, navigation and creatures are built afresh on loading.
//!
//! Each part of the game has a section of its own. To add one, or change one, raise [`Save::FORMAT`], teach
//! [`Save::from_source`] to turn the older JSON into the newer, and keep a save of the older format among the tests.

mod faults;
mod world;

use std::collections::{BTreeMap, BTreeSet};

use faults::FAULTS;
use level::{FileError, Level, Source, kinds::Lesson, props, spelling, wardrobe::Look};
use serde::{Deserialize, Serialize};

use crate::{BestTimes, Chimeras, Effect, Guide, Life, Memory, Progress, tidy_name};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    format: u64,
    pub ticks_played: u64,
    pub cat: SavedCat,
    pub place: SavedPlace,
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
    /// The ids of the buttons that are on for good, the doors that are open for good, the broken crates, the saved food, a taken coil and a beaten Ninja.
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

impl Save {
    pub const FORMAT: u64 = 4;

    /// JSON, in which a file that was cut short can never pass for a whole one.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a save is plain data") + "\n"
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
        // The text's own faults come with a line, and those of a migrated value do not.
        let save = if (1..Self::FORMAT).contains(&format) {
            Self::deserialize(migrated(json, format))
        } else {
            serde_json::from_str(text)
        };
        let save = save.map_err(damaged)?;
        save.check().map_err(|cause| SaveFault::Damaged(fault(FAULTS.damaged(cause))))?;
        Ok(save)
    }

    fn check(&self) -> Result<(), String> {
        spelling::known_among("level", &self.place.level, Level::built_in_names().iter().map(String::as_str))?;
        self.story.items.iter().try_for_each(|item| spelling::known("item", item, props::items()))?;
        let amounts = [self.cat.health, self.cat.charge].into_iter().chain(self.cat.effects.values().copied());
        if self.format == 0 || self.cat.health == 0.0 || amounts.into_iter().any(|it| !it.is_finite() || it < 0.0) {
            return Err("its format, health, charge or an effect's time is out of range".into());
        }
        self.cat.look.check().and_then(|()| self.life.check())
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

/// Adds the sections that an older format lacks: 1 is from before the farm, 2 from before life in the valley, and 3 from
/// before the chimeras and the field guide.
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
    }
    json
}
