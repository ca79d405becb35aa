//! Far trees, as flat cut-outs that the shader turns to the camera. One mesh holds hundreds.
//!
//! Each vertex lies on its tree's axis. `extra.x` is how far to the right it belongs, its normal is as the camera sees
//! it, and its fourth colour is the distance at which the real tree ends.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::Placement;

use crate::{MeshData, Vertex, props::PropMeshes};

/// Metres. What is lower is a bush, and is not missed.
const LOWEST_TREE: f32 = 2.5;
/// The shares of a crown's height at which its outline is measured, and of the slice that each measure takes in.
const RUNGS: [f32; 5] = [0.0, 0.2, 0.52, 0.84, 1.0];
const SLICE: f32 = 0.06;

#[derive(Debug, Clone)]
pub struct Cutout(MeshData);

impl Cutout {
    /// `None` for a prop that is no tree.
    pub fn of(prop: &PropMeshes) -> Option<Self> {
        let (crown, (min, max)) = (&prop.foliage.vertices, prop.foliage.bounds());
        if max.y < LOWEST_TREE {
            return None;
        }
        let leafiness = crown.iter().map(|vertex| vertex.extra.y).fold(0.0, f32::max);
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
        if let Some(bark) = mean_colour(prop.opaque.vertices.iter()) {
            let corners = [(-1.0, -0.5), (1.0, -0.5), (0.0, min.y.midpoint(max.y))];
            mesh.fan(corners.map(|(side, height)| Vertex {
                extra: Vec2::X * side * max.y * 0.055,
                ..Vertex::new(Vec3::Y * height, Vec3::NEG_Y).coloured(bark)
            }));
        }
        Some(Self(mesh))
    }

    /// A copy that takes over from the real tree at `handover` metres.
    pub fn planted(&self, placed: &Placement, handover: f32) -> MeshData {
        self.0.clone().painted(|vertex| Vertex {
            position: placed.at + vertex.position * placed.scale.y,
            extra: vertex.extra * Vec2::new(placed.scale.x, 1.0),
            colour: vertex.colour.with_w(handover),
            ..vertex
        })
    }
}

fn mean_colour<'a>(vertices: impl Iterator<Item = &'a Vertex>) -> Option<Vec3> {
    crate::Blend::mean(vertices.map(|vertex| (vertex.colour.truncate(), 1.0)))
}
