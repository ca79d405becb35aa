//! The leaves that stand out of a tree's crown, and the twigs that are left of it in winter.

use glam::{IVec3, Vec2, Vec3, Vec4Swizzles};
use level::{
    heading, noise,
    props::{Prop, Shape, sphere_points},
};

use crate::{Detail, MeshData, Vertex};

/// Each takes the crown's normal, and a tint in `colour.x`. They face outwards only, so that a camera inside the crown
/// does not see them hang in the air.
pub fn leaves(crown: &MeshData, detail: Detail) -> MeshData {
    let (share_of_vertices, longest) = match detail {
        Detail::Far => return MeshData::default(),
        Detail::Middle => (0.3, 0.11),
        Detail::Near => (0.85, 0.065),
    };
    let (min, max) = crown.bounds();
    let length = ((max - min).max_element() * longest).clamp(0.1, longest * 5.0);
    let mut mesh = MeshData::default();
    for (stalk, index) in crown.vertices.iter().zip(0..) {
        let roll = |which| noise::hash(IVec3::new(index, which, 5));
        if roll(0) > share_of_vertices {
            continue;
        }
        let stray = Vec3::new(roll(1), roll(2) - 0.3, roll(3)) - 0.5;
        let along = (stalk.normal * 0.6 + stray.reject_from(stalk.normal).normalize_or_zero()).normalize() * length;
        let across = along.cross(stalk.normal).normalize_or_zero() * length * 0.3;
        let tint = Vec3::splat(roll(4) * 0.5 - 0.14).extend(0.0);
        let outline: &[Vec3] = match detail {
            Detail::Near => &[Vec3::ZERO, along * 0.5 + across, along, along * 0.5 - across],
            _ => &[across * 1.2, along, across * -1.2],
        };
        mesh.fan(outline.iter().map(|offset| Vertex { position: stalk.position + offset, colour: tint, ..*stalk }));
    }
    mesh
}

/// For each ball of the crown, a bough from the nearest limb below it, and twigs from that to the ball's outside.
pub fn twigs(tree: &Prop, detail: Detail) -> MeshData {
    let (mut joints, mut balls) = (Vec::new(), Vec::new());
    for part in tree.parts.iter().filter(|part| !part.hidden) {
        let (points, into) = match &part.shape {
            Shape::Limb(points) if !part.foliage => (points, &mut joints),
            Shape::Lumps(points) if part.foliage => (points, &mut balls),
            _ => continue,
        };
        into.extend(
            part.copies().flat_map(|copy| points.iter().map(move |it| copy.transform_point3(it.xyz()).extend(it.w))),
        );
    }
    let bark = tree.parts[0].top.unwrap_or(tree.parts[0].colour).0 * 0.8;
    let (count, forks, stoutness) = match detail {
        Detail::Far => (4, 0, 1.7),
        Detail::Middle => (8, 1, 1.25),
        Detail::Near => (12, 3, 1.0),
    };
    let mut mesh = MeshData::default();
    for (ball, index) in balls.iter().zip(0..) {
        let cost = |joint: &&glam::Vec4| joint.xyz().distance(ball.xyz() - Vec3::Y * ball.w) - joint.w * 6.0;
        let Some(root) = joints.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|it| it.xyz()) else { break };
        let (tip, girth) = (ball.xyz() + (ball.xyz() - root).normalize_or(Vec3::Y) * ball.w, ball.w * 0.03 * stoutness);
        add_twig(&mut mesh, root, tip, girth * 2.6, bark);
        for (way, twig) in sphere_points(count * 4 / 3).take(count as usize).zip(0..) {
            let roll = |which| noise::hash(IVec3::new(index, twig, which));
            let from = root.lerp(tip, 0.25 + 0.3 * roll(0) + 0.15 * way.y);
            let to = ball.xyz() + level::turned(index as f32 * 70.0) * way * ball.w * (0.8 + 0.3 * roll(1));
            add_twig(&mut mesh, from, to, girth, bark);
            for fork in 0..forks {
                let start = from.lerp(to, 0.35 + 0.15 * fork as f32);
                let aside = heading(roll(2 + fork) * 360.0) + Vec3::Y * 0.6;
                add_twig(&mut mesh, start, start.lerp(to, 0.7) + aside * ball.w * 0.25, girth * 0.55, bark * 1.1);
            }
        }
    }
    mesh
}

fn add_twig(mesh: &mut MeshData, from: Vec3, to: Vec3, radius: f32, colour: Vec3) {
    let along = (to - from).normalize_or(Vec3::Y);
    let side = along.any_orthonormal_vector();
    let base = [0.0, 120.0, 240.0].map(|degrees: f32| {
        let out = glam::Quat::from_axis_angle(along, degrees.to_radians()) * side;
        Vertex::new(from + out * radius, out).coloured(colour)
    });
    mesh.spike(&base, Vertex { extra: Vec2::X * 0.05, ..Vertex::new(to, side).coloured(colour * 1.2) });
}
