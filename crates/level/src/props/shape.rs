//! The simple shapes that a prop's parts have.

use glam::{IVec3, Vec2, Vec3, Vec4, Vec4Swizzles};
use serde::Deserialize;

use crate::{Volume, noise};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A bevelled box of this size.
    Box(Vec3),
    /// An ellipsoid with these radii.
    Ball(Vec3),
    /// A profile of radius and height, from the bottom up, turned about y.
    Lathe(Vec<Vec2>),
    /// A lathe with a scalloped skirt: the tier of a pine.
    Tier(Vec<Vec2>),
    /// A tube through points, each with its radius.
    Limb(Vec<Vec4>),
    /// Balls, each a centre and a radius, melted into one lumpy shape.
    Lumps(Vec<Vec4>),
    /// A convex outline in x and y, anticlockwise, with a depth along z.
    Prism { outline: Vec<Vec2>, depth: f32 },
    /// A flat star of petals that faces up.
    Flower { radius: f32, petals: u32 },
    /// A feathered leaf, `width` to each side in x. It sets out for `bend` and curves to `tip`, which are each a z and a y.
    Frond { bend: Vec2, tip: Vec2, width: f32 },
    /// An ellipsoid cut by planes.
    Rock { radii: Vec3, seed: i32 },
}

impl Shape {
    /// Points on its outside.
    pub(super) fn corners(&self) -> Vec<Vec3> {
        match self {
            Self::Box(size) => Volume::between(-size / 2.0, size / 2.0).corners().into(),
            Self::Ball(radii) => sphere_points(48).map(|point| point * radii).collect(),
            Self::Lathe(profile) | Self::Tier(profile) => {
                profile.iter().flat_map(|point| ring(point.x).map(|corner| corner.with_y(point.y))).collect()
            }
            Self::Limb(joints) => {
                joints.iter().flat_map(|joint| ring(joint.w).map(|side| joint.xyz() + side)).collect()
            }
            Self::Lumps(balls) => {
                balls.iter().flat_map(|ball| sphere_points(32).map(|point| ball.xyz() + point * ball.w)).collect()
            }
            Self::Prism { outline, depth } => {
                outline.iter().flat_map(|point| [point.extend(-depth / 2.0), point.extend(depth / 2.0)]).collect()
            }
            Self::Flower { radius, .. } => ring(*radius).collect(),
            Self::Frond { bend, tip, width } => {
                vec![
                    Vec3::ZERO,
                    Vec3::new(-width, bend.y, bend.x),
                    Vec3::new(*width, bend.y, bend.x),
                    Vec3::new(0.0, tip.y, tip.x),
                ]
            }
            Self::Rock { radii, seed } => sphere_points(96).map(|point| carve(point, *seed) * radii).collect(),
        }
    }
}

/// Points round a level circle, as few as keep their hull so near to it that the camera cannot get between the two.
fn ring(radius: f32) -> impl Iterator<Item = Vec3> {
    const MOST_GAP: f32 = 0.08;
    let gap = |sides: u8| radius * (1.0 - crate::heading(180.0 / f32::from(sides)).z);
    let sides = [10, 20, 30].into_iter().find(|sides| gap(*sides) < MOST_GAP).unwrap_or(40);
    (0..sides).map(move |side| crate::heading(f32::from(side) * (360.0 / f32::from(sides))) * radius)
}

/// Pulls a point of the unit sphere in to the surface of the rock that `seed` cuts from it.
pub fn carve(direction: Vec3, seed: i32) -> Vec3 {
    const CUTS: u32 = 13;
    let cuts = sphere_points(CUTS).zip(0..).map(|(even, cut)| {
        let roll = |which| noise::hash(IVec3::new(seed, cut, which));
        let normal = (even + Vec3::new(roll(0), roll(1), roll(2)) * 0.7 - 0.35).normalize();
        (0.66 + 0.2 * roll(3)) / direction.dot(normal).max(f32::EPSILON)
    });
    direction * cuts.fold(1.0, f32::min)
}

/// Points spread evenly over the unit sphere, along a golden spiral.
pub fn sphere_points(count: u32) -> impl Iterator<Item = Vec3> {
    const GOLDEN_ANGLE: f32 = 137.507_77;
    (0..count).map(move |index| {
        let y = 1.0 - 2.0 * (index as f32 + 0.5) / count as f32;
        (crate::heading(index as f32 * GOLDEN_ANGLE) * (1.0 - y * y).sqrt()).with_y(y)
    })
}
