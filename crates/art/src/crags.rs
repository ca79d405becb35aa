//! A tall rock, whose steep sides are cut into beds with a ledge on each. Its top is left as it collides.

use glam::{IVec3, Vec3};
use level::{heading, noise, props::carve};

use crate::{Detail, MeshData, Vertex};

/// The least upward radius of such a rock, in metres.
pub const LOWEST: f32 = 1.3;
/// The heights on the unit sphere between which there are beds. No cat can stand there.
const STEEP: [f32; 2] = [-0.2, 0.66];

/// A ring round the unit sphere.
#[derive(Clone, Copy)]
struct Ring {
    height: f32,
    /// The height whose girth it has, and the share of that girth.
    girth_at: f32,
    share: f32,
    tint: f32,
    /// Rings of the same number tilt together.
    seam: i32,
}

pub fn mesh(radii: Vec3, seed: i32, detail: Detail) -> MeshData {
    let beds = if detail == Detail::Near { 6 } else { 3 };
    let plain = |height: f32| Ring { height, girth_at: height, share: 1.0, tint: 0.0, seam: 0 };
    let mut rings = vec![plain(-1.0), plain(-0.65)];
    let roll = |bed: i32, which| noise::hash(IVec3::new(seed, bed, which));
    let height =
        |seam: i32| STEEP[0] + (STEEP[1] - STEEP[0]) * (seam as f32 + (roll(seam, 0) - 0.5) * 0.5) / beds as f32;
    for bed in 0..beds {
        let (girth_at, tint) = (height(bed) * 0.3 + height(bed + 1) * 0.7, roll(bed, 1) * 0.24 - 0.1);
        let share = 0.97 + 0.06 * roll(bed, 2);
        rings.push(Ring { height: height(bed), girth_at, share: share - 0.055, tint: tint - 0.25, seam: bed + 1 });
        rings.push(Ring { height: height(bed + 1) - 0.015, girth_at, share, tint, seam: bed + 2 });
    }
    rings.extend([Ring { share: 0.9, seam: beds + 1, ..plain(height(beds)) }, plain(0.85), plain(0.95), plain(1.0)]);

    let sides = detail.sides(radii.max_element()).min(22) as i32 - 2;
    let corner = |ring: &Ring, side: i32| {
        let out = heading(360.0 * (side % sides) as f32 / sides as f32);
        let wobble = |layer: i32| noise::solid(out * 1.6 + Vec3::new(seed as f32, layer as f32 * 1.3, 0.0));
        let tilt = if ring.seam > 0 { wobble(ring.seam) * 0.35 / beds as f32 } else { 0.0 };
        let on_rock = |height: f32| carve((out * (1.0 - height * height).max(0.0).sqrt()).with_y(height), seed);
        let at = (on_rock(ring.girth_at + tilt) * ring.share).with_y(on_rock(ring.height + tilt).y);
        (at * radii, ring.tint)
    };
    let mut mesh = MeshData::default();
    for [lower, upper] in rings.array_windows() {
        for side in 0..sides {
            let corners =
                [(lower, side), (lower, side + 1), (upper, side + 1), (upper, side)].map(|it| corner(it.0, it.1));
            let normal = (corners[2].0 - corners[0].0).cross(corners[3].0 - corners[1].0).normalize_or(Vec3::Y);
            mesh.fan(corners.map(|(at, tint)| Vertex::new(at, normal).coloured(Vec3::splat(tint))));
        }
    }
    mesh
}
