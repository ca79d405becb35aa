//! The mesh of each shape that props are made of.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use level::{
    heading, noise,
    props::{Shape, carve},
};

use crate::{MeshData, Vertex, crags, field};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    Far,
    Middle,
    Near,
}

impl Detail {
    /// How many sides make something of this radius look round.
    pub(crate) fn sides(self, radius: f32) -> usize {
        match self {
            Self::Far => (3.0 + radius * 3.0).min(7.0) as usize,
            Self::Middle => (4.5 + radius * 14.0).min(12.0) as usize,
            Self::Near => (6.0 + radius * 36.0).min(28.0) as usize,
        }
    }
}

pub fn mesh(shape: &Shape, detail: Detail) -> MeshData {
    match shape {
        Shape::Box(size) if detail == Detail::Near && size.min_element() > 0.03 => bevelled_box(*size),
        Shape::Box(size) if detail == Detail::Far && is_a_bar(*size) => bar(*size),
        Shape::Box(size) => {
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            prism(&corners.map(|corner| Vec2::from(corner) * size.truncate() / 2.0), size.z)
        }
        Shape::Ball(radii) => {
            sphere(detail.sides(radii.max_element()), detail != Detail::Near && radii.max_element() < 0.1)
                .transformed(Affine3A::from_scale(*radii))
        }
        Shape::Lathe(profile) => lathe(profile, detail.sides(widest(profile))),
        Shape::Tier(profile) => tier(profile, detail),
        Shape::Limb(joints) => {
            let radius = joints.iter().map(|joint| joint.w).fold(0.0, f32::max);
            // An end that is too small to be seen is left open. Two ends are most of a strut's triangles.
            let (sides, least_end) = match detail {
                Detail::Far => (detail.sides(radius * 0.7), 0.3),
                Detail::Middle => (detail.sides(radius).min(8), 0.03),
                Detail::Near => (detail.sides(radius).min(12), 0.0),
            };
            tube(joints, sides, least_end)
        }
        Shape::Lumps(balls) => lumps(balls, detail),
        Shape::Prism { outline, depth } => prism(outline, *depth),
        Shape::Flower { radius, petals } => flower(*radius, *petals),
        Shape::Frond { bend, tip, width } => frond(*bend, *tip, *width, detail),
        Shape::Rock { radii, seed } if radii.y > crags::LOWEST && detail != Detail::Far => {
            crags::mesh(*radii, *seed, detail)
        }
        Shape::Rock { radii, seed } => rock(*radii, *seed, detail),
    }
}

fn is_a_bar(size: Vec3) -> bool {
    let middle = size.element_sum() - size.min_element() - size.max_element();
    middle < 0.3 && size.max_element() > middle * 5.0
}

/// A long box without its two ends.
fn bar(size: Vec3) -> MeshData {
    let along = size.max_position();
    let mut mesh = mesh(&Shape::Box(size), Detail::Middle);
    let sides = mesh
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .filter(|[corner, ..]| mesh.vertices[*corner as usize].normal[along] == 0.0);
    mesh.indices = sides.flatten().copied().collect();
    mesh
}

fn widest(profile: &[Vec2]) -> f32 {
    profile.iter().map(|point| point.x).fold(0.0, f32::max)
}

fn bevelled_box(size: Vec3) -> MeshData {
    let bevel = (size.min_element() * 0.18).min(0.035);
    let core = size / 2.0 - bevel;
    // Each corner of the core carries three vertices, one on each of its faces.
    let vertex = |corner: Vec3, face: Vec3| Vertex::new(corner * core + corner * face * bevel, corner * face);
    let mut mesh = MeshData::default();
    let mut add = |mut corners: Vec<Vertex>| {
        let [a, b, c] = [0, 1, 2].map(|index| corners[index].position);
        if (b - a).cross(c - a).dot(a) < 0.0 {
            corners.reverse();
        }
        mesh.fan(corners);
    };
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    for axis in 0..3 {
        let [main, second, third] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
        for sign in [-1.0, 1.0] {
            add(square.map(|(u, v)| vertex(main * sign + second * u + third * v, main)).into());
        }
        for (u, v) in square {
            let [start, end] = [-1.0, 1.0].map(|sign| main * sign + second * u + third * v);
            add(vec![vertex(start, second), vertex(end, second), vertex(end, third), vertex(start, third)]);
        }
    }
    for (x, z) in square {
        for y in [-1.0, 1.0] {
            add(Vec3::AXES.map(|face| vertex(Vec3::new(x, y, z), face)).into());
        }
    }
    mesh
}

