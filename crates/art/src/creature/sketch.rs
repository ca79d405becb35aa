//! A body in a few hundred triangles, for a crowd that is seen from afar. Its limbs are not melted together.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec3, Vec4, Vec4Swizzles};

use super::{Body, body::Role};
use crate::{MeshData, Vertex};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sketch {
    /// Round enough to carry an outline.
    Rounded,
    /// For a creature some twenty pixels tall.
    Angular,
    /// For one of a few pixels: a trunk, a head and a tail.
    Speck,
}

impl Sketch {
    pub const ALL: [Self; 3] = [Self::Rounded, Self::Angular, Self::Speck];

    pub(super) fn mesh(self, body: &Body) -> MeshData {
        let mut mesh = MeshData::default();
        for chain in &body.chains {
            // The sides of each ring, the rings that round off each end, and every how many joints there is one.
            let (sides, cap, stride) = match (chain.role, self) {
                (Role::Spine, Self::Rounded) => (8, 2, 1),
                (Role::Spine, Self::Angular) => (5, 1, 2),
                (Role::Spine, Self::Speck) => (3, 1, 2),
                (Role::Tail, Self::Speck) => (3, 0, 9),
                (_, Self::Speck) => continue,
                (Role::Neck, Self::Rounded) => (6, 0, 1),
                (Role::Neck, Self::Angular) => continue,
                (Role::Tail, Self::Rounded) => (5, 1, 1),
                (Role::Tail, Self::Angular) => (3, 0, 3),
                (_, Self::Rounded) => (5, 1, 1),
                (_, Self::Angular) => (3, 0, 3),
            };
            let last = chain.joints.len() - 1;
            let joints = (0..last).step_by(stride).chain([last]).map(|joint| chain.joints[joint]);
            // Few sides make a limb look thinner, and so does the lack of its fillets.
            let swell = if sides > 3 { 1.1 } else { 1.45 };
            let joints: Vec<_> = joints.map(|joint| joint.with_w(joint.w * swell)).collect();
            mesh.append(spindle(&joints, sides, cap));
        }
        let skull = body.lumps.iter().max_by(|a, b| a.radii.length().total_cmp(&b.radii.length()));
        if let Some(skull) = skull {
            let (sides, cap) = match self {
                Self::Rounded => (10, 4),
                Self::Angular => (6, 2),
                Self::Speck => (4, 1),
            };
            let ball = spindle(&[Vec4::W], sides, cap);
            // Widened, to stand for the cheeks too.
            let radii = skull.radii * Vec3::new(1.12, 1.04, 1.08) * if sides > 4 { 1.0 } else { 1.3 };
            mesh.append(ball.transformed(Affine3A::from_scale_rotation_translation(radii, Quat::IDENTITY, skull.at)));
        }
        mesh
    }
}

/// A tube through joints that do not run along x, with `cap` rings rounding off each end.
fn spindle(joints: &[Vec4], sides: usize, cap: usize) -> MeshData {
    let last = joints.len() - 1;
    let latitude = |ring: usize| FRAC_PI_2 * ring as f32 / cap as f32;
    let before = (1..=cap).rev().map(|ring| (0, -latitude(ring)));
    let rings = before.chain((0..=last).map(|joint| (joint, 0.0))).chain((1..=cap).map(|ring| (last, latitude(ring))));
    let vertices = rings.flat_map(|(joint, latitude)| {
        let axis = (joints[last.min(joint + 1)] - joints[joint.saturating_sub(1)]).xyz().normalize_or(Vec3::Z);
        let across = Vec3::X.reject_from_normalized(axis).normalize();
        (0..=sides).map(move |side| {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            let normal = (across * sin - axis.cross(across) * cos) * latitude.cos() + axis * latitude.sin();
            Vertex::new(joints[joint].xyz() + normal * joints[joint].w, normal)
        })
    });
    let mut mesh = MeshData::sheet(sides + 1, vertices.collect());
    // Half of the triangles at a pole have no area.
    let has_area = |corners: &&[u32; 3]| {
        let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
        (b - a).cross(c - a).length() > 1e-6
    };
    mesh.indices = mesh.indices.as_chunks().0.iter().filter(has_area).flatten().copied().collect();
    mesh
}
