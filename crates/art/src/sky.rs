//! The dome of the sky, and the far ridges under it. Both are built round the origin and follow the camera.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Colour, heading, noise};

use crate::{MeshData, Vertex};

/// Metres within which the ridges, the clouds, the sun and the stars all lie.
pub const RADIUS: f32 = 900.0;
/// The dome's own, which keeps even the middles of its flat faces beyond them.
const DOME_RADIUS: f32 = RADIUS * 1.6;

pub fn backdrop() -> MeshData {
    let mut mesh = ridge(RADIUS * 0.7, 5.0, 9.0, [0xbfdcd6, 0x9cc5cf], 1);
    mesh.append(ridge(RADIUS * 0.85, 8.0, 15.0, [0xd3e4df, 0xa9c8e6], 2));
    mesh.append(dome());
    mesh.painted(|vertex| Vertex { colour: vertex.colour.with_w(1.0), ..vertex })
}

/// A ring of vertices that is seen from inside.
fn ring(sides: usize, place: impl Fn(Vec3) -> (Vec3, Vec3)) -> impl Iterator<Item = Vertex> {
    (0..=sides).map(move |side| {
        let out = heading(-360.0 * (side % sides) as f32 / sides as f32);
        let (position, colour) = place(out);
        Vertex::new(position, -out).coloured(colour)
    })
}

/// It ends at the horizon, in the colour of the haze that lies below. `extra.x` is 1, which tells it from what is before it.
fn dome() -> MeshData {
    const SIDES: usize = 16;
    let bands = [(-2.0, 0xc4dfe0), (4.0, 0xf2efd8), (12.0, 0xa6d3ee), (23.0, 0x62b3ea), (90.0, 0x4a9ce4)];
    let rings = bands.into_iter().flat_map(|(degrees, srgb): (f32, u32)| {
        let Vec2 { x: across, y: up } = Vec2::from_angle(degrees.to_radians()) * DOME_RADIUS;
        ring(SIDES, move |out| (out * across + Vec3::Y * up, Colour::hex(srgb).0))
    });
    MeshData::sheet(SIDES + 1, rings.map(|vertex| Vertex { extra: Vec2::X, ..vertex }).collect())
}

/// Peaks between two angles above the horizon, fading into haze at their feet.
fn ridge(radius: f32, lowest: f32, highest: f32, [foot, crest]: [u32; 2], layer: i32) -> MeshData {
    const SIDES: usize = 120;
    let feet = ring(SIDES, |out| (out * radius - Vec3::Y * radius * 0.04, Colour::hex(foot).0));
    let crests = ring(SIDES, |out| {
        let peaks = 0.75 - noise::flat(out.xz() * 2.6, layer).abs() * 1.1 + noise::flat(out.xz() * 9.0, layer) * 0.14;
        let degrees = lowest + (highest - lowest) * peaks;
        (out * radius + Vec3::Y * radius * degrees.to_radians().tan(), Colour::hex(crest).0)
    });
    MeshData::sheet(SIDES + 1, feet.chain(crests).collect())
}
