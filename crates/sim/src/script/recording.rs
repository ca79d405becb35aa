//! Writes play down as a script.

use level::LevelName;

use super::{
    Origin, Script,
    step::{Step, Target},
};
use crate::{
    game::Start,
    player::{Choice, PlayerInput},
};

pub struct Recording {
    script: Script,
    /// The input of the last step, which a repeat of it lengthens.
    last: PlayerInput,
}

impl Recording {
    pub fn new(level: LevelName, start: Start) -> Self {
        let script = Script {
            file: String::new(),
            origin: Origin::Level(level),
            seed: start.seed,
            new_game: start.new_game,
            steps: Vec::new(),
        };
        Self { script, last: PlayerInput::default() }
    }

    /// Notes an input, and returns the one to play: the same as its replay will be.
    pub fn note(&mut self, input: &PlayerInput) -> PlayerInput {
        // Rounded, so that the numbers come back from text as they went in. A script's aim lasts until the next.
        // Adding zero turns -0 into 0: the two compare equal, and would be joined into one step, but do not play alike.
        let rounded = PlayerInput {
            stick: (input.stick.clamp_length_max(1.0) * 1e3).round() / 1e3 + 0.0,
            aim: input
                .aim
                .map(|aim| (aim.clamp_length_max(level::limits::WORLD_METRES) * 1e3).trunc() / 1e3 + 0.0)
                .or(self.last.aim),
            ..input.clone()
        };
        match self.script.steps.last_mut().and_then(|step| step.ticks.as_mut()) {
            Some(ticks) if rounded == self.last && rounded.choice.is_none() => *ticks += 1,
            _ => self.script.steps.push(Step {
                ticks: Some(1),
                stick: rounded.stick,
                hold: rounded.held,
                aim: rounded.aim.filter(|_| rounded.aim != self.last.aim).map(Target::Point),
                loudness: rounded.loudness,
                ..rounded.choice.as_ref().map(Choice::to_step).unwrap_or_default()
            }),
        }
        self.last = rounded.clone();
        rounded
    }

    /// Forgets every input so far.
    pub fn clear(&mut self) {
        self.script.steps.clear();
        self.last = PlayerInput::default();
    }

    pub fn script(&self) -> &Script {
        &self.script
    }
}
