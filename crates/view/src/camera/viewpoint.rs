//! Where this frame is seen from, whichever camera has chosen it.

use bevy::prelude::*;

use super::polar::Polar;

#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub rotation: Quat,
    /// Vertical, in degrees.
    pub field_of_view: f32,
}

impl Viewpoint {
    /// No solid comes nearer to the eye than this, which is further than the corners of the near plane.
    pub const CLEARANCE: f32 = 0.09;
    pub(super) const NEAR_PLANE: f32 = 0.04;

    /// A share of the way to another, going round `pivot`.
    pub(super) fn lerp(self, other: Self, share: f32, pivot: Vec3) -> Self {
        let between = Polar::of(self.eye - pivot).lerp(Polar::of(other.eye - pivot), share);
        let ahead = self.rotation.slerp(other.rotation, share) * Vec3::NEG_Z;
        Self {
            eye: pivot + between.direction() * between.distance,
            rotation: Transform::IDENTITY.looking_to(ahead, Vec3::Y).rotation,
            field_of_view: self.field_of_view.lerp(other.field_of_view, share),
        }
    }

    /// The direction through a place on a screen of this size, from 0 at the top left to 1.
    pub fn through(&self, place: Vec2, size: UVec2) -> Vec3 {
        let half = (self.field_of_view.to_radians() / 2.0).tan() * vec2(size.x as f32 / size.y as f32, -1.0);
        self.rotation * ((place * 2.0 - 1.0) * half).extend(-1.0).normalize()
    }

    /// Where a point in view is on a screen of this size, from 0 at the top left to 1.
    pub fn on_screen(&self, point: Vec3, size: UVec2) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.eye);
        let half_height = -local.z * (self.field_of_view.to_radians() / 2.0).tan();
        let place = local.xy() / (half_height * vec2(size.x as f32 / size.y as f32, -1.0));
        (local.z < 0.0 && place.abs().max_element() < 1.0).then_some(place / 2.0 + 0.5)
    }
}
