//! Far trees, as flat cut-outs that the shader turns to the camera. One mesh holds hundreds.
//!
//! Each vertex lies on its tree's axis. `extra.x` is how far to the right it belongs, its normal is as the camera sees
//! it, and its fourth colour is the distance at which the real tree ends.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Placement, props::Prop};

use crate::{Detail, MeshData, Vertex, props};

/// Metres. What is lower is a bush, and is not missed.
const LOWEST_TREE: f32 = 2.5;
/// The shares of a crown's height at which its outline is measured, and of the slice that each measure takes in.
const RUNGS: [f32; 5] = [0.0, 0.2, 0.52, 0.84, 1.0];
const SLICE: f32 = 0.06;
/// Where each branch of a bare tree forks, and how far out and up it reaches, as shares of the crown.
const BRANCHES: [[f32; 3]; 8] = [
    [-0.05, -0.95, 0.4],
    [0.0, 0.95, 0.35],
    [0.05, -0.75, 0.7],
    [0.12, 0.8, 0.68],
    [0.25, -0.45, 0.92],
    [0.3, 0.5, 0.88],
    [0.5, -0.22, 0.85],
    [0.55, 0.2, 0.95],
];

pub fn is_tree(prop: &Prop) -> bool {
    prop.size().y >= LOWEST_TREE && prop.parts.iter().any(|part| part.foliage && !part.hidden)
}

#[derive(Debug, Clone)]
pub struct Cutout(MeshData);

impl Cutout {
    pub fn of(tree: &Prop, is_winter: bool) -> Self {
        let prop = props::build(tree, Detail::Middle);
        let (crown, (min, max)) = (&prop.foliage.vertices, prop.foliage.bounds());
        let bark = mean_colour(prop.opaque.vertices.iter());
        if let Some(bark) = bark.filter(|_| is_winter && props::sheds(tree)) {
            return Self::bare(min, max, bark);
        }
        let leafiness = crown.iter().map(props::leafiness_of).fold(0.0, f32::max);
        let rungs = RUNGS.into_iter().flat_map(|share| {
            let height = min.y + (max.y - min.y) * share;
            let slice = crown.iter().filter(|vertex| (vertex.position.y - height).abs() < (max.y - min.y) * SLICE);
            let radius = slice.clone().map(|vertex| vertex.position.xz().length()).fold(0.0, f32::max) * 0.85;
            let colour = mean_colour(slice).or(mean_colour(crown.iter())).unwrap_or_default();
            [-1.0, 1.0].map(|side| Vertex {
                extra: Vec2::new(side * radius, leafiness),
                ..Vertex::new(Vec3::Y * height, Vec3::new(side * 0.6, share * 1.6 - 0.5, 0.6).normalize())
                    .coloured(colour)
            })
        });
        let mut mesh = MeshData::sheet(2, rungs.collect());
        if let Some(bark) = bark {
            let corners = [(-1.0, -0.5), (1.0, -0.5), (0.0, min.y.midpoint(max.y))];
            mesh.fan(corners.map(|(side, height)| Vertex {
                extra: Vec2::X * side * max.y * 0.055,
                ..Vertex::new(Vec3::Y * height, Vec3::NEG_Y).coloured(bark)
            }));
        }
        Self(mesh)
    }

    /// A trunk, and branches that fan out to fill the box of the crown.
    fn bare(min: Vec3, max: Vec3, bark: Vec3) -> Self {
        let (girth, radius) = (max.y * 0.04, (max - min).x / 2.0);
        let at_share = |share: f32| min.y + (max.y - min.y) * share;
        let branches = BRANCHES.map(|[fork, out, up]| (at_share(fork), Vec2::new(out * radius, at_share(up)), 0.55));
        let mut mesh = MeshData::default();
        for (fork, tip, stoutness) in branches.into_iter().chain([(-0.5, Vec2::Y * max.y, 1.0)]) {
            let root = (tip - Vec2::Y * fork).normalize().perp() * girth * stoutness;
            mesh.fan([Vec2::Y * fork + root, Vec2::Y * fork - root, tip].map(|corner| Vertex {
                extra: Vec2::X * corner.x,
                ..Vertex::new(Vec3::Y * corner.y, Vec3::Z).coloured(bark)
            }));
        }
        Self(mesh)
    }

    /// Adds a copy to a mesh, which takes over from the real tree at `handover` metres.
    pub fn plant(&self, mesh: &mut MeshData, placed: &Placement, handover: f32) {
        let first = mesh.vertices.len() as u32;
        mesh.indices.extend(self.0.indices.iter().map(|index| index + first));
        mesh.vertices.extend(self.0.vertices.iter().map(|vertex| Vertex {
            position: placed.at + vertex.position * placed.scale.y,
            extra: vertex.extra * Vec2::new(placed.scale.x, 1.0),
            colour: vertex.colour.with_w(handover),
            ..*vertex
        }));
    }
}

fn mean_colour<'a>(vertices: impl Iterator<Item = &'a Vertex>) -> Option<Vec3> {
    crate::Blend::mean(vertices.map(|vertex| (vertex.colour.truncate(), 1.0)))
}
