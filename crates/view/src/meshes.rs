//! From the art's plain arrays to entities that are drawn.

use std::collections::BTreeMap;

use art::{Detail, MeshData};
use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    light::NotShadowCaster,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};
use rayon::prelude::*;

use crate::{
    game::{InScene, Scene},
    materials::{Finish, Finishes},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PropMeshes>();
}

pub(crate) fn to_mesh(data: MeshData) -> Mesh {
    fn column<T>(data: &MeshData, field: impl Fn(&art::Vertex) -> T) -> Vec<T> {
        data.vertices.iter().map(field).collect()
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, column(&data, |vertex| vertex.position))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, column(&data, |vertex| vertex.normal))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, column(&data, |vertex| vertex.extra))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, column(&data, |vertex| vertex.colour))
        .with_inserted_indices(Indices::U32(data.indices))
}

/// A mesh may not be empty, so one that is filled afresh each frame always holds one triangle of no size.
pub(crate) fn blank() -> MeshData {
    MeshData { vertices: vec![art::Vertex::new(Vec3::ZERO, Vec3::Y)], indices: vec![0; 3] }
}

/// The meshes of each prop that has been needed so far, at each detail.
#[derive(Resource, Default)]
pub(crate) struct PropMeshes(BTreeMap<(String, Detail), Built>);

#[derive(Clone)]
struct Built {
    layers: Vec<(Finish, Handle<Mesh>)>,
    /// Its longest side.
    span: f32,
}

/// Spawns meshes and props into the scene.
#[derive(SystemParam)]
pub(crate) struct Builder<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub scene: Res<'w, Scene>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    finishes: Res<'w, Finishes>,
    props: ResMut<'w, PropMeshes>,
}

impl Builder<'_, '_> {
    /// An entity that only holds others.
    pub fn group(&mut self, transform: Transform) -> Entity {
        self.commands.spawn((InScene, transform, Visibility::default())).id()
    }

    pub fn mesh(&mut self, data: MeshData, finish: Finish) -> EntityCommands<'_> {
        if data.is_empty() {
            return self.commands.spawn((InScene, Transform::IDENTITY, Visibility::default()));
        }
        let mesh = self.meshes.add(to_mesh(data));
        self.instance(mesh, finish)
    }

    fn instance(&mut self, mesh: Handle<Mesh>, finish: Finish) -> EntityCommands<'_> {
        let mut entity = self.commands.spawn((InScene, Mesh3d(mesh), self.finishes.get(finish)));
        entity.insert_if(NotShadowCaster, || !finish.casts_shadows());
        entity
    }

    /// The details that the preset uses, finest first, each with its reach in metres for a metre of size.
    fn details(&self) -> Vec<(Detail, f32)> {
        let quality = self.scene.preset.quality();
        let all = [
            (Detail::Near, quality.near_reach),
            (Detail::Middle, quality.middle_reach),
            (Detail::Far, quality.far_reach),
        ];
        all.into_iter().filter(|(_, reach)| *reach > 0.0).collect()
    }

    /// Meshes those of the props that are new, on all cores.
    pub fn prepare<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let details = self.details();
        let wanted =
            names.into_iter().flat_map(|name| details.iter().map(move |(detail, _)| (name.to_owned(), *detail)));
        let missing: std::collections::BTreeSet<_> = wanted.filter(|key| !self.props.0.contains_key(key)).collect();
        let build = |key: (String, Detail)| (art::props::build(&level::props::all()[&key.0], key.1), key);
        for (built, key) in missing.into_par_iter().map(build).collect::<Vec<_>>() {
            let span = built.span();
            let layers =
                [(Finish::Plain, built.opaque), (Finish::Foliage, built.foliage), (Finish::Sheer, built.sheer)];
            let layers = layers.into_iter().filter(|(_, mesh)| !mesh.is_empty());
            let layers = layers.map(|(finish, mesh)| (finish, self.meshes.add(to_mesh(mesh)))).collect();
            self.props.0.insert(key, Built { layers, span });
        }
    }

    /// The distance up to which a prepared prop is drawn at each detail, finest first. Beyond the last it would be a speck.
    pub fn reaches(&self, name: &str, scale: f32) -> Vec<(Detail, f32)> {
        /// Small things keep their detail as if they were this large, or they would be coarse at the cat's feet.
        const SMALLEST: f32 = 1.2;
        /// What is larger than this is a landmark, and is seen from anywhere.
        const LANDMARK: f32 = 10.0;
        // Walls hide most of an indoor level, which leaves more to spend on the rest.
        let allowance = if self.scene.level.indoors { 2.5 } else { 1.0 };
        let reach = |(detail, per_metre): (Detail, f32)| {
            let size = self.props.0[&(name.to_owned(), detail)].span * scale;
            let furthest = if size > LANDMARK { f32::MAX } else { self.scene.preset.quality().furthest };
            (
                detail,
                furthest.min(allowance * per_metre * if detail == Detail::Far { size } else { size.max(SMALLEST) }),
            )
        };
        self.details().into_iter().map(reach).collect()
    }

    /// Makes a prepared prop's meshes the children of `group`.
    pub fn dress(&mut self, group: Entity, name: &str, detail: Detail) {
        for (finish, mesh) in self.props.0[&(name.to_owned(), detail)].layers.clone() {
            self.instance(mesh, finish).insert(ChildOf(group));
        }
    }

    /// A prop at its finest at any distance, for things that matter to play.
    pub fn fine_prop(&mut self, name: &str, transform: Transform) -> Entity {
        self.prepare([name]);
        let group = self.group(transform);
        self.dress(group, name, self.details()[0].0);
        group
    }
}
