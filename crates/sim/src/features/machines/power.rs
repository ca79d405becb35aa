//! What is simply on or off, by its switches and its pulse: fields and lamps.

use bevy_ecs::prelude::*;
use glam::Vec2;
use level::{
    Kind, TICK_RATE,
    kinds::{self, Effect, Power},
};

use super::{Switches, WorkedBy, tuning::MACHINES};
use crate::{
    engine::{ThingBuilder, ThingState},
    mechanics::{Field, FieldAction, Lamp},
};

#[derive(Component)]
pub(crate) struct Powered {
    unless: Vec<Entity>,
    pulse: Option<Vec2>,
    delay: f32,
    ticks: u32,
    /// Whether its pulse is about to turn it on, which the player is warned of.
    pub is_about_to_pulse: bool,
}

fn wire<'a, 'b>(builder: &'a mut ThingBuilder<'b>, power: &Power) -> &'a mut ThingBuilder<'b> {
    let (unless, worked_by) = (builder.entities_of(&power.unless), WorkedBy::of(builder));
    let powered = Powered { unless, pulse: power.pulse, delay: power.delay, ticks: 0, is_about_to_pulse: false };
    builder.insert((powered, worked_by, ThingState::OFF))
}

fn spawn_field(builder: &mut ThingBuilder, power: &Power, action: FieldAction) {
    let volume = builder.thing.volume();
    wire(builder, power).insert(Field { volume, action });
}

pub(super) fn spawn_emitter(builder: &mut ThingBuilder, emitter: &kinds::Emitter) {
    let action = match builder.thing.kind {
        Kind::Fire(_) => FieldAction::Gives(Effect::Burning),
        Kind::Drip(_) => FieldAction::Gives(Effect::Wet),
        _ => FieldAction::Dries,
    };
    spawn_field(builder, &emitter.power, action);
}

pub(super) fn spawn_zone(builder: &mut ThingBuilder, zone: &kinds::Zone) {
    spawn_field(builder, &zone.power, FieldAction::Gives(zone.effect));
}

pub(super) fn spawn_current(builder: &mut ThingBuilder, current: &kinds::Current) {
    spawn_field(builder, &current.power, FieldAction::Pushes(current.push));
}

pub(super) fn spawn_lamp(builder: &mut ThingBuilder, lamp: &kinds::Lamp) {
    wire(builder, &lamp.power).insert(Lamp(lamp.light()));
}

impl Powered {
    /// 0 during the pulse.
    fn seconds_to_pulse(&self) -> f32 {
        let Some(Vec2 { x: on, y: off }) = self.pulse else { return 0.0 };
        let seconds = f64::from(self.ticks) / f64::from(TICK_RATE) - f64::from(self.delay);
        let phase = seconds.rem_euclid(f64::from(on + off)) as f32;
        if phase < on { 0.0 } else { on + off - phase }
    }
}

/// Turns each on or off.
pub(crate) fn supply(switches: Switches, mut things: Query<(&mut Powered, &WorkedBy, &mut ThingState)>) {
    for (mut powered, worked_by, mut state) in &mut things {
        let supplied = worked_by.all_on(&switches) && !powered.unless.iter().any(|switch| switches.is_on(*switch));
        let wait = powered.seconds_to_pulse();
        *state = if supplied && wait == 0.0 { ThingState::ON } else { ThingState::OFF };
        powered.is_about_to_pulse = supplied && wait > 0.0 && wait < MACHINES.pulse_warning;
        powered.ticks += 1;
    }
}