/// The two faces of a prism, without its edges.
pub fn faces(outline: &[Vec2], depth: f32) -> MeshData {
    let mut front = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(|point| point.to_array()), &[], &mut front);
    let back = front.iter().rev().map(|corner| corner + outline.len() as u32);
    let face =
        |side: f32| outline.iter().map(move |point| Vertex::new(point.extend(side * depth / 2.0), Vec3::Z * side));
    MeshData { vertices: face(1.0).chain(face(-1.0)).collect(), indices: front.iter().copied().chain(back).collect() }
}

fn prism(outline: &[Vec2], depth: f32) -> MeshData {
    let mut mesh = faces(outline, depth);
    for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let normal = (from - to).perp().normalize_or_zero().extend(0.0);
        let corners = [(from, 0.5), (from, -0.5), (to, -0.5), (to, 0.5)];
        mesh.fan(corners.map(|(point, side)| Vertex::new(point.extend(depth * side), normal)));
    }
    mesh
}

fn flower(radius: f32, petals: u32) -> MeshData {
    let mut mesh = MeshData::default();
    let spread = 130.0 / petals as f32;
    for petal in (0..petals).map(|petal| 360.0 * petal as f32 / petals as f32) {
        let outline = [(0.0, 0.0), (-spread, 0.72), (0.0, 1.0), (spread, 0.72)];
        let corners =
            outline.map(|(aside, out)| Vertex::new((heading(petal + aside) + Vec3::Y * 0.2) * radius * out, Vec3::Y));
        mesh.fan(corners);
        mesh.fan(corners.into_iter().rev());
    }
    mesh
}

fn frond(bend: Vec2, tip: Vec2, width: f32, detail: Detail) -> MeshData {
    // Both faces take the upper one's normal, as if light came through.
    let at = |along: f32, aside: f32| {
        let (point, way) = ((bend * along).lerp(bend.lerp(tip, along), along), bend.lerp(tip - bend, along));
        let normal = (Vec3::new(0.0, way.x.abs(), -way.y).normalize_or_zero() + Vec3::Y).normalize();
        Vertex::new(Vec3::new(aside * width, point.y, point.x), normal)
    };
    let mut mesh = MeshData::default();
    let mut add = |corners: [Vertex; 3]| {
        mesh.fan(corners);
        mesh.fan(corners.into_iter().rev());
    };
    let slenderness = (bend.length() + bend.distance(tip)) / width;
    let pairs = match detail {
        Detail::Far => {
            [0.0, 1.0].into_iter().for_each(|end| add([at(end, 0.0), at(0.45, -0.8), at(0.45, 0.8)]));
            0.0
        }
        Detail::Middle => (slenderness * 0.8).ceil(),
        Detail::Near => (slenderness * 1.7).ceil(),
    };
    for pair in 0..pairs as u32 {
        let along = |leaflets: f32| (pair as f32 + leaflets) / pairs;
        let spread = (PI * (0.08 + 0.86 * along(0.5)).powf(0.8)).sin();
        for side in [-spread, spread] {
            add([at(along(-0.1), 0.0), at(along(1.4), side), at(along(1.5), 0.0)]);
        }
    }
    mesh
}

/// One that `is_a_bead` has only a waist between its poles.
fn sphere(sides: usize, is_a_bead: bool) -> MeshData {
    let rings = if is_a_bead { 2 } else { (sides / 2).max(2) + 1 };
    let profile = (0..=rings).map(|ring| Vec2::from_angle(PI * (ring as f32 / rings as f32 - 0.5)));
    revolve(&profile.map(|point| (point, point)).collect::<Vec<_>>(), sides)
}

/// Turns points, each with its normal, about y.
fn revolve(profile: &[(Vec2, Vec2)], sides: usize) -> MeshData {
    let rings = profile.iter().flat_map(|(point, normal)| {
        (0..=sides).map(move |side| {
            let out = heading(360.0 * (side % sides) as f32 / sides as f32);
            Vertex::new(out * point.x + Vec3::Y * point.y, out * normal.x + Vec3::Y * normal.y)
        })
    });
    MeshData::sheet(sides + 1, rings.collect())
}

/// Gentle bends of the profile are shaded smooth, and sharp ones keep their crease.
fn lathe(profile: &[Vec2], sides: usize) -> MeshData {
    const CREASE: f32 = 0.6;
    let normals: Vec<_> = profile.array_windows().map(|[from, to]| (from - to).perp().normalize_or(Vec2::X)).collect();
    let mut mesh = MeshData::default();
    for (index, normal) in normals.iter().enumerate() {
        let towards = |other: Option<&Vec2>| match other {
            Some(other) if other.dot(*normal) > CREASE => (other + normal).normalize(),
            _ => *normal,
        };
        let (below, above) = (towards(normals.get(index.wrapping_sub(1))), towards(normals.get(index + 1)));
        mesh.append(revolve(&[(profile[index], below), (profile[index + 1], above)], sides));
    }
    mesh
}

