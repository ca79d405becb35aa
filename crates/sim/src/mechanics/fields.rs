//! Boxes that act on whoever is in them: fires, drips, dryers, currents and zones of any effect.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use glam::Vec3;
use level::{Volume, kinds::Effect};

use super::{effects::Effects, health::Health, tuning::EFFECTS};
use crate::engine::{Bounds, HitSphere, OrderedQuery, Phase, Place, Registry, SpatialIndex, ThingState, all_in};

pub(super) fn register(game: &mut Registry) {
    game.index::<FieldIndex>().systems(Phase::Surroundings, act_on_creatures);
}

#[derive(Component, Clone, Copy)]
pub(crate) struct Field {
    pub volume: Volume,
    pub action: FieldAction,
}

#[derive(Clone, Copy)]
pub(crate) enum FieldAction {
    Gives(Effect),
    Dries,
    Pushes(Vec3),
}

/// The velocity of the wind or the water round a creature. How much of it carries the creature off is up to its legs.
#[derive(Component, Default)]
pub(crate) struct Drift(pub Vec3);

impl Field {
    fn is_harmful(&self) -> bool {
        matches!(self.action, FieldAction::Gives(effect) if EFFECTS[&effect].harms())
    }

    /// A brush of the fur does not count, and paws do.
    fn touches(&self, place: &Place, sphere: &HitSphere) -> bool {
        self.volume.distance_to(sphere.middle(place)) < sphere.radius / 2.0 || self.volume.distance_to(place.at) < 0.01
    }
}

/// Every field, with the thing whose state says whether it is on.
#[derive(Resource)]
pub(crate) struct FieldIndex(SpatialIndex<(Field, Entity)>);

impl FromWorld for FieldIndex {
    fn from_world(world: &mut World) -> Self {
        let fields = all_in::<(&Field, Entity), Allow<Disabled>>(world);
        Self(fields.into_iter().map(|(field, entity)| (Bounds::from(field.volume), (*field, entity))).collect())
    }
}

impl FieldIndex {
    /// Whether one that can do harm, on or off, lies within `reach` of a point.
    pub fn threaten(&self, at: Vec3, reach: f32) -> bool {
        self.0.near(at, reach).any(|(field, _)| field.is_harmful() && field.volume.distance_to(at) < reach)
    }
}

pub(crate) fn act_on_creatures(
    fields: Res<FieldIndex>,
    states: OrderedQuery<&ThingState>,
    mut creatures: OrderedQuery<(&Place, &HitSphere, &mut Effects, Option<&mut Drift>, Option<&Health>)>,
) {
    if fields.0.is_empty() {
        return;
    }
    for (place, sphere, mut effects, drift, health) in &mut creatures {
        let dodging = health.is_some_and(|health| health.guard.is_running());
        let mut flow = Vec3::ZERO;
        let near = fields.0.near(place.at, sphere.lift.abs() + sphere.radius);
        for (field, _) in
            near.filter(|(field, it)| states.get(*it) == Ok(&ThingState::ON) && field.touches(place, sphere))
        {
            match field.action {
                FieldAction::Gives(_) if dodging && field.is_harmful() => {}
                FieldAction::Gives(effect) => effects.apply(effect),
                FieldAction::Dries => effects.end(Effect::Wet),
                FieldAction::Pushes(push) => flow += push,
            }
        }
        if let Some(mut drift) = drift {
            drift.0 = flow;
        }
    }
}
