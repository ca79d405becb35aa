//! Boxes that act on whoever is in them: fires, drips, dryers, currents and zones of any effect.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Volume;

use crate::{
    Effect, State,
    effects::Effects,
    health::Health,
    things::{Bulk, Place},
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Field {
    pub volume: Volume,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Gives(Effect),
    Dries,
    Pushes(Vec3),
}

/// The velocity of the wind or the water round a creature. How much of it carries the creature off is up to its legs.
#[derive(Component, Default)]
pub(crate) struct Drift(pub Vec3);

impl Field {
    pub fn is_harmful(&self) -> bool {
        matches!(self.action, Action::Gives(effect) if TUNING.effects[&effect].harms())
    }

    /// A brush of the fur does not count, and paws do.
    fn touches(&self, place: &Place, bulk: &Bulk) -> bool {
        self.volume.distance_to(bulk.middle(place)) < bulk.radius / 2.0 || self.volume.distance_to(place.at) < 0.01
    }
}

pub(crate) fn act(
    fields: Query<(&Field, &State)>,
    mut creatures: Query<(&Place, &Bulk, &mut Effects, Option<&mut Drift>, Option<&Health>)>,
) {
    if fields.is_empty() {
        return;
    }
    for (place, bulk, mut effects, drift, health) in &mut creatures {
        let dodging = health.is_some_and(|health| health.guard.is_running());
        let mut flow = Vec3::ZERO;
        for (field, _) in fields.iter().filter(|(field, state)| **state == State::On && field.touches(place, bulk)) {
            match field.action {
                Action::Gives(_) if dodging && field.is_harmful() => {}
                Action::Gives(effect) => effects.apply(effect),
                Action::Dries => effects.end(Effect::Wet),
                Action::Pushes(push) => flow += push,
            }
        }
        if let Some(mut drift) = drift {
            drift.0 = flow;
        }
    }
}
