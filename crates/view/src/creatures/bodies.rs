//! Meshes each body once: those of a level as it loads, and any other away from the frame when it is first wanted.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use art::creature::{Body, Skin};
use bevy::{
    camera::primitives::Aabb,
    mesh::{VertexAttributeValues, skinning::SkinnedMeshInverseBindposes},
    prelude::*,
    tasks::block_on,
};
use game::{Background, Game, Job, Preset};
use level::{
    design::Shape,
    grafts::Graft,
    wardrobe::{Look, WARDROBE},
};
use rayon::prelude::*;
use sim::ThingSnapshot;

use super::{crowd, streaming};
use crate::{meshes::to_mesh, quality::Quality, scene::Preparer};

/// Which body a creature has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Figure {
    /// One of `content/bodies/`.
    Named(&'static str),
    /// That of a cat or a kitten.
    Shaped(&'static str, Shape),
    Grafted(Graft),
}

impl Figure {
    pub fn of(body: &'static str, look: Option<&Look>) -> Self {
        look.map_or(Self::Named(body), |look| Self::Shaped(body, look.design().shape()))
    }

    /// For a name that is not known until the game runs.
    pub fn named(body: &str) -> Self {
        Self::Named(Body::name_of(body))
    }
}

impl From<&sim::Appearance> for Figure {
    fn from(appearance: &sim::Appearance) -> Self {
        appearance.graft.map_or(Self::of(appearance.body, appearance.look.as_ref()), Self::Grafted)
    }
}

/// Past this many, the shapes that no cat has now are forgotten. The editor can try thousands.
const MOST_KEPT: usize = 80;

type Key = (Figure, Preset);

/// A body and its skin, before they are assets.
pub(super) struct Sculpted {
    key: Key,
    body: Body,
    skin: Skin,
}

impl Sculpted {
    pub async fn new(key @ (figure, preset): Key) -> Self {
        let body = match figure {
            Figure::Named(name) => Body::load(name),
            Figure::Shaped(name, shape) => Body::shaped(name, shape),
            Figure::Grafted(graft) => Body::grafted(graft),
        };
        let quality = Quality::of(preset);
        let skin = Skin::in_slices(&body, quality.creature_cell).await;
        let leeway = quality.creature_leeway.filter(|_| !body.has_hides());
        Self { key, skin: leeway.into_iter().fold(skin, |skin, leeway| skin.thinned(leeway * body.scale)), body }
    }
}

#[derive(Clone)]
pub(super) struct BodyMesh {
    pub body: Arc<Body>,
    /// Wide enough for any pose.
    pub bounds: Aabb,
    pub mesh: Handle<Mesh>,
    pub bind_poses: Handle<SkinnedMeshInverseBindposes>,
}

#[derive(Resource, Default)]
pub(super) struct BodyMeshes {
    made: BTreeMap<Key, BodyMesh>,
    /// One at a time, however fast the player turns the bench's dials.
    in_hand: Option<Job<Sculpted>>,
}

impl BodyMeshes {
    pub fn has(&self, key: Key) -> bool {
        self.made.contains_key(&key)
    }

    pub fn get(&self, key: Key) -> &BodyMesh {
        &self.made[&key]
    }

    /// Gives a body that has been finished, which may be one that was asked for earlier.
    pub fn work_towards(&mut self, key: Key, background: Background) -> Option<Sculpted> {
        if self.has(key) {
            return None;
        }
        let sculpted = self.in_hand.get_or_insert_with(|| background.start(Sculpted::new(key))).poll();
        self.in_hand.take_if(|_| sculpted.is_some());
        sculpted
    }

    pub fn keep(
        &mut self,
        Sculpted { key, body, skin }: Sculpted,
        meshes: &mut Assets<Mesh>,
        bind_poses: &mut Assets<SkinnedMeshInverseBindposes>,
    ) {
        if self.made.len() > MOST_KEPT {
            self.made.retain(|(figure, _), it| matches!(figure, Figure::Named(_)) || Arc::strong_count(&it.body) > 1);
        }
        let (least, most) = body.bounds();
        let poses: Vec<_> = body.rest().into_iter().map(|at| Mat4::from_translation(-at)).collect();
        let (mesh, bind_poses) = (meshes.add(skinned(skin)), bind_poses.add(poses));
        self.made
            .insert(key, BodyMesh { body: Arc::new(body), bounds: Aabb::from_min_max(least, most), mesh, bind_poses });
    }

    pub fn forget_grafts(&mut self, is_wanted: impl Fn(Graft) -> bool) {
        self.made.retain(|(figure, _), _| !matches!(figure, Figure::Grafted(graft) if !is_wanted(*graft)));
    }
}

pub(super) fn skinned(Skin { mesh, joints, weights }: Skin) -> Mesh {
    to_mesh(mesh)
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_INDEX, VertexAttributeValues::Uint16x4(joints))
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
}

/// Meshes the bodies that are there from a level's first frame, on all cores.
pub(super) fn prepare(mut preparer: Preparer, meshed: Res<BodyMeshes>, game: Res<Game>) {
    let scene = &preparer.scene;
    let placed = scene.level.things.iter().filter_map(|thing| super::costume_of(&thing.kind, scene, &game));
    let placed = placed.map(|(body, look)| Figure::of(body, look));
    let has_a_crowd = scene.level.things.iter().any(|thing| crowd::includes(&thing.kind));
    let crowd = WARDROBE.coats.iter().filter(|_| has_a_crowd).map(|coat| Figure::Shaped("cat", coat.design().shape()));
    // A cat that is this near is there from the first frame. One that is further off may come a moment later.
    let is_near = |thing: &&ThingSnapshot| {
        thing.at.distance(game.now().player().at) < if thing.graft().is_some() { streaming::REACH } else { 12.0 }
    };
    let near = game.now().things.iter().filter(is_near).filter_map(|thing| Some(Figure::from(&**thing.appearance()?)));
    let keys: BTreeSet<_> = placed.chain(crowd).chain(near).map(|figure| (figure, scene.preset)).collect();
    let missing: Vec<_> = keys.into_iter().filter(|key| !meshed.has(*key)).collect();
    preparer.start(
        || missing.into_par_iter().map(|key| block_on(Sculpted::new(key))).collect::<Vec<_>>(),
        |world, all| {
            let keep = |In(all): In<Vec<_>>,
                        mut meshed: ResMut<BodyMeshes>,
                        mut meshes: ResMut<Assets<_>>,
                        mut poses: ResMut<Assets<_>>| {
                all.into_iter().for_each(|sculpted| meshed.keep(sculpted, &mut meshes, &mut poses));
            };
            world.run_system_cached_with(keep, all).expect("the view has these resources");
        },
    );
}
