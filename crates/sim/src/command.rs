use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use level::{Button, Buttons};

/// All that a player, a script or a replay says in one tick.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Command {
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
}

/// This tick's command, beside the buttons of the last.
#[derive(Resource, Default)]
pub(crate) struct Input {
    pub command: Command,
    held_before: Buttons,
}

impl Input {
    pub fn advance(&mut self, command: Command) {
        self.held_before = std::mem::replace(&mut self.command, command).held;
    }

    pub fn held(&self, button: Button) -> bool {
        self.command.held.has(button)
    }

    pub fn pressed(&self, button: Button) -> bool {
        self.newly_down().has(button)
    }

    pub fn newly_down(&self) -> Buttons {
        self.command.held.without(self.held_before)
    }

    /// The stick as a level vector in the world.
    pub fn stick(&self) -> Vec3 {
        let stick = self.command.stick.clamp_length_max(1.0);
        Vec3::new(stick.x, 0.0, stick.y)
    }
}
