//! The far cats of a crowd, all in one mesh a frame. A software driver pays dearly for each instance that it draws.

use art::{MeshData, Vertex};
use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use level::{noise, wardrobe::Coat};

use crate::{
    materials::Finish,
    meshes::{SceneBuilder, blank, to_mesh},
};

#[derive(Component)]
pub(super) struct DistantCats(MeshData);

pub(super) fn spawn(builder: &mut SceneBuilder) {
    builder.mesh(blank(), Finish::Plain).insert((DistantCats(blank()), NoFrustumCulling));
}

/// The colour of each vertex of a skin: a rough likeness of what the fur's shader paints.
pub(super) fn paint(at_rest: &MeshData, coat: &Coat) -> Vec<Vec4> {
    let fur = coat.stripes.map_or(coat.fur.0, |stripes| coat.fur.0.lerp(stripes.0, 0.3));
    let colour = |vertex: &Vertex| {
        let (is_pale, on_tail) = (vertex.colour.x < 0.0, vertex.colour.z > 0.5);
        let is_point = on_tail || !(0.1..0.48).contains(&vertex.position.y);
        let blotch = (noise::hash((vertex.position / 0.11).floor().as_ivec3()) * 4.0) as usize;
        let patch = coat.patches.and_then(|patches| patches.get(blotch).copied());
        coat.pale.filter(|_| is_pale).or(coat.points.filter(|_| is_point)).or(patch).map_or(fur, |colour| colour.0)
    };
    at_rest.vertices.iter().map(|vertex| colour(vertex).extend(0.0)).collect()
}

impl DistantCats {
    pub fn add(&mut self, posed: &MeshData, colours: &[Vec4], placed: &Transform) {
        let (first, affine) = (self.0.vertices.len() as u32, placed.compute_affine());
        self.0.indices.extend(posed.indices.iter().map(|index| first + index));
        self.0.vertices.extend(posed.vertices.iter().zip(colours).map(|(vertex, colour)| Vertex {
            colour: *colour,
            ..Vertex::new(affine.transform_point3(vertex.position), placed.rotation * vertex.normal)
        }));
    }
}

pub(super) fn flush(cats: Single<(&mut DistantCats, &Mesh3d)>, mut meshes: ResMut<Assets<Mesh>>) {
    let (mut cats, mesh) = cats.into_inner();
    if let Some(mut mesh) = meshes.get_mut(&mesh.0) {
        *mesh = to_mesh(std::mem::replace(&mut cats.0, blank()));
    }
}
