//! The far forest: a cut-out for each tree, in a few large meshes that change only with the winter. The shader hides those that are near.

use std::f32::consts::SQRT_2;

use art::{MeshData, Squares, forest::Cutout};
use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoAutoAabb, VisibilityRange},
    },
    mesh::MeshTag,
    platform::collections::HashMap,
    prelude::*,
};
use level::noise;

use super::reach::Reaches;
use crate::{
    Viewpoint,
    environment::CurrentEnvironment,
    materials::{Finish, Role},
    meshes::SceneBuilder,
    scene::BuiltScene,
};

/// Metres along a stand of the trees that end at the preset's `forest_reach`, and of those that are seen from anywhere.
const THICK_STAND: f32 = 48.0;
const THIN_STAND: f32 = 128.0;

#[derive(Resource)]
pub(super) struct Forest {
    unplanted: Vec<Stand>,
    planted: Vec<(Stand, Entity)>,
    is_winter: bool,
    /// By the name of the tree.
    cutouts: HashMap<&'static str, Cutout>,
}

struct Stand {
    /// Each tree's index among the level's props, and the distance at which its cut-out takes over.
    trees: Vec<(usize, f32)>,
    reach: Option<f32>,
}

impl Forest {
    pub fn of(scene: &BuiltScene, reaches: &[Reaches]) -> Self {
        let (mut thick, mut thin) = (Squares::new(THICK_STAND), Squares::new(THIN_STAND));
        for (index, reaches) in reaches.iter().enumerate().filter(|(_, reaches)| reaches.is_forest) {
            let at = scene.level.props[index].at;
            let is_lasting = noise::hash(at.as_ivec3()) < scene.quality().lasting_trees;
            if is_lasting { &mut thin } else { &mut thick }.add(at.xz(), (index, reaches.furthest()));
        }
        let sorts = [(&thick, Some(scene.quality().forest_reach)), (&thin, None)].into_iter();
        let stands =
            sorts.flat_map(|(all, reach)| all.groups().map(move |trees| Stand { trees: trees.to_vec(), reach }));
        Self { unplanted: stands.collect(), planted: Vec::new(), is_winter: false, cutouts: HashMap::new() }
    }
}

/// Plants each stand as it comes within reach.
pub(super) fn plant(
    mut builder: SceneBuilder,
    viewpoint: Res<Viewpoint>,
    environment: Res<CurrentEnvironment>,
    forest: ResMut<Forest>,
) {
    let (Forest { unplanted, planted, is_winter, cutouts }, level) = (forest.into_inner(), builder.scene.level.clone());
    if std::mem::replace(is_winter, environment.is_winter()) != *is_winter {
        cutouts.clear();
        for (stand, entity) in planted.drain(..) {
            builder.commands.entity(entity).despawn();
            unplanted.push(stand);
        }
    }
    let gap = |stand: &Stand| level.props[stand.trees[0].0].at.xz().distance(viewpoint.eye.xz()) - THICK_STAND * SQRT_2;
    let mut near = unplanted.extract_if(.., |stand| stand.reach.is_none_or(|reach| gap(stand) < reach));
    while !builder.budget.is_spent()
        && let Some(stand) = near.next()
    {
        let (mut mesh, reach) = (MeshData::default(), stand.reach);
        for (placed, handover) in stand.trees.iter().map(|&(index, handover)| (&level.props[index], handover)) {
            cutouts
                .entry(&placed.prop.name)
                .or_insert_with(|| Cutout::of(placed.prop, *is_winter))
                .plant(&mut mesh, placed, handover);
        }
        // The shader spreads the vertices out from where they are, by up to one and a half times `extra.x`.
        let spread = mesh.vertices.iter().map(|vertex| vertex.extra.x * 1.5).fold(0.0, f32::max);
        let (least, most) = mesh.bounds();
        let bounds = Aabb::from_min_max(least - spread, most + spread);
        let end = reach.map_or(f32::MAX, |reach| reach + bounds.half_extents.xz().length());
        let range = VisibilityRange { use_aabb: true, ..VisibilityRange::abrupt(0.0, end.ceil()) };
        let tag = MeshTag::from(Role { reach, ..Role::SCENERY });
        planted.push((stand, builder.mesh(mesh, Finish::Forest).insert((bounds, NoAutoAabb, range, tag)).id()));
    }
}
