//! Boxes that act on whoever is in them: fires, drips, dryers, currents and zones of any effect.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Volume;

use crate::{
    Effect, State,
    effects::Effects,
    health::Health,
    spatial::{Bounds, SpatialIndex},
    things::{Bulk, Place},
    tuning::TUNING,
};

#[derive(Component, Clone, Copy)]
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
    fn is_harmful(&self) -> bool {
        matches!(self.action, Action::Gives(effect) if TUNING.effects[&effect].harms())
    }

    /// A brush of the fur does not count, and paws do.
    fn touches(&self, place: &Place, bulk: &Bulk) -> bool {
        self.volume.distance_to(bulk.middle(place)) < bulk.radius / 2.0 || self.volume.distance_to(place.at) < 0.01
    }
}

/// Every field, with the thing whose state says whether it is on.
#[derive(Resource)]
pub(crate) struct Fields(SpatialIndex<(Field, Entity)>);

impl FromWorld for Fields {
    fn from_world(world: &mut World) -> Self {
        let mut fields = world.query::<(&Field, Entity)>();
        Self(fields.iter(world).map(|(field, entity)| (Bounds::from(field.volume), (*field, entity))).collect())
    }
}

impl Fields {
    /// Whether one that can do harm, on or off, lies within `reach` of a point.
    pub fn threaten(&self, at: Vec3, reach: f32) -> bool {
        self.0.near(at, reach).any(|(field, _)| field.is_harmful() && field.volume.distance_to(at) < reach)
    }
}

pub(crate) fn act(
    fields: Res<Fields>,
    states: Query<&State>,
    mut creatures: Query<(&Place, &Bulk, &mut Effects, Option<&mut Drift>, Option<&Health>)>,
) {
    if fields.0.is_empty() {
        return;
    }
    for (place, bulk, mut effects, drift, health) in &mut creatures {
        let dodging = health.is_some_and(|health| health.guard.is_running());
        let mut flow = Vec3::ZERO;
        let near = fields.0.near(place.at, bulk.lift.abs() + bulk.radius);
        for (field, _) in near.filter(|(field, it)| states.get(*it) == Ok(&State::On) && field.touches(place, bulk)) {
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
