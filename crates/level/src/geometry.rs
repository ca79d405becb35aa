//! Headings, boxes and triangles. Facing is in degrees: 0 looks along +z and 90 along +x.

use glam::{Quat, Vec3};

/// The rotation that makes a model, built along +z, look along `facing`.
pub fn turned(facing: f32) -> Quat {
    Quat::from_rotation_y(facing.to_radians())
}

/// The level unit vector along `facing`.
pub fn heading(facing: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(facing.to_radians());
    Vec3::new(sin, 0.0, cos)
}

pub fn facing_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z).to_degrees()
}

/// The shorter turn from one facing to another, from -180 to 180.
pub fn turn_between(from: f32, to: f32) -> f32 {
    (to - from + 180.0).rem_euclid(360.0) - 180.0
}

/// A box that may be turned.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Volume {
    pub centre: Vec3,
    pub size: Vec3,
    pub rotation: Quat,
}

impl Volume {
    pub fn between(min: Vec3, max: Vec3) -> Self {
        Self { centre: min.midpoint(max), size: max - min, rotation: Quat::IDENTITY }
    }

    /// The smallest unturned box that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let bounds = points.into_iter().map(|point| (point, point)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        bounds.map(|(min, max)| Self::between(min, max))
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.distance_to(point) == 0.0
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        let local = self.rotation.inverse() * (point - self.centre);
        (local.abs() - self.size / 2.0).max(Vec3::ZERO).length()
    }

    /// The distances along a ray at which it enters and leaves. The first is negative for a ray from inside.
    pub fn crossing(&self, from: Vec3, direction: Vec3) -> Option<[f32; 2]> {
        let back = self.rotation.inverse();
        let (from, direction) = (back * (from - self.centre), back * direction);
        let [one, other] = [-0.5, 0.5].map(|side| (self.size * side - from) / direction);
        let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
        (enters <= leaves && leaves > 0.0).then_some([enters, leaves])
    }

    pub fn top(&self) -> f32 {
        self.centre.y + self.size.y / 2.0
    }

    pub fn bottom(&self) -> f32 {
        self.centre.y - self.size.y / 2.0
    }

    pub fn corners(&self) -> [Vec3; 8] {
        let side = |corner: usize, bit: usize| if corner & bit == 0 { -0.5 } else { 0.5 };
        std::array::from_fn(|corner| {
            self.centre + self.rotation * (self.size * Vec3::new(side(corner, 1), side(corner, 2), side(corner, 4)))
        })
    }

    /// The least and greatest coordinates of its corners.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let corners = self.corners();
        (corners.into_iter().fold(Vec3::MAX, Vec3::min), corners.into_iter().fold(Vec3::MIN, Vec3::max))
    }

    /// The part of it that is more than `depth` below its top, if any is.
    pub fn below(self, depth: f32) -> Option<Self> {
        let (centre, size) = (self.centre - Vec3::Y * depth / 2.0, self.size - Vec3::Y * depth);
        (size.y > 0.0).then_some(Self { centre, size, ..self })
    }

    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { size: self.size + 2.0 * margin, ..self }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Triangles {
    pub points: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    pub fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|index| self.points[index as usize])
    }
}
