//! What is simply on or off, by its switches and its pulse: fields and lamps.

use bevy_ecs::prelude::*;
use glam::Vec2;
use level::{
    Kind, TICK_RATE,
    kinds::{self, Effect, Power},
};

use super::{Switches, WorkedBy, tuning::MACHINES};
use crate::{
    engine::{OrderedQuery, ThingBuilder, ThingState},
    mechanics::{Field, FieldAction, Lamp},
};

/// A thing's `power`.
pub(crate) struct Supply {
    with: Vec<Entity>,
    unless: Vec<Entity>,
    pulse: Option<Vec2>,
    delay: f32,
    ticks: u32,
}

/// It is on while it has power.
#[derive(Component)]
pub(crate) struct Powered {
    supply: Supply,
    /// Whether its pulse is about to turn it on, which the player is warned of.
    pub is_about_to_pulse: bool,
}

/// Has a thing be on while it has power.
pub(crate) fn wire<'a, 'b>(builder: &'a mut ThingBuilder<'b>, power: &Power) -> &'a mut ThingBuilder<'b> {
    let (supply, worked_by) = (Supply::of(builder, power), WorkedBy::of(builder));
    builder.insert((Powered { supply, is_about_to_pulse: false }, worked_by, ThingState::OFF));
    if builder.thing.set.is_some() { builder.sleeps() } else { builder }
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

impl Supply {
    pub fn of(builder: &ThingBuilder, power: &Power) -> Self {
        let [with, unless] = [&power.with, &power.unless].map(|ids| builder.entities_of(ids));
        Self { with, unless, pulse: power.pulse, delay: power.delay, ticks: 0 }
    }

    pub fn switches(&self) -> impl Iterator<Item = Entity> {
        self.with.iter().chain(&self.unless).copied()
    }

    /// Lets a tick pass. The seconds until its pulse, which are 0 during that, if its switches give it power.
    fn tick(&mut self, is_on: impl Fn(Entity) -> bool) -> Option<f32> {
        let seconds = f64::from(self.ticks) / f64::from(TICK_RATE) - f64::from(self.delay);
        self.ticks += 1;
        let wait = self.pulse.map_or(0.0, |Vec2 { x: on, y: off }| {
            let phase = seconds.rem_euclid(f64::from(on + off)) as f32;
            if phase < on { 0.0 } else { on + off - phase }
        });
        (self.with.iter().all(|switch| is_on(*switch)) && !self.unless.iter().any(|switch| is_on(*switch)))
            .then_some(wait)
    }

    /// Lets a tick pass, and says whether there is power in it.
    pub fn flows(&mut self, is_on: impl Fn(Entity) -> bool) -> bool {
        self.tick(is_on) == Some(0.0)
    }
}

/// Turns each on or off.
pub(crate) fn supply(switches: Switches, mut things: OrderedQuery<(&mut Powered, &mut ThingState), With<WorkedBy>>) {
    for (mut powered, mut state) in &mut things {
        let wait = powered.supply.tick(|switch| switches.is_on(switch));
        *state = if wait == Some(0.0) { ThingState::ON } else { ThingState::OFF };
        powered.is_about_to_pulse = wait.is_some_and(|wait| wait > 0.0 && wait < MACHINES.pulse_warning);
    }
}
