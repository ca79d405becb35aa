//! What skill and hunger make of the player's body in a living level.

use bevy_ecs::prelude::*;

/// Each number multiplies what is tuned.
#[derive(Component, PartialEq)]
pub(crate) struct Modifiers {
    pub run: f32,
    pub swim: f32,
    /// In place of `swim`, while the run button is held.
    pub sprint_swim: f32,
    pub swat: f32,
    pub pounce: f32,
    pub hiss_stuns: bool,
}

impl Default for Modifiers {
    fn default() -> Self {
        Self { run: 1.0, swim: 1.0, sprint_swim: 1.0, swat: 1.0, pounce: 1.0, hiss_stuns: false }
    }
}
