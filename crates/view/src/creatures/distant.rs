//! The far cats of a crowd, all in one mesh a frame. A software driver pays dearly for each instance that it draws.

use art::{MeshData, Vertex};
use bevy::{camera::visibility::NoFrustumCulling, prelude::*};
use level::{
    design::{Design, Part},
    noise,
};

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
pub(super) fn paint(at_rest: &MeshData, design: &Design) -> Vec<Vec4> {
    let shown = |part: Part| design.shows(part).then(|| design[part].colour().0);
    let fur = design[Part::Fur].colour().0;
    let fur = shown(Part::Markings).map_or(fur, |markings| fur.lerp(markings, 0.3));
    let colour = |vertex: &Vertex| {
        let (is_pale, on_tail) = (vertex.colour.x < 0.0, vertex.colour.z > 0.5);
        let is_point = on_tail || !(0.1..0.48).contains(&vertex.position.y);
        let blotch = (noise::hash((vertex.position / 0.11).floor().as_ivec3()) * 4.0) as usize;
        let patch = [Part::Patch, Part::SecondPatch].get(blotch).and_then(|part| shown(*part));
        shown(Part::White).filter(|_| is_pale).or(shown(Part::Point).filter(|_| is_point)).or(patch).unwrap_or(fur)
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
