//! From the art's plain arrays to entities that are drawn.

use std::collections::{BTreeMap, BTreeSet};

use art::{Detail, MeshData, forest::Cutout};
use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::VisibilityRange,
    ecs::system::SystemParam,
    light::NotShadowCaster,
    mesh::{Indices, MeshTag, PrimitiveTopology},
    prelude::*,
};
use rayon::prelude::*;

use crate::{
    Show,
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
pub(crate) struct PropMeshes(BTreeMap<String, Shapes>);

/// Every prop is meshed in these as it is prepared. The finest is large, and waits until the prop is seen from close by.
const COARSE: [Detail; 2] = [Detail::Middle, Detail::Far];

impl PropMeshes {
    fn missing<'a>(&self, names: impl IntoIterator<Item = &'a str>, details: &[Detail]) -> Vec<(String, Detail)> {
        let wanted = BTreeSet::from_iter(names).into_iter();
        let wanted = wanted.flat_map(|name| details.iter().map(move |detail| (name, *detail)));
        let is_new =
            |(name, detail): &(&str, Detail)| !self.0.get(*name).is_some_and(|it| it.layers.contains_key(detail));
        wanted.filter(is_new).map(|(name, detail)| (name.to_owned(), detail)).collect()
    }

    fn keep(&mut self, built: Vec<(String, Detail, art::props::PropMeshes)>) {
        for (name, detail, built) in built {
            let shapes = self.0.entry(name).or_default();
            if detail == Detail::Middle {
                (shapes.size, shapes.cutout) = (built.size(), Cutout::of(&built));
            }
            let layers =
                [(Finish::Plain, built.opaque), (Finish::Foliage, built.foliage), (Finish::Sheer, built.sheer)];
            let layers = layers.into_iter().filter(|(_, mesh)| !mesh.is_empty());
            shapes.layers.insert(detail, layers.map(|(finish, data)| Layer { finish, data, asset: None }).collect());
        }
    }
}

/// On all cores.
fn build(props: Vec<(String, Detail)>) -> Vec<(String, Detail, art::props::PropMeshes)> {
    let build =
        |(name, detail): (String, _)| (name.clone(), detail, art::props::build(&level::props::all()[&name], detail));
    props.into_par_iter().map(build).collect()
}

/// Lets go of the last level's props, and meshes this one's.
fn prepare_props(mut preparer: Preparer, mut props: ResMut<PropMeshes>) {
    let placed: BTreeSet<_> = preparer.scene.level.props.iter().map(|placed| placed.prop.as_str()).collect();
    props.0.retain(|name, _| placed.contains(name.as_str()));
    let missing = props.missing(placed, &COARSE);
    preparer.start(|| build(missing), |world, built| world.resource_mut::<PropMeshes>().keep(built));
}

#[derive(Default)]
pub(crate) struct Shapes {
    layers: BTreeMap<Detail, Vec<Layer>>,
    pub size: Vec3,
    pub cutout: Option<Cutout>,
}

/// It becomes an asset only when it is first shown, since most of a wide level's props are far away.
struct Layer {
    finish: Finish,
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
        entity
    }

    /// Meshes those of the props that are new.
    pub fn prepare<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        let missing = self.props.missing(names, &COARSE);
        self.props.keep(build(missing));
    }

    /// Those of a prepared prop.
    pub fn shapes_of(&self, name: &str) -> &Shapes {
        &self.props.0[name]
    }

    /// Makes a prepared prop's meshes the children of `group`.
    pub fn dress(&mut self, group: Entity, name: &str, detail: Detail, with: impl Bundle + Clone) {
        let missing = self.props.missing([name], &[detail]);
        self.props.keep(build(missing));
        let layers = self.props.0.get_mut(name).and_then(|shapes| shapes.layers.get_mut(&detail));
        let layers = layers.expect("it has just been meshed").iter_mut();
        for (finish, mesh) in
            layers.map(|layer| (layer.finish, layer.handle(&mut self.meshes, &mut self.budget))).collect::<Vec<_>>()
        {
            self.instance(mesh, finish).insert((ChildOf(group), with.clone()));
        }
    }

    /// A prop that is always at its finest, for things that matter to play. Only a living level has so many that those
    /// far off are left out.
    pub fn fine_prop(&mut self, name: &str, transform: Transform) -> Entity {
        self.prepare([name]);
        let group = self.group(transform);
        let finest = if self.scene.quality().near_reach > 0.0 { Detail::Near } else { Detail::Middle };
        if is_living(&self.scene.level) {
            let quality = self.scene.quality();
            let size = self.shapes_of(name).size.max_element() * transform.scale.max_element();
            // Bevy keeps a table of the distinct ranges, so they are rounded.
            let reach = (quality.far_reach * size * 2.0).max(quality.furthest * 0.45).ceil();
            let tag = MeshTag::from(Role { reach: Some(reach), ..default() });
            self.dress(group, name, finest, (tag, VisibilityRange::abrupt(0.0, reach)));
        } else {
            self.dress(group, name, finest, ());
        }
        group
    }
}
