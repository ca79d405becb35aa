//! From the art's plain arrays to entities that are drawn.

use std::collections::BTreeMap;

use art::{Detail, MeshData, props::Paintwork, slabs::SlabMeshes};
use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::VisibilityRange,
    ecs::system::SystemParam,
    light::NotShadowCaster,
    mesh::{Indices, MeshTag, PrimitiveTopology},
    prelude::*,
};
use game::Game;
use level::props::Prop;
use rayon::prelude::*;

use crate::{
    Show,
    camera::{Slight, mirrored_layers},
    environment::is_living,
    materials::{Finish, Finishes, Role},
    mesh_budget::MeshBudget,
    scene::{self, BuiltScene, InScene, Preparer},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PropMeshes>().add_systems(Update, scene::forget_on_reload::<PropMeshes>.in_set(Show::Clear));
    app.add_systems(Update, prepare_props.in_set(Show::Prepare));
}

/// The renderer takes its data, so it can later be replaced but not read.
pub(crate) fn to_mesh(data: MeshData) -> Mesh {
    fn column<T>(data: &MeshData, field: impl Fn(&art::Vertex) -> T) -> Vec<T> {
        data.vertices.iter().map(field).collect()
    }
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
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

/// The meshes of each prop that this level has needed so far.
#[derive(Resource, Default)]
pub(crate) struct PropMeshes {
    level_file: String,
    layers: BTreeMap<(usize, Variant), Vec<Layer>>,
}

impl PropMeshes {
    fn layers_of(&mut self, prop: &'static Prop, variant: Variant) -> &mut [Layer] {
        self.layers.entry(key(prop, variant)).or_insert_with(|| layers_of(prop, variant))
    }
}

/// Which of a prop's meshes is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Variant {
    pub detail: Detail,
    /// It is a tree in winter.
    pub is_bare: bool,
}

impl From<Detail> for Variant {
    fn from(detail: Detail) -> Self {
        Self { detail, is_bare: false }
    }
}

/// A level's own prop may have the name of another, but never its address.
fn key(prop: &'static Prop, variant: Variant) -> (usize, Variant) {
    (std::ptr::from_ref(prop).addr(), variant)
}

/// Metres from the player within which props are meshed as a level loads. The others wait until they are seen.
const PREPARED_REACH: f32 = 60.0;
/// Triangles. A thing that has more is worth a second mesh, for when it is far off.
const COSTLY: usize = 300;

fn layers_of(prop: &Prop, Variant { detail, is_bare }: Variant) -> Vec<Layer> {
    let built = art::props::build_with(prop, detail, Paintwork { is_bare, ..default() });
    let layers = [(Finish::Plain, built.opaque), (Finish::Foliage, built.foliage), (Finish::Sheer, built.sheer)];
    let layers = layers.into_iter().filter(|(_, mesh)| !mesh.is_empty());
    layers.map(|(finish, data)| Layer { finish, triangles: data.indices.len() / 3, data, asset: None }).collect()
}

/// Lets go of another level's props, and meshes the nearest of this one's on all cores. The finest detail always waits.
fn prepare_props(mut preparer: Preparer, game: Res<Game>, mut props: ResMut<PropMeshes>) {
    let (level, player) = (&preparer.scene.level, game.now().player().at);
    if props.level_file != level.file {
        *props = PropMeshes { level_file: level.file.clone(), ..default() };
    }
    let near = level.props.iter().filter(|placed| placed.at.distance(player) < PREPARED_REACH).map(|it| it.prop);
    let wanted = near.flat_map(|prop| [Detail::Middle, Detail::Far].map(|detail| (key(prop, detail.into()), prop)));
    let missing: BTreeMap<_, _> = wanted.filter(|(key, _)| !props.layers.contains_key(key)).collect();
    preparer.start(
        || missing.into_par_iter().map(|(key, prop)| (key, layers_of(prop, key.1))).collect::<Vec<_>>(),
        |world, built| world.resource_mut::<PropMeshes>().layers.extend(built),
    );
}

/// It becomes an asset only when it is first shown.
struct Layer {
    finish: Finish,
    triangles: usize,
    data: MeshData,
    asset: Option<Handle<Mesh>>,
}

impl Layer {
    fn handle(&mut self, meshes: &mut Assets<Mesh>, budget: &mut MeshBudget) -> Handle<Mesh> {
        budget.spend_on(&self.data);
        self.asset.get_or_insert_with(|| meshes.add(to_mesh(std::mem::take(&mut self.data)))).clone()
    }
}

