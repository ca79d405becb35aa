//! A walker's jump from one floor to another. Nothing steers or stops it in the air.

use glam::{Vec2, Vec3};
use level::facing_of;

use super::{Intent, Walker};
use crate::engine::{place::Place, time::DT, tuning::CrowdTuning};

/// The part of a snapshot that says that a walker is in the air.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Leaping;

#[derive(Clone, Copy)]
pub(super) struct Leap {
    from: Vec3,
    pub to: Vec3,
    /// From 0 to 1.
    flown: f32,
}

impl Walker {
    pub fn is_leaping(&self) -> bool {
        self.leap.is_some()
    }

    /// Takes off if its route has come to a jump, and flies for a tick. False if it is on the ground.
    pub(super) fn leap(&mut self, place: &mut Place, tuning: &CrowdTuning) -> bool {
        if self.leap.is_none()
            && matches!(self.intent, Intent::Seek(_))
            && let Some((spot, height)) = self.route.take_jump()
        {
            self.leap = Some(Leap { from: place.at, to: Vec3::new(spot.at.x, height, spot.at.y), flown: 0.0 });
            (self.spot, self.drive, self.coasting) = (Some(spot), Vec2::ZERO, 0);
        }
        let Some(Leap { from, to, flown }) = &mut self.leap else { return false };
        *flown = (*flown + DT / tuning.leap_seconds).min(1.0);
        let arch = (tuning.leap_height + (to.y - from.y).abs() / 2.0) * 4.0 * *flown * (1.0 - *flown);
        place.at = from.lerp(*to, *flown) + Vec3::Y * arch;
        self.stance.face(place, facing_of(*to - *from), tuning);
        self.leap.take_if(|leap| leap.flown == 1.0);
        true
    }
}
