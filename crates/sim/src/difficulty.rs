//! What the difficulty and the assists make of wounds and hunger.

use bevy_ecs::prelude::*;
use level::Rules;

use crate::{
    health::Side,
    tuning::{Hardship, TUNING},
};

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct InForce(pub Rules);

impl InForce {
    fn hardship(self) -> &'static Hardship {
        &TUNING.difficulty[&self.0.difficulty]
    }

    /// The factor on a hit's damage. Things without a side, such as crates, break alike at every difficulty.
    pub fn harm(self, target: Option<&Side>, source: Option<&Side>) -> f32 {
        match (target, source) {
            (Some(Side::Player), _) => self.hardship().taken,
            (Some(_), Some(Side::Player)) => self.hardship().dealt,
            _ => 1.0,
        }
    }

    /// What `hunger` becomes when it would grow by `growth` at the normal difficulty.
    pub fn hunger(self, hunger: f32, growth: f32) -> f32 {
        if self.0.no_hunger { 0.0 } else { hunger + growth * self.hardship().hunger }
    }
}
