//! What a player, a script or a replay says to the game, and the component that holds it.

mod buttons;
mod deed;
mod order;

use bevy_ecs::prelude::*;
pub use buttons::{Button, Buttons};
pub use deed::{Deed, Photograph, Skill};
use glam::{Vec2, Vec3};
use level::wardrobe::Look;
pub use order::Order;

use crate::mechanics::Rules;

/// All that a player, a script or a replay says in one tick.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PlayerInput {
    /// World x and z, at most 1 long.
    pub stick: Vec2,
    pub held: Buttons,
    /// The point under the crosshair. Without one, the player aims straight ahead.
    pub aim: Option<Vec3>,
    /// The microphone, from 0 to 1.
    pub loudness: f32,
    pub choice: Option<Choice>,
}

/// A menu choice that changes the game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Choice {
    Name(String),
    BackToCheckpoint,
    /// Plays a built-in level afresh, from its start or from a `level/checkpoint`.
    Chapter(String),
    /// Goes back to a built-in level as it was left.
    Resume(String),
    /// Begins the field again.
    Retry,
    /// Begins a solved field again, as the cat in place of the mouse or the other way round.
    SwapHerder,
    Wear(Look),
    /// They hold from this tick on, in every level.
    Rules(Rules),
    /// Has the cat sit, or do something else if it is sitting, for a photo.
    Pose,
    // In a talk. Answers count from 0.
    Continue,
    Answer(usize),
    Leave,
    /// In the valley.
    Do(Deed),
}

/// This tick's input, beside the buttons of the last. Whoever is steered has one.
#[derive(Component, Clone, Default)]
pub(crate) struct Controller {
    pub current: PlayerInput,
    held_before: Buttons,
}

impl Controller {
    pub fn advance(&mut self, input: PlayerInput) {
        self.held_before = std::mem::replace(&mut self.current, input).held;
    }

    pub fn held(&self, button: Button) -> bool {
        self.current.held.has(button)
    }

    pub fn pressed(&self, button: Button) -> bool {
        self.newly_down().has(button)
    }

    pub fn newly_down(&self) -> Buttons {
        self.current.held.without(self.held_before)
    }

    /// The stick as a level vector in the world.
    pub fn stick(&self) -> Vec3 {
        let stick = self.current.stick.clamp_length_max(1.0);
        Vec3::new(stick.x, 0.0, stick.y)
    }

    /// Whether the stick is pushed or any button held.
    pub fn acts(&self) -> bool {
        self.stick() != Vec3::ZERO || !self.current.held.is_empty()
    }

    /// The direction from the eyes to what is aimed at, or `ahead` when nothing is.
    pub fn aim_from(&self, eyes: Vec3, ahead: Vec3) -> Vec3 {
        self.current.aim.map_or(ahead, |aim| (aim - eyes).normalize_or(ahead))
    }
}
