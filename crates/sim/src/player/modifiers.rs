//! What skill, hunger and birth make of the player's body in a living level.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Each number multiplies what is tuned.
#[derive(Component, PartialEq)]
pub(crate) struct Modifiers {
    pub run: f32,
    pub swim: f32,
    /// In place of `swim`, while the run button is held.
    pub sprint_swim: f32,
    pub swat: f32,
    pub pounce: f32,
    pub wiggle: f32,
    /// As prey hears it.
    pub noise: f32,
    pub hiss_cows: bool,
    pub beam_stuns_prey: bool,
    pub is_unseen_by_fish: bool,
    pub spark: Option<Spark>,
}

/// A gift that some kittens are born with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Spark {
    Ricochet,
    Chain,
    WideWave,
    SecondDot,
}

impl Default for Modifiers {
    fn default() -> Self {
        Self {
            run: 1.0,
            swim: 1.0,
            sprint_swim: 1.0,
            swat: 1.0,
            pounce: 1.0,
            wiggle: 1.0,
            noise: 1.0,
            hiss_cows: false,
            beam_stuns_prey: false,
            is_unseen_by_fish: false,
            spark: None,
        }
    }
}
