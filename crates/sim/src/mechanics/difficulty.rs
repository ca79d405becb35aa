//! How hard the player has asked the game to be, and what that makes of wounds and hunger.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{
    health::Side,
    tuning::{DIFFICULTIES, DifficultyTuning},
};

/// They belong to the player's settings and to scripts, and not to saves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rules {
    pub difficulty: Difficulty,
    pub no_hunger: bool,
    pub no_damage: bool,
    /// Whether roaches leave the town's larders alone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_raids: bool,
    /// Whether it is Cat Herding Day, on which festive props are there.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub holiday: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct CurrentRules(pub Rules);

impl CurrentRules {
    fn factors(self) -> &'static DifficultyTuning {
        &DIFFICULTIES[&self.0.difficulty]
    }

    /// The factor on a hit's damage. Things without a side, such as crates, break alike at every difficulty.
    pub fn harm(self, target: Option<&Side>, source: Option<&Side>) -> f32 {
        match (target, source) {
            (Some(Side::Player), _) => self.factors().taken,
            (Some(_), Some(Side::Player)) => self.factors().dealt,
            _ => 1.0,
        }
    }

    /// What `hunger` becomes when it would grow by `growth` at the normal difficulty.
    pub fn hunger(self, hunger: f32, growth: f32) -> f32 {
        if self.0.no_hunger { 0.0 } else { hunger + growth * self.factors().hunger }
    }
}
