//! A pen is a switch, which comes on for good once it has its strays.

use std::num::NonZeroU16;

use bevy_ecs::prelude::*;
use level::{Volume, kinds};

use super::{HerdingEvent, Round, round::Counted, stray::Stray};
use crate::{
    engine::{Events, Id, OrderedQuery, Place, ThingBuilder, ThingState},
    features::machines::{MachineEvent, SwitchesOnWhen},
};

#[derive(Component)]
pub(super) struct Pen {
    volume: Volume,
    count: Option<NonZeroU16>,
}

pub(super) fn spawn(builder: &mut ThingBuilder, pen: &kinds::Pen) {
    let pen = Pen { volume: builder.thing.volume(), count: pen.count };
    builder.insert((pen, SwitchesOnWhen(ThingState::ON), ThingState::OFF));
    // A field is begun afresh on each visit.
    if !builder.level.has_a_round {
        builder.lasting(ThingState::ON);
    }
}

pub(super) fn fill(
    mut commands: Commands,
    round: Option<Res<Round>>,
    mut pens: OrderedQuery<(&Id, &Pen, &mut ThingState)>,
    strays: OrderedQuery<(Entity, &Id, &Stray, &Place, Has<Counted>)>,
    mut events: ResMut<Events>,
) {
    /// Metres by which a penned stray may have been jostled out of its box.
    const SLACK: f32 = 0.6;
    let penned = || strays.iter().filter(|(_, _, stray, ..)| stray.is_penned());
    if pens.is_empty() || penned().all(|(.., is_counted)| is_counted) {
        return;
    }
    let (total, count) = (strays.iter().count(), penned().count());
    // A round does its own counting.
    for (entity, id, ..) in penned().filter(|(.., is_counted)| !is_counted && round.is_none()) {
        commands.entity(entity).insert(Counted);
        events.push(HerdingEvent::Penned { target: id.clone(), count, total });
    }
    for (id, pen, mut state) in pens.iter_mut().filter(|(.., state)| **state == ThingState::OFF) {
        let within = || penned().filter(|(.., place, _)| pen.volume.distance_to(place.at) < SLACK).count();
        if pen.count.map_or(count == total, |wanted| within() >= wanted.get().into()) {
            *state = ThingState::ON;
            events.extend(round.is_none().then(|| MachineEvent::Switched { target: id.clone(), on: true }));
        }
    }
}
