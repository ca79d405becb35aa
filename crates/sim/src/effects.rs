//! Conditions that linger on a creature.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::Serialize;

use crate::things::Countdown;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Turns the laser into a shockwave.
    Wet,
}

#[derive(Component, Default)]
pub(crate) struct Effects(BTreeMap<Effect, Countdown>);

impl Effects {
    pub fn apply(&mut self, effect: Effect, seconds: f32) {
        self.0.insert(effect, Countdown(seconds));
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.0.contains_key(&effect)
    }

    pub fn seconds_left(&self) -> Vec<(Effect, f32)> {
        self.0.iter().map(|(effect, left)| (*effect, left.0)).collect()
    }
}

pub(crate) fn wear_off(mut creatures: Query<&mut Effects>) {
    for mut effects in &mut creatures {
        effects.0.retain(|_, left| !left.tick());
    }
}
