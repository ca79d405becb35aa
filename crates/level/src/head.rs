//! The fields at the top of a level's file.

use glam::Vec3;
use serde::Deserialize;

use crate::{FileError, Medals, Mood, Source, calendar::Calendar, checked, content, own};

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Head {
    pub name: Option<String>,
    /// These two are for the Workshop's list.
    pub author: Option<String>,
    pub about: Option<String>,
    pub goal: Option<Goal>,
    /// Yarn files of its own.
    pub dialogue: Vec<String>,
    /// Files with more `props`, `items` and `cast`.
    pub uses: Vec<String>,
    #[serde(deserialize_with = "checked::direction")]
    pub sun: Vec3,
    #[serde(deserialize_with = "checked::fraction")]
    pub daylight: f32,
    pub indoors: bool,
    pub frightening: bool,
    pub mood: Mood,
    /// Whether its strays and pens make a timed round.
    pub round: Option<bool>,
    pub medals: Option<Medals>,
    pub calendar: Option<Calendar>,
    /// Whether it has the things of `content/stories/` too.
    pub stories: bool,
}

impl Default for Head {
    fn default() -> Self {
        Self {
            name: None,
            author: None,
            about: None,
            goal: None,
            dialogue: Vec::new(),
            uses: Vec::new(),
            sun: Vec3::new(-0.45, 0.8, -0.4).normalize(),
            daylight: 1.0,
            indoors: false,
            frightening: false,
            mood: Mood::default(),
            round: None,
            medals: None,
            calendar: None,
            stories: false,
        }
    }
}

/// What the player is to do in a level.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// Shown until it is reached.
    pub text: Option<String>,
    /// Switches that, all on at once, reach it.
    #[serde(default)]
    pub with: Vec<String>,
    /// Another level's file, in which play then goes on. Without this, the level is won.
    pub next: Option<String>,
}

impl Head {
    /// The fields of a file's top table that are read apart.
    pub(crate) const APART: [&str; 5] = ["format", "things", own::TABLES[0], own::TABLES[1], own::TABLES[2]];

    /// Without the cost of building the level.
    pub fn of(source: &Source) -> Result<Self, FileError> {
        let mut root = source.versioned_table()?;
        Self::APART.iter().for_each(|key| _ = root.get_mut().remove(*key));
        source.decode(root, &Self::APART)
    }

    pub fn of_built_in(name: &str) -> Option<Self> {
        Self::of(&content::source(&format!("levels/{name}.toml"))?).ok()
    }
}
