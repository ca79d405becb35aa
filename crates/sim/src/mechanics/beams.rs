//! What a straight beam hits first.

use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::engine::{Against, Physics};

/// Where a beam ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BeamEnd {
    pub point: Vec3,
    pub struck: bool,
    pub target: Option<Entity>,
}

/// Follows a beam to the first solid, or to the first of `balls` before it.
pub(crate) fn trace_beam(
    physics: &Physics,
    from: Vec3,
    direction: Vec3,
    range: f32,
    balls: impl Iterator<Item = (Entity, Vec3, f32)>,
) -> BeamEnd {
    let solid = physics.ray(from, direction, range, Against::Everything).map(|hit| (hit.distance, hit.owner));
    let creatures = balls.filter_map(|(entity, centre, radius)| {
        let along = (centre - from).dot(direction);
        let half_chord_squared = radius * radius - centre.distance_squared(from + direction * along);
        (along > 0.0 && half_chord_squared >= 0.0).then(|| ((along - half_chord_squared.sqrt()).max(0.0), Some(entity)))
    });
    let first = creatures.chain(solid).filter(|(distance, _)| *distance <= range).min_by(|a, b| a.0.total_cmp(&b.0));
    let (distance, target) = first.unwrap_or((range, None));
    BeamEnd { point: from + direction * distance, struck: first.is_some(), target }
}
