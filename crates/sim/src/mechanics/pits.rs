//! Where the world ends.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, Level, Thing, Volume};

use crate::engine::{Bounds, MOTION, Physics, SpatialIndex};

#[derive(Resource)]
pub(crate) struct Pits(SpatialIndex<Volume>);

impl Pits {
    pub(super) fn of(level: &Level) -> Self {
        let pits = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Pit(_))).map(Thing::volume);
        Self(pits.map(|pit| (Bounds::from(pit), pit)).collect())
    }

    pub fn is_pit(&self, at: Vec3) -> bool {
        self.0.near(at, 0.0).any(|pit| pit.contains(at))
    }

    /// Whether a point is in a pit, or far below everything.
    pub fn is_abyss(&self, physics: &Physics, at: Vec3) -> bool {
        at.y < physics.lowest - MOTION.abyss_depth || self.is_pit(at)
    }
}
