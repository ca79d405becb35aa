//! The species of `content/animals.toml`, which says what each field is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    content::{self, Reloadable},
    kinds::Poke,
};

pub fn all() -> &'static BTreeMap<String, Species> {
    static SPECIES: Reloadable<BTreeMap<String, Species>> = Reloadable::new(|| content::parse("animals.toml"));
    &SPECIES
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Species {
    pub body: String,
    pub scale: f32,
    pub height: f32,
    pub voice: String,
    pub burst: String,
    pub home_radius: f32,
    pub walk_speed: f32,
    pub run_speed: f32,
    #[serde(default)]
    pub swims: bool,
    #[serde(default)]
    pub hovers: f32,
    pub personal_space: f32,
    pub patience: f32,
    #[serde(default)]
    pub craves: Vec<String>,
    pub crowded: Answer,
    pub answers: BTreeMap<Poke, Answer>,
}

/// What an animal does about the cat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Stare,
    /// Cries back.
    Call,
    /// Steps away.
    Sidle,
    Flee,
    /// Comes to the cat.
    Approach,
    /// Runs after the dot or the light.
    Chase,
    /// Takes off, circles and comes down.
    Fly,
    /// Springs straight up.
    Leap,
    /// Goes under, or into its shell.
    Hide,
    /// Runs at the cat, and bowls it over.
    Butt,
    Faint,
    Roll,
}
