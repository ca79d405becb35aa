//! The far forest: a cut-out for each tree, in a few large meshes that never change. The shader hides those that are near.

use art::{MeshData, Squares};
use bevy::{
    camera::{
        primitives::Aabb,
        visibility::{NoAutoAabb, VisibilityRange},
    },
    mesh::MeshTag,
    prelude::*,
};
use level::noise;

use super::reach::Reaches;
use crate::{
    materials::{Finish, Role},
    meshes::SceneBuilder,
    scene::BuiltScene,
};

/// Metres along a stand of the trees that end at the preset's `forest_reach`, and of those that are seen from anywhere.
const THICK_STAND: f32 = 48.0;
const THIN_STAND: f32 = 128.0;

/// Those that have yet to be planted.
#[derive(Resource)]
pub(super) struct Stands(Vec<Stand>);

struct Stand {
    /// Each tree's index among the level's props, and the distance at which its cut-out takes over.
    trees: Vec<(usize, f32)>,
    reach: Option<f32>,
}

impl Stands {
    pub fn of(scene: &BuiltScene, reaches: &[Reaches]) -> Self {
        let (mut thick, mut thin) = (Squares::new(THICK_STAND), Squares::new(THIN_STAND));
        for (index, reaches) in reaches.iter().enumerate().filter(|(_, reaches)| reaches.is_forest) {
            let at = scene.level.props[index].at;
            let is_lasting = noise::hash(at.as_ivec3()) < scene.quality().lasting_trees;
            if is_lasting { &mut thin } else { &mut thick }.add(at.xz(), (index, reaches.furthest()));
        }
        let sorts = [(&thick, Some(scene.quality().forest_reach)), (&thin, None)].into_iter();
        Self(
            sorts
                .flat_map(|(all, reach)| all.groups().map(move |trees| Stand { trees: trees.to_vec(), reach }))
                .collect(),
        )
    }
}

pub(super) fn plant(mut builder: SceneBuilder, mut stands: ResMut<Stands>) {
    while !builder.budget.is_spent()
        && let Some(Stand { trees, reach }) = stands.0.pop()
    {
        let mut mesh = MeshData::default();
        for (index, handover) in trees {
            let placed = &builder.scene.level.props[index];
            let cutout = builder.shapes_of(&placed.prop).cutout.iter();
            cutout.for_each(|cutout| mesh.append(cutout.planted(placed, handover)));
        }
        // The shader spreads the vertices out from where they are, by up to one and a half times `extra.x`.
        let spread = mesh.vertices.iter().map(|vertex| vertex.extra.x * 1.5).fold(0.0, f32::max);
        let (least, most) = mesh.bounds();
        let bounds = Aabb::from_min_max(least - spread, most + spread);
        let end = reach.map_or(f32::MAX, |reach| reach + bounds.half_extents.xz().length());
        let range = VisibilityRange { use_aabb: true, ..VisibilityRange::abrupt(0.0, end.ceil()) };
        let tag = MeshTag::from(Role { reach, ..Role::SCENERY });
        builder.mesh(mesh, Finish::Forest).insert((bounds, NoAutoAabb, range, tag));
    }
}
