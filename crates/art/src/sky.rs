//! The dome of the sky, and the far ridges under it. Both are built round the origin and follow the camera.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Colour, heading, noise};

use crate::{MeshData, Vertex};

/// Metres within which the ridges, the clouds, the sun and the stars all lie.
pub const RADIUS: f32 = 900.0;
/// The dome's own, which keeps even the middles of its flat faces beyond them.
const DOME_RADIUS: f32 = RADIUS * 1.6;

/// Each layer begins just under the crest of the one before it. A software driver pays even for pixels that are hidden.
pub fn backdrop() -> MeshData {
    let (near, far) = (|out| crest(out, 5.0, 9.0, 1), |out| crest(out, 8.0, 15.0, 2));
    let mut mesh = ridge(RADIUS * 0.7, |_| -2.3, near, [0xbfdcd6, 0x9cc5cf]);
    mesh.append(ridge(RADIUS * 0.85, |out| near(out).min(far(out)) - 0.3, far, [0xbfd6e2, 0xa9c8e6]));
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

/// It ends behind the ridges. `extra.x` is 1, which tells it from what is before it.
fn dome() -> MeshData {
    const SIDES: usize = 16;
    let bands = [(3.0, 0xf2efd8), (12.0, 0xa6d3ee), (23.0, 0x62b3ea), (90.0, 0x4a9ce4)];
    let rings = bands.into_iter().flat_map(|(degrees, srgb): (f32, u32)| {
        let Vec2 { x: across, y: up } = Vec2::from_angle(degrees.to_radians()) * DOME_RADIUS;
        ring(SIDES, move |out| (out * across + Vec3::Y * up, Colour::hex(srgb).0))
    });
    MeshData::sheet(SIDES + 1, rings.map(|vertex| Vertex { extra: Vec2::X, ..vertex }).collect())
}

/// The degrees above the horizon of peaks that lie between two such angles, roughly.
fn crest(out: Vec3, lowest: f32, highest: f32, layer: i32) -> f32 {
    let peaks = 0.75 - noise::flat(out.xz() * 2.6, layer).abs() * 1.1 + noise::flat(out.xz() * 9.0, layer) * 0.14;
    lowest + (highest - lowest) * peaks
}

/// A band between two lines, each in degrees above the horizon.
fn ridge(radius: f32, foot: impl Fn(Vec3) -> f32, crest: impl Fn(Vec3) -> f32, colours: [u32; 2]) -> MeshData {
    const SIDES: usize = 120;
    let at = |out: Vec3, degrees: f32| (out + Vec3::Y * degrees.to_radians().tan()) * radius;
    let feet = ring(SIDES, |out| (at(out, foot(out)), Colour::hex(colours[0]).0));
    let crests = ring(SIDES, |out| (at(out, crest(out)), Colour::hex(colours[1]).0));
    MeshData::sheet(SIDES + 1, feet.chain(crests).collect())
}
