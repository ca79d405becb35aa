//! What a stray cannot resist: an empty box, and catnip.

use bevy_ecs::prelude::*;

use super::tuning::{LureTuning, STRAYS};
use crate::engine::{Bounds, Place, SpatialIndex, ThingState, all_in};

#[derive(Component)]
pub(crate) struct Lure {
    pub rules: &'static LureTuning,
    pub range: f32,
    /// What a stray does there.
    pub pastime: ThingState,
}

impl Lure {
    pub fn cardboard() -> Self {
        Self { rules: &STRAYS.cardboard, range: STRAYS.cardboard.range, pastime: ThingState::SIT }
    }

    pub fn catnip(range: Option<f32>) -> Self {
        let rules = &STRAYS.catnip;
        Self { rules, range: range.unwrap_or(rules.range), pastime: ThingState::ROLL }
    }
}

/// Each lure, by its range.
#[derive(Resource)]
pub(crate) struct LureIndex(pub SpatialIndex<Entity>);

impl FromWorld for LureIndex {
    fn from_world(world: &mut World) -> Self {
        let lures = all_in::<(Entity, &Lure, &Place), ()>(world);
        Self(lures.into_iter().map(|(entity, lure, place)| (Bounds::ball(place.at, lure.range), entity)).collect())
    }
}
