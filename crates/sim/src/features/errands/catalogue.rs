//! The shapes of `content/errands.toml` and `content/notices.toml`, which say what each field is.

use std::collections::BTreeMap;

use level::{
    conditions::{CatCondition, SkyCondition},
    content::{self, Reloadable},
    named_cats::Temper,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::features::valley::Life;

pub static ERRANDS: Reloadable<Catalogue> = Reloadable::new(|| content::parse("errands.toml"));
static VOICES: Reloadable<Voices> = Reloadable::new(|| content::parse("notices.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catalogue {
    pub a_day: usize,
    pub most_taken: usize,
    pub(super) remembered: usize,
    pub(super) friendship: i32,
    pub(super) subjects_within: f32,
    pub kinds: BTreeMap<String, ErrandKind>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrandKind {
    pub task: String,
    pub acorns: u32,
    #[serde(default)]
    pub subject: Subject,
    pub(super) times: Option<[u32; 2]>,
    // When it is posted
    #[serde(default)]
    pub(super) posted: SkyCondition,
    pub(super) needs: Option<String>,
    #[serde(default)]
    pub in_town: bool,
    // What counts
    #[serde(default)]
    pub on: Map<String, Value>,
    #[serde(default)]
    pub(super) to_subject: bool,
    #[serde(default)]
    pub(super) different: bool,
    pub near: Option<f32>,
    #[serde(default)]
    pub(super) seconds: f32,
    #[serde(default)]
    pub(super) cat: CatCondition,
    #[serde(default)]
    pub(super) sky: SkyCondition,
    #[serde(default)]
    pub brings: bool,
    #[serde(default)]
    pub escorts: bool,
    #[serde(default)]
    pub(super) photographs: bool,
    #[serde(default)]
    pub(super) lit: bool,
    #[serde(default)]
    pub(super) in_a_hat: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    #[default]
    Nothing,
    Herb,
    Prey,
    Asker,
    /// Another named cat.
    Cat,
    Place,
    /// One that is not finished.
    Toy,
    NapSpot,
    /// A territory beside the land of the asker's colony, which another holds.
    Border,
}

impl Subject {
    pub fn is_an_item(self) -> bool {
        matches!(self, Self::Herb | Self::Prey)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Voices {
    cats: BTreeMap<String, Voice>,
    tempers: BTreeMap<Temper, Voice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Voice {
    /// By kind. A cat posts only those that it has words for.
    pub asks: BTreeMap<String, String>,
    pub thanks: Vec<String>,
}

/// A neighbour has that of its temper.
pub(super) fn voice_of(cat: &str, life: &Life) -> Option<&'static Voice> {
    VOICES.cats.get(cat).or_else(|| VOICES.tempers.get(&life.neighbour(cat)?.temper))
}
