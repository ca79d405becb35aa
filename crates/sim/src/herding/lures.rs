//! What a stray cannot resist: an empty box, and catnip.

use bevy_ecs::prelude::*;

use crate::{
    State,
    spatial::{Bounds, SpatialIndex},
    things::Place,
    tuning::{TUNING, Temptation},
};

#[derive(Component)]
pub(crate) struct Lure {
    pub temptation: &'static Temptation,
    pub range: f32,
    /// What a stray does there.
    pub pastime: State,
}

impl Lure {
    pub fn cardboard() -> Self {
        Self { temptation: &TUNING.stray.cardboard, range: TUNING.stray.cardboard.range, pastime: State::Sit }
    }

    pub fn catnip(range: Option<f32>) -> Self {
        let temptation = &TUNING.stray.catnip;
        Self { temptation, range: range.unwrap_or(temptation.range), pastime: State::Roll }
    }
}

/// Each lure, by its range.
#[derive(Resource)]
pub(crate) struct LureIndex(pub SpatialIndex<Entity>);

impl FromWorld for LureIndex {
    fn from_world(world: &mut World) -> Self {
        let mut lures = world.query::<(Entity, &Lure, &Place)>();
        Self(lures.iter(world).map(|(entity, lure, place)| (Bounds::ball(place.at, lure.range), entity)).collect())
    }
}
