//! Where this frame is seen from, whichever camera has chosen it.

use bevy::prelude::*;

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

    /// Where a point in view is on a screen of this size, from 0 at the top left to 1.
    pub fn on_screen(&self, point: Vec3, size: UVec2) -> Option<Vec2> {
        let local = self.rotation.inverse() * (point - self.eye);
        let half_height = -local.z * (self.field_of_view.to_radians() / 2.0).tan();
        let place = local.xy() / (half_height * vec2(size.x as f32 / size.y as f32, -1.0));
        (local.z < 0.0 && place.abs().max_element() < 1.0).then_some(place / 2.0 + 0.5)
    }
}
