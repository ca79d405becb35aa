//! A place, as seen from the cat.

use bevy::prelude::*;
use level::{facing_of, heading, turn_between};

#[derive(Debug, Clone, Copy)]
pub(super) struct Polar {
    /// Degrees round, and above the level.
    pub bearing: f32,
    pub elevation: f32,
    pub distance: f32,
}

impl Polar {
    pub fn of(offset: Vec3) -> Self {
        Self {
            bearing: facing_of(offset),
            elevation: offset.y.atan2(offset.xz().length()).to_degrees(),
            distance: offset.length(),
        }
    }

    pub fn direction(self) -> Vec3 {
        let (up, out) = self.elevation.to_radians().sin_cos();
        heading(self.bearing) * out + Vec3::Y * up
    }

    /// It goes round the cat, and not through it.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            bearing: self.bearing + turn_between(self.bearing, other.bearing) * share,
            elevation: self.elevation.lerp(other.elevation, share),
            distance: self.distance.lerp(other.distance, share),
        }
    }
}
