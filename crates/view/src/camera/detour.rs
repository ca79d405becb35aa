//! Keeps the camera out of bulky solids and the cat in the picture. It rises, or else swings, before it closes in.

use bevy::prelude::*;
use sim::Sim;

use super::{Viewpoint, polar::Polar, share, tuning::TUNING};

/// Degrees above the level between which the eye stays, as the cat sees it. At 90 it would have no way round.
const ELEVATIONS: [f32; 2] = [-6.0, 88.0];
/// Degrees between the rises that it tries, and between the swings.
const RISE_STEP: f32 = 6.0;
const SWING_STEP: f32 = 15.0;
/// The narrowest screen's width, in heights.
pub(super) const NARROWEST: f32 = 4.0 / 3.0;

#[derive(Debug, Clone, Copy)]
pub(super) struct Detour {
    /// Degrees.
    rise: f32,
    /// The share of the wanted distance that it keeps.
    reach: f32,
}

impl Default for Detour {
    fn default() -> Self {
        Self { rise: 0.0, reach: 1.0 }
    }
}

/// The line from a point in the open to the wanted eye, and the metres of it that are wanted.
#[derive(Clone, Copy)]
pub(super) struct Arm<'a> {
    pub sim: &'a Sim,
    pub from: Vec3,
    pub to: Vec3,
    /// With less than this it looks for a way round, and with less than `least` it must find one.
    pub ample: f32,
    pub least: f32,
}

impl Arm<'_> {
    /// `by` is degrees of swing and of rise.
    fn turned(self, by: Vec2) -> Polar {
        let (wanted, [lowest, highest]) = (Polar::of(self.to - self.from), ELEVATIONS);
        let elevation = (wanted.elevation.max(lowest) + by.y).clamp(lowest, highest);
        Polar { bearing: wanted.bearing + by.x, elevation, ..wanted }
    }

    fn room(self, by: Vec2) -> f32 {
        let (way, length) = (self.turned(by).direction(), self.from.distance(self.to));
        let room = self.sim.sweep_past_slight(self.from, way, length, Viewpoint::CLEARANCE + 0.01);
        // One that slopes down stays clear of the water that it would end in.
        let headroom =
            self.sim.water_level(self.from + way * room, Viewpoint::CLEARANCE).map(|surface| self.from.y - surface);
        match headroom {
            Some(headroom) if way.y < 0.0 => room.min((headroom - Viewpoint::CLEARANCE).max(0.0) / -way.y),
            Some(headroom) if way.y * room + headroom < Viewpoint::CLEARANCE => 0.0,
            _ => room,
        }
    }

    /// The swing and the rise that give the most room for the least turning. It swings only where no rise will do.
    fn best_turn(self, risen: f32) -> Vec2 {
        let tuning = &TUNING.detour;
        let (mut best, mut lowest_cost, mut has_room) = (Vec2::ZERO, f32::MAX, false);
        for swing in either_way(SWING_STEP, 180.0) {
            for by in either_way(RISE_STEP, ELEVATIONS[1] - ELEVATIONS[0]).map(|rise| vec2(swing, rise)) {
                let turning = by.abs().dot(tuning.costs) + (by.y - risen).abs() * tuning.costs.y / 4.0;
                let is_beyond =
                    (self.turned(by).elevation - self.turned(Vec2::ZERO).elevation - by.y).abs() > RISE_STEP;
                if turning >= lowest_cost || is_beyond {
                    continue;
                }
                let room = self.room(by);
                let cost = turning
                    + (self.ample - room).max(0.0)
                    + if room < self.least { 100.0 * (1.0 + self.least - room) } else { 0.0 };
                if cost < lowest_cost {
                    (best, lowest_cost, has_room) = (by, cost, room >= self.least);
                }
            }
            if has_room && swing <= 0.0 {
                break;
            }
        }
        best
    }
}

/// 0, a step, a step back, two steps, and so on.
fn either_way(step: f32, most: f32) -> impl Iterator<Item = f32> {
    (1..=(most / step) as u8 * 2 + 1).map(move |index| f32::from(index / 2) * if index % 2 == 0 { step } else { -step })
}

impl Detour {
    /// Whether it has hardly had to go out of its way.
    pub fn is_straight(self) -> bool {
        self.rise == 0.0 && self.reach > 0.8
    }

    /// Lets `seconds` pass. Returns the eye, and the degrees by which it has swung, which the caller keeps.
    pub fn take(&mut self, arm: Arm, seconds: f32) -> (Vec3, f32) {
        const TRIES: u8 = 10;
        let (tuning, length) = (&TUNING.detour, arm.from.distance(arm.to).max(0.01));
        let arm = Arm { ample: arm.ample.min(length - 0.001), least: arm.least.min(length - 0.001), ..arm };
        let (before, best) = (Vec2::Y * self.rise, arm.best_turn(self.rise));
        let eased = before.lerp(best, share(tuning.rise_rates[usize::from(best.y.abs() < self.rise.abs())], seconds));
        // It eases round, but goes at once as far as it must.
        let mut on_the_way =
            (0..TRIES).map(|step| eased.lerp(best, f32::from(step) / f32::from(TRIES))).map(|by| (by, arm.room(by)));
        let (by, room) = on_the_way.find(|(_, room)| *room >= arm.least).unwrap_or_else(|| (best, arm.room(best)));
        let reach = self.reach.lerp(room / length, share(TUNING.recover_rate, seconds));
        (self.rise, self.reach) = (by.y, reach.max(arm.least / length).min(room / length));
        (arm.from + arm.turned(by).direction() * self.reach * length, by.x)
    }
}

impl Viewpoint {
    /// Widens and turns as little as it must to have the cat well within the picture, and not too large.
    pub(super) fn holding(self, cat: Vec3) -> Self {
        let (tuning, distance) = (&TUNING.detour, cat.distance(self.eye).max(0.01));
        let margin = (tuning.cat_radius / distance).min(1.0).asin();
        // Radians to the left and up by which the cat is out of its bounds.
        let excess = |view: &Self| {
            let (local, half_height) =
                (view.rotation.inverse() * (cat - view.eye), (view.field_of_view.to_radians() / 2.0).tan());
            let off = vec2((-local.x).atan2(local.yz().length()), local.y.atan2(-local.z));
            let bounds = (vec2(half_height * NARROWEST, half_height).map(f32::atan) - margin)
                .clamp(Vec2::ZERO, Vec2::splat(tuning.furthest_off.to_radians()));
            off - off.clamp(-bounds, bounds)
        };
        let to_see_ahead = self.field_of_view + (excess(&self).y.abs().to_degrees() * 0.6).min(tuning.most_widening);
        let to_keep_it_small = 2.0 * (tuning.least_height / 2.0 / distance).atan().to_degrees();
        let widened = Self { field_of_view: to_see_ahead.max(to_keep_it_small).min(tuning.widest), ..self };
        let excess = excess(&widened);
        if excess == Vec2::ZERO {
            return widened;
        }
        let (facing, pitch, _) = self.rotation.to_euler(EulerRot::YXZ);
        Self {
            rotation: Quat::from_euler(EulerRot::YXZ, facing, pitch + excess.y, 0.0) * Quat::from_rotation_y(excess.x),
            ..widened
        }
    }
}
