//! Going round others: eight turns are weighed at once against everyone in sight.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::StepContext;
use crate::engine::navigation::Spot;

/// The cosines and sines of turns of 12°, 28°, 50° and 80°, which are tried to either side.
const COSINES: Vec4 = Vec4::new(0.978, 0.883, 0.643, 0.174);
const SINES: Vec4 = Vec4::new(0.208, 0.469, 0.766, 0.985);
/// Metres to spare, so that the other sees no collision coming any more.
const MARGIN: f32 = 0.03;
/// Metres ahead that a turn must be clear of walls.
const WHISKER: f32 = 0.4;
// A turn costs the share of progress that it loses. These add the cost of changing course, of a collision in one
// second, and of the less usual side, which sorts those that meet head on into lanes.
const SWERVING: f32 = 0.5;
const COLLIDING: f32 = 0.45;
const WRONG_SIDE: f32 = 0.02;

/// Four velocities.
#[derive(Clone, Copy)]
struct Fan {
    x: Vec4,
    z: Vec4,
}

impl Fan {
    fn turned(wish: Vec2, side: f32) -> Self {
        let aside = wish.perp() * side;
        Self { x: COSINES * wish.x + SINES * aside.x, z: COSINES * wish.y + SINES * aside.y }
    }

    fn dot(self, vector: Vec2) -> Vec4 {
        self.x * vector.x + self.z * vector.y
    }

    /// The seconds until each brings the walker within `room` of a body, or infinity.
    fn seconds_to_meet(self, offset: Vec2, velocity: Vec2, room: f32) -> Vec4 {
        let closing = Self { x: self.x - velocity.x, z: self.z - velocity.y };
        let (approach, speed_squared) = (closing.dot(offset), closing.x * closing.x + closing.z * closing.z);
        let depth = approach * approach - speed_squared * (offset.length_squared() - room * room).max(0.0);
        let seconds = (approach - depth.max(Vec4::ZERO).sqrt()) / speed_squared;
        Vec4::select(approach.cmpgt(Vec4::ZERO) & depth.cmpgt(Vec4::ZERO), seconds, Vec4::INFINITY)
    }
}

/// The turn from `wish` that best trades a later collision against a longer way. `drive` is its present velocity.
pub(super) fn go_round(entity: Entity, at: Vec3, spot: Spot, wish: Vec2, drive: Vec2, context: &StepContext) -> Vec2 {
    let (tuning, fans) = (context.tuning, [1.0, -1.0].map(|side| Fan::turned(wish, side)));
    let mut soonest = [Vec4::INFINITY; 2];
    context.crowd.each_near(at, |body| {
        for (fan, soonest) in fans.iter().zip(&mut soonest).filter(|_| body.entity != entity) {
            *soonest = soonest.min(fan.seconds_to_meet((body.at - at).xz(), body.velocity, tuning.spacing + MARGIN));
        }
    });
    let costs = [0, 1].map(|side| {
        let swerve = 1.0 - fans[side].dot(drive) / wish.length_squared();
        (1.0 - COSINES) + swerve * SWERVING + COLLIDING / (soonest[side] + 0.1) + side as f32 * WRONG_SIDE
    });
    let mut turns: [_; 8] = std::array::from_fn(|turn| {
        let (fan, lane) = (fans[turn / 4], turn % 4);
        (costs[turn / 4][lane], Vec2::new(fan.x[lane], fan.z[lane]))
    });
    turns.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let is_open = |velocity: &Vec2| context.mesh.is_clear(spot, velocity.normalize() * WHISKER);
    turns.into_iter().map(|(_, velocity)| velocity).find(is_open).unwrap_or(wish)
}
