//! Takes out of a coat the vertices that would not be missed. A software driver shades 16 pixels for each triangle that it
//! draws, however small that is.

use glam::{IVec3, Vec3};
use level::noise;
use optimesh::simplifier::{
    Attributes, SIMPLIFY_ERROR_ABSOLUTE, SIMPLIFY_VERTEX_LOCK, SimplifyTarget, VertexData, simplify_with_attributes,
};

use super::Skin;
use crate::MeshData;

/// How much each matters beside the shape: the distances to the two kinds of patch, being tail, and the bones.
const WEIGHTS: [f32; 6] = [1.5, 1.5, 0.03, 0.035, 0.035, 0.035];
/// Metres. Further than this from a patch's edge, the distance to it no longer matters.
const NEAR_AN_EDGE: f32 = 0.03;

impl Skin {
    /// Its shape changes by about `leeway` metres. Whiskers, hides and what is worn stay as they are.
    #[must_use]
    pub fn thinned(self, leeway: f32) -> Self {
        let Self { mesh: MeshData { vertices, indices }, joints, weights } = self;
        // A random point for each bone, so that a change of bones is a change of three numbers.
        let point_of = |bone: u16| Vec3::from([0, 1, 2].map(|axis| noise::hash(IVec3::new(bone.into(), axis, 0))));
        let traits = vertices.iter().zip(joints.iter().zip(&weights)).flat_map(|(vertex, (joints, weights))| {
            let bones: Vec3 = joints.iter().zip(weights).map(|(bone, weight)| point_of(*bone) * weight).sum();
            let [pale, bare] = [vertex.colour.x, vertex.colour.y].map(|it| it.clamp(-NEAR_AN_EDGE, NEAR_AN_EDGE));
            [pale, bare, vertex.colour.z, bones.x, bones.y, bones.z]
        });
        let positions: Vec<_> = vertices.iter().flat_map(|vertex| vertex.position.to_array()).collect();
        let locks: Vec<_> =
            vertices.iter().map(|vertex| u8::from(vertex.colour.w > 0.0) * SIMPLIFY_VERTEX_LOCK).collect();
        let mut kept = vec![0; indices.len()];
        let (count, _) = simplify_with_attributes(
            &mut kept,
            &indices,
            &VertexData { positions: &positions, count: vertices.len(), stride: size_of::<[f32; 3]>() },
            &Attributes {
                data: &traits.collect::<Vec<_>>(),
                stride: size_of_val(&WEIGHTS),
                weights: &WEIGHTS,
                count: WEIGHTS.len(),
            },
            Some(&locks),
            &SimplifyTarget { target_index_count: 0, target_error: leeway, options: SIMPLIFY_ERROR_ABSOLUTE },
        );
        kept.truncate(count);
        // Only the vertices that are indexed are shaded.
        Self { mesh: MeshData { vertices, indices: kept }, joints, weights }
    }
}
