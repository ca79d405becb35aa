//! Blocks, and the floors, walls and ceilings of rooms.

use std::collections::BTreeMap;

use art::{MeshData, slabs};
use bevy::{light::NotShadowCaster, mesh::MeshTag, prelude::*};
use game::Screen;
use level::Slab;

use crate::{
    Show,
    materials::{Finish, Role},
    meshes::SceneBuilder,
    rooms::{RoomFixture, visible_if},
};

/// Square metres of blocks in a level beyond which its tiles grow, to keep its triangles in bounds.
const FINE_AREA: f32 = 60_000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, raise_slabs.in_set(Show::Build)).add_systems(Update, open_rooms.in_set(Show::React));
}

/// The outer walls and the roofs of rooms that stand in the open.
#[derive(Component)]
struct Outside;

fn raise_slabs(mut builder: SceneBuilder) {
    let level = builder.scene.level.clone();
    let area = |slab: &Slab| slab.volume.size.dot(slab.volume.size.yzx()).min(FINE_AREA / 20.0);
    let crowding = (level.slabs.iter().map(area).sum::<f32>() / FINE_AREA).sqrt().max(1.0);
    let coarseness = builder.scene.quality().tile_coarseness * crowding;

    let mut rooms = BTreeMap::<[u32; 3], (Vec3, MeshData)>::new();
    for slab in &level.slabs {
        let mesh = slabs::dress(slab, coarseness);
        let at = slab.seen_from.unwrap_or(slab.volume).centre;
        if slabs::is_see_through(slab.material) {
            builder.mesh(mesh, Finish::Sheer).insert(RoomFixture(at));
        } else if slab.seen_from.is_some() {
            rooms.entry(at.to_array().map(f32::to_bits)).or_insert((at, MeshData::default())).1.append(mesh);
        } else {
            builder.mesh(mesh, Finish::Plain).insert((RoomFixture(at), MeshTag::from(Role::SCENERY)));
        }
    }
    // A room lets the light in as if it had no walls, and only what is in it casts shadows.
    for (at, mesh) in rooms.into_values() {
        builder.mesh(mesh, Finish::Plain).insert((RoomFixture(at), NotShadowCaster));
    }
    let mut outside = MeshData::default();
    let is_a_shell = |slab: &&Slab| !level.indoors && slab.seen_from.is_some() && !slabs::is_see_through(slab.material);
    level.slabs.iter().filter(is_a_shell).for_each(|slab| outside.append(slabs::dress_outside(slab, coarseness)));
    if !outside.indices.is_empty() {
        builder.mesh(outside, Finish::Plain).insert((Outside, NotShadowCaster));
    }
}

/// A maker must see into them.
fn open_rooms(screen: Res<State<Screen>>, mut outside: Single<&mut Visibility, With<Outside>>) {
    outside.set_if_neq(visible_if(!screen.is_editing()));
}
