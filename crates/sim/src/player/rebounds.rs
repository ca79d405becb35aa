//! Where the beam of a cat with a spark of its own goes after it has struck.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::tuning::PLAYER;
use crate::{
    engine::{Against, Physics},
    mechanics::{BeamEnd, trace_beam},
};

/// A creature that can be hit, its middle and its radius.
type Ball = (Entity, Vec3, f32);

/// Off a solid, once. It bends to a creature that is nearly in its way, since nobody can aim a bank shot with a stick.
pub(super) fn ricochet(physics: &Physics, from: Vec3, along: Vec3, end: BeamEnd, balls: &[Ball]) -> Option<BeamEnd> {
    /// Metres from the surface, so that it does not strike that again.
    const CLEAR: f32 = 0.02;
    let wall = physics
        .ray(from, along, PLAYER.laser.range, Against::Everything)
        .filter(|hit| hit.point.distance(end.point) < CLEAR)?;
    let (start, mirrored) = (wall.point + wall.normal * CLEAR, along.reflect(wall.normal));
    let ways = balls
        .iter()
        .filter(|(_, at, _)| physics.in_sight(start, *at, None))
        .map(|(_, at, _)| (at - start).normalize_or_zero());
    let nearest = ways
        .filter(|way| way.dot(mirrored) > PLAYER.sparks.ricochet_bend)
        .max_by(|a, b| a.dot(mirrored).total_cmp(&b.dot(mirrored)));
    Some(trace_beam(physics, start, nearest.unwrap_or(mirrored), PLAYER.laser.range, balls.iter().copied()))
}

/// From the creature that it has hit to the nearest other, and so on.
pub(super) fn chain(physics: &Physics, end: BeamEnd, balls: &[Ball]) -> Vec<BeamEnd> {
    let mut links = Vec::from_iter(Some(end).filter(|_| balls.iter().any(|(ball, ..)| Some(*ball) == end.target)));
    while let Some(last) = links.last().filter(|_| links.len() <= PLAYER.sparks.chain_links) {
        let gap = |at: &Vec3| at.distance(last.point);
        let open = balls.iter().filter(|(ball, at, _)| {
            gap(at) < PLAYER.sparks.chain_reach
                && links.iter().all(|link| link.target != Some(*ball))
                && physics.in_sight(last.point, *at, Some(*ball))
        });
        let Some(&(ball, point, _)) = open.min_by(|a, b| gap(&a.1).total_cmp(&gap(&b.1))) else { break };
        links.push(BeamEnd { point, struck: true, target: Some(ball) });
    }
    links.into_iter().skip(1).collect()
}