/// Spawns meshes and props into the scene.
#[derive(SystemParam)]
pub(crate) struct SceneBuilder<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub scene: Res<'w, BuiltScene>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub budget: ResMut<'w, MeshBudget>,
    finishes: Res<'w, Finishes>,
    props: ResMut<'w, PropMeshes>,
}

impl SceneBuilder<'_, '_> {
    /// An entity that only holds others.
    pub fn group(&mut self, transform: Transform) -> Entity {
        self.commands.spawn((InScene, transform, Visibility::default())).id()
    }

    pub fn mesh(&mut self, data: MeshData, finish: Finish) -> EntityCommands<'_> {
        if data.is_empty() {
            return self.commands.spawn((InScene, Transform::IDENTITY, Visibility::default()));
        }
        self.budget.spend_on(&data);
        let mesh = self.meshes.add(to_mesh(data));
        self.instance(mesh, finish)
    }

    fn instance(&mut self, mesh: Handle<Mesh>, finish: Finish) -> EntityCommands<'_> {
        let mut entity = self.commands.spawn((InScene, Mesh3d(mesh), self.finishes.get(finish)));
        entity.insert_if(NotShadowCaster, || !finish.casts_shadows());
        entity.insert_if(mirrored_layers(), || finish.is_mirrored() && self.scene.quality().mirrors);
        entity
    }

    /// Makes the meshes of some slabs, all of one material, the children of `group`.
    pub fn lay(&mut self, group: Entity, slabs: SlabMeshes, material: level::Material, with: impl Bundle + Clone) {
        if !slabs.patterned.is_empty() {
            let masonry = self.finishes.masonry(material);
            self.mesh(slabs.patterned, Finish::Masonry).insert((masonry, ChildOf(group), with.clone()));
        }
        if !slabs.painted.is_empty() {
            let finish = if art::masonry::is_see_through(material) { Finish::Sheer } else { Finish::Plain };
            self.mesh(slabs.painted, finish).insert((ChildOf(group), with));
        }
    }

    /// Makes a prop's meshes the children of `group`.
    pub fn dress(
        &mut self,
        group: Entity,
        prop: &'static Prop,
        variant: Variant,
        scale: Vec3,
        role: Role,
        with: impl Bundle + Clone,
    ) {
        let role = Role { yields: role.scenery && prop.yields(scale), ..role };
        let layers = self.props.layers_of(prop, variant).iter_mut();
        for (finish, mesh) in
            layers.map(|layer| (layer.finish, layer.handle(&mut self.meshes, &mut self.budget))).collect::<Vec<_>>()
        {
            let mut layer = self.instance(mesh, finish);
            // A plant's stalks are too thin for the shadow map, which would break them into dashes.
            layer
                .insert((ChildOf(group), MeshTag::from(role), with.clone()))
                .insert_if(NotShadowCaster, || role.yields);
            if finish == Finish::Plain && !role.yields && prop.is_slight(scale) {
                layer.insert(Slight::of(prop, scale));
            }
        }
    }

    /// A prop for a thing that matters to play, which is at its finest unless it is both far off and costly. Only a living
    /// level has so many that those far off are left out.
    pub fn fine_prop(&mut self, name: &str, transform: Transform) -> Entity {
        let (prop, group, quality) = (self.scene.level.prop(name), self.group(transform), self.scene.quality());
        let finest = Variant::from(if quality.near_reach > 0.0 { Detail::Near } else { Detail::Middle });
        if !is_living(&self.scene.level) {
            self.dress(group, prop, finest, transform.scale, default(), ());
            return group;
        }
        let size = prop.size().max_element() * transform.scale.max_element();
        // Bevy keeps a table of the distinct ranges, so they are rounded.
        let reach = (quality.far_reach * size * 2.0).max(quality.furthest * 0.45).ceil();
        let is_costly = self.props.layers_of(prop, finest).iter().map(|layer| layer.triangles).sum::<usize>() > COSTLY;
        let handover = if is_costly { (quality.middle_reach * (size + 2.5)).ceil().min(reach) } else { reach };
        let role = Role { reach: Some(reach), ..default() };
        self.dress(group, prop, finest, transform.scale, role, VisibilityRange::abrupt(0.0, handover));
        if handover < reach {
            self.dress(
                group,
                prop,
                Detail::Far.into(),
                transform.scale,
                role,
                VisibilityRange::abrupt(handover, reach),
            );
        }
        group
    }
}
