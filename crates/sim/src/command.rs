use std::num::NonZeroUsize;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use level::{
    Button, Buttons, Deed, Rules,
    script::{MenuChoice, Step},
    wardrobe::Look,
};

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

impl Choice {
    /// The one that a script's step makes, if any.
    pub(crate) fn of(step: &Step) -> Option<Self> {
        let plain = step.choose.map(|choice| match choice {
            MenuChoice::Checkpoint => Self::BackToCheckpoint,
            MenuChoice::Continue => Self::Continue,
            MenuChoice::Leave => Self::Leave,
            MenuChoice::Pose => Self::Pose,
            MenuChoice::Retry => Self::Retry,
            MenuChoice::Swap => Self::SwapHerder,
        });
        plain
            .or(step.name.clone().map(Self::Name))
            .or(step.chapter.clone().map(Self::Chapter))
            .or(step.resume.clone().map(Self::Resume))
            .or(step.deed.as_deref().cloned().map(Self::Do))
            .or(step.wear.as_deref().cloned().map(Self::Wear))
            .or(step.rules.map(Self::Rules))
            .or(step.answer.map(|number| Self::Answer(number.get() - 1)))
    }

    /// A step that makes this choice, and does nothing else.
    pub(crate) fn to_step(&self) -> Step {
        let mut step = Step::default();
        match self.clone() {
            Self::Name(name) => step.name = Some(name),
            Self::Chapter(level) => step.chapter = Some(level),
            Self::Resume(level) => step.resume = Some(level),
            Self::Wear(look) => step.wear = Some(look.into()),
            Self::Rules(rules) => step.rules = Some(rules),
            Self::Do(deed) => step.deed = Some(deed.into()),
            Self::Answer(index) => step.answer = Some(NonZeroUsize::MIN.saturating_add(index)),
            Self::BackToCheckpoint => step.choose = Some(MenuChoice::Checkpoint),
            Self::Continue => step.choose = Some(MenuChoice::Continue),
            Self::Leave => step.choose = Some(MenuChoice::Leave),
            Self::Retry => step.choose = Some(MenuChoice::Retry),
            Self::SwapHerder => step.choose = Some(MenuChoice::Swap),
            Self::Pose => step.choose = Some(MenuChoice::Pose),
        }
        step
    }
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

    /// Whether the stick is pushed or any button held.
    pub fn acts(&self) -> bool {
        self.stick() != Vec3::ZERO || !self.command.held.is_empty()
    }

    /// The direction from the eyes to what is aimed at, or `ahead` when nothing is.
    pub fn aim_from(&self, eyes: Vec3, ahead: Vec3) -> Vec3 {
        self.command.aim.map_or(ahead, |aim| (aim - eyes).normalize_or(ahead))
    }
}
