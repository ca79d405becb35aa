//! What is simply on or off, by its switches and its pulse: fields and lamps.

use bevy_ecs::prelude::*;
use glam::Vec2;
use level::{TICK_RATE, kinds::Power};

use super::{Switches, WorkedBy};
use crate::{State, tuning::TUNING};

#[derive(Component)]
pub(crate) struct Powered {
    unless: Vec<Entity>,
    pulse: Option<Vec2>,
    delay: f32,
    ticks: u32,
    /// Whether its pulse is about to turn it on, which the player is warned of.
    pub stirring: bool,
}

impl Powered {
    pub fn new(power: &Power, unless: Vec<Entity>) -> Self {
        Self { unless, pulse: power.pulse, delay: power.delay, ticks: 0, stirring: false }
    }

    /// 0 during the pulse.
    fn seconds_to_pulse(&self) -> f32 {
        let Some(Vec2 { x: on, y: off }) = self.pulse else { return 0.0 };
        let seconds = f64::from(self.ticks) / f64::from(TICK_RATE) - f64::from(self.delay);
        let phase = seconds.rem_euclid(f64::from(on + off)) as f32;
        if phase < on { 0.0 } else { on + off - phase }
    }
}

pub(crate) fn supply(switches: Switches, mut things: Query<(&mut Powered, &WorkedBy, &mut State)>) {
    for (mut powered, worked_by, mut state) in &mut things {
        let supplied = worked_by.all_on(&switches) && !switches.iter_many(&powered.unless).any(|it| it.is_on());
        let wait = powered.seconds_to_pulse();
        *state = if supplied && wait == 0.0 { State::On } else { State::Off };
        powered.stirring = supplied && wait > 0.0 && wait < TUNING.things.pulse_warning;
        powered.ticks += 1;
    }
}
