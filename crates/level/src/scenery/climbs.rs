//! The ways up an object that is marked as climbable.

use glam::{Affine3A, Vec3};

use super::nodes::upright_box;
use crate::props::Climb;

/// Metres. Anything thinner than this each way is a pole, whatever its shape.
const POLE: f32 = 0.5;
/// Anything lower is a step.
const LOWEST: f32 = 0.3;

/// One line up a pole or a round trunk, and otherwise each side of its box.
pub(super) fn up(transform: Affine3A, points: &[Vec3]) -> Vec<Climb> {
    let Some(bounds) = upright_box(transform, points.iter().copied()).filter(|it| it.size.y > LOWEST) else {
        return Vec::new();
    };
    let (foot, half) = (bounds.centre.with_y(bounds.bottom()), bounds.size / 2.0);
    let climb = |from: Vec3, radius, side| Climb { from, to: from.with_y(bounds.top()), radius, side };
    let furthest = points.iter().map(|point| (point - foot).with_y(0.0).length()).fold(0.0, f32::max);
    if half.x.max(half.z) < POLE / 2.0 || furthest < half.x.min(half.z) * 1.15 {
        return vec![climb(foot, half.x.min(half.z), Vec3::ZERO)];
    }
    let [across, along] = [Vec3::X * half.x, Vec3::Z * half.z].map(|axis| bounds.rotation * axis);
    let sides = [(across, along), (-across, along), (along, across), (-along, across)];
    sides
        .into_iter()
        .filter(|(_, side)| side.length() > POLE / 4.0)
        .map(|(out, side)| climb(foot + out, 0.0, side))
        .collect()
}
