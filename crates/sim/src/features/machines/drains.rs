//! Water that switches empty, or that the story has dried up.

use level::kinds;

use super::{Switches, WorkedBy, tuning::MACHINES};
use crate::{
    engine::{DT, Gate, MOTION, OrderedQuery, Place, ThingBuilder, ThingState},
    mechanics::Water,
    player::Progress,
};

pub(super) fn spawn(builder: &mut ThingBuilder, water: &kinds::Water) {
    let volume = builder.thing.volume();
    if water.clears_with.as_ref().is_some_and(|name| builder.resource::<Progress>().has(name)) {
        builder.insert((Water::dried_up(volume), ThingState::EMPTY));
        return;
    }
    builder.insert((Water::new(volume), ThingState::FULL));
    if !water.drains_with.is_empty() {
        builder.insert(WorkedBy::of(builder));
        volume.below(MOTION.swim_depth).into_iter().for_each(|depths| _ = builder.insert(Gate(depths)));
    }
}

type Drains<'w, 's> =
    OrderedQuery<'w, 's, (&'static mut Water, &'static WorkedBy, &'static mut Place, &'static mut ThingState)>;

pub(crate) fn drain(switches: Switches, drains: Drains) {
    flow(DT / MACHINES.drain_seconds, &switches, drains);
}

/// For a level that begins with its drains already open.
pub(crate) fn drain_at_once(switches: Switches, drains: Drains) {
    flow(1.0, &switches, drains);
}

fn flow(step: f32, switches: &Switches, mut drains: Drains) {
    for (mut water, worked_by, mut place, mut state) in &mut drains {
        water.share = (water.share + if worked_by.all_on(switches) { -step } else { step }).clamp(0.0, 1.0);
        place.at = water.volume().centre;
        *state = match water.share {
            0.0 => ThingState::EMPTY,
            1.0 => ThingState::FULL,
            _ => ThingState::MOVING,
        };
    }
}
