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
};

/// Metres along a stand of the trees that end at the preset's `forest_reach`, and of those that are seen from anywhere.
const THICK_STAND: f32 = 48.0;
const THIN_STAND: f32 = 128.0;

pub(super) fn plant(builder: &mut SceneBuilder, reaches: &[Reaches]) {
    let (level, quality) = (builder.scene.level.clone(), builder.scene.quality());
    let (mut thick, mut thin) = (Squares::new(THICK_STAND), Squares::new(THIN_STAND));
    for (placed, reaches) in level.props.iter().zip(reaches).filter(|(_, reaches)| reaches.is_forest) {
        let is_lasting = noise::hash(placed.at.as_ivec3()) < quality.lasting_trees;
        if is_lasting { &mut thin } else { &mut thick }.add(placed.at.xz(), (placed, reaches.furthest()));
    }
    for (stands, reach) in [(thick, Some(quality.forest_reach)), (thin, None)] {
        for stand in stands.groups() {
            let mut mesh = MeshData::default();
            for (placed, handover) in stand {
                let cutout = builder.shapes_of(&placed.prop).cutout.iter();
                cutout.for_each(|cutout| mesh.append(cutout.planted(placed, *handover)));
            }
            // The shader spreads the vertices out from where they are, by up to one and a half times `extra.x`.
            let spread = mesh.vertices.iter().map(|vertex| vertex.extra.x * 1.5).fold(0.0, f32::max);
            let bounds = Aabb::from_min_max(mesh.bounds().0 - spread, mesh.bounds().1 + spread);
            let end = reach.map_or(f32::MAX, |reach| reach + bounds.half_extents.xz().length());
            let range = VisibilityRange { use_aabb: true, ..VisibilityRange::abrupt(0.0, end.ceil()) };
            let tag = MeshTag::from(Role { reach, ..Role::SCENERY });
            builder.mesh(mesh, Finish::Forest).insert((bounds, NoAutoAabb, range, tag));
        }
    }
}