/// A lathe that has an edge under each of some seams, the first of which lies along x.
pub fn staved(profile: &[Vec2], seams: usize, detail: Detail) -> MeshData {
    let sides = detail.sides(widest(profile)).next_multiple_of(seams);
    lathe(profile, sides).transformed(Affine3A::from_rotation_y(PI / 2.0))
}

fn tier(profile: &[Vec2], detail: Detail) -> MeshData {
    let radius = widest(profile);
    let (sides, profile) = match (detail, profile) {
        (Detail::Far, [_, skirt, .., tip]) => (6, vec![*skirt, *tip]),
        (Detail::Near, _) => (22, profile.to_vec()),
        _ => (12, profile.to_vec()),
    };
    lathe(&profile, sides).painted(|vertex| {
        let (out, reach) = vertex.position.with_y(0.0).normalize_and_length();
        let scallop = (level::facing_of(out).to_radians() * sides as f32 / 2.0).cos() * (reach / radius).powi(2);
        let position = vertex.position + (out * 0.07 - Vec3::Y * 0.06) * radius * scallop;
        Vertex { position, normal: (vertex.normal + out * scallop * 0.2).normalize(), ..vertex }
    })
}

/// An end whose radius is under `least_end` is open.
pub fn tube(joints: &[Vec4], sides: usize, least_end: f32) -> MeshData {
    let mut frame = Quat::IDENTITY;
    let mut vertices = Vec::new();
    for (index, joint) in joints.iter().enumerate() {
        let last = joints.len() - 1;
        let along = (joints[(index + 1).min(last)] - joints[index.saturating_sub(1)]).xyz().normalize_or(Vec3::Y);
        // Turning the last ring's frame by the least keeps the tube from twisting.
        frame = (Quat::from_rotation_arc(frame * Vec3::Y, along) * frame).normalize();
        let around = (0..=sides).map(|side| frame * heading(360.0 * (side % sides) as f32 / sides as f32));
        let cap = |outwards: Vec3| vec![Vertex::new(joint.xyz() + outwards * joint.w * 0.3, outwards); sides + 1];
        vertices.extend(if index == 0 && joint.w >= least_end { cap(-along) } else { Vec::new() });
        vertices.extend(around.map(|out| Vertex::new(joint.xyz() + out * joint.w, out)));
        vertices.extend(if index == last && joint.w >= least_end { cap(along) } else { Vec::new() });
    }
    MeshData::sheet(sides + 1, vertices)
}

fn lumps(balls: &[Vec4], detail: Detail) -> MeshData {
    let largest = balls.iter().map(|ball| ball.w).fold(0.0, f32::max);
    let min = balls.iter().map(|ball| ball.xyz() - ball.w).fold(Vec3::MAX, Vec3::min) - largest * 0.2;
    let max = balls.iter().map(|ball| ball.xyz() + ball.w).fold(Vec3::MIN, Vec3::max) + largest * 0.2;
    let (cell, bumps) = match detail {
        Detail::Far => (largest * 0.85, 0.0),
        Detail::Middle => (largest * 0.48, 0.03),
        Detail::Near => (largest * 0.19, 0.07),
    };
    let field = |point: Vec3| {
        let distances = balls.iter().map(|ball| point.distance(ball.xyz()) - ball.w);
        let merged = distances.reduce(|a, b| field::smooth_min(a, b, largest * 0.14)).unwrap_or(f32::MAX);
        merged + noise::solid(point * 2.4 / largest) * largest * bumps
    };
    crate::slices::finish(field::surface(field, (min, max), cell))
}

fn rock(radii: Vec3, seed: i32, detail: Detail) -> MeshData {
    const NUDGE: f32 = 0.03;
    let carved = sphere(detail.sides(radii.max_element()).max(5), false).painted(|vertex| {
        let (across, up) = vertex.normal.any_orthonormal_pair();
        let slope = |way: Vec3| {
            carve((vertex.normal + way * NUDGE).normalize(), seed)
                - carve((vertex.normal - way * NUDGE).normalize(), seed)
        };
        let normal = slope(across).cross(slope(up)).normalize_or(vertex.normal);
        Vertex::new(carve(vertex.normal, seed), normal * normal.dot(vertex.normal).signum())
    });
    carved.transformed(Affine3A::from_scale(radii))
}
