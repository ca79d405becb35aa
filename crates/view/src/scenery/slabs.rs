//! Blocks, and the floors, walls and ceilings of rooms.

use std::collections::BTreeMap;

use art::{
    masonry::is_see_through,
    occlusion::Surroundings,
    slabs::{Mason, SlabMeshes},
};
use bevy::{light::NotShadowCaster, mesh::MeshTag, prelude::*};
use game::Screen;
use level::{Material, Slab};
use rayon::prelude::*;

use crate::{
    Show,
    materials::Role,
    meshes::SceneBuilder,
    rooms::{RoomFixture, visible_if},
    scene::Preparer,
};

/// Square metres of blocks in a level beyond which their vertices lie further apart, to keep its triangles in bounds.
const FINE_AREA: f32 = 60_000.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (dress_slabs.in_set(Show::Prepare), raise_slabs.in_set(Show::Build)))
        .add_systems(Update, open_rooms.in_set(Show::React));
}

/// The outer walls and the roofs of rooms that stand in the open.
#[derive(Component)]
struct Outside;

/// Each slab's meshes, and those of its outside if that is seen.
#[derive(Resource)]
struct Dressed(Vec<[SlabMeshes; 2]>);

fn dress_slabs(mut preparer: Preparer) {
    let level = preparer.scene.level.clone();
    let area = |slab: &Slab| slab.volume.size.dot(slab.volume.size.yzx()).min(FINE_AREA / 20.0);
    let crowding = (level.slabs.iter().map(area).sum::<f32>() / FINE_AREA).sqrt().max(1.0);
    let cell = preparer.scene.quality().slab_cell * crowding;
    let dress_all = move || {
        let mason = Mason { style: level.mood.masonry, cell, surroundings: &Surroundings::of(&level) };
        let has_an_outside = |slab: &Slab| !level.indoors && slab.seen_from.is_some() && !is_see_through(slab.material);
        let dress =
            |slab| [mason.dress(slab), if has_an_outside(slab) { mason.dress_outside(slab) } else { default() }];
        Dressed(level.slabs.par_iter().map(dress).collect())
    };
    preparer.start(dress_all, World::insert_resource);
}

fn raise_slabs(mut builder: SceneBuilder, mut dressed: ResMut<Dressed>) {
    let level = builder.scene.level.clone();
    let mut rooms = BTreeMap::<([u32; 3], Material), SlabMeshes>::new();
    let mut outsides = BTreeMap::<Material, SlabMeshes>::new();
    for (slab, [inside, outside]) in level.slabs.iter().zip(std::mem::take(&mut dressed.0)) {
        outsides.entry(slab.material).or_default().append(outside);
        if let Some(room) = slab.seen_from.filter(|_| !is_see_through(slab.material)) {
            rooms.entry((room.centre.to_array().map(f32::to_bits), slab.material)).or_default().append(inside);
        } else {
            let group = fixture(&mut builder, slab.seen_from.unwrap_or(slab.volume).centre);
            builder.lay(group, inside, slab.material, MeshTag::from(Role::SCENERY));
        }
    }
    // A room lets the light in as if it had no walls, and only what is in it casts shadows.
    for ((centre, material), meshes) in rooms {
        let group = fixture(&mut builder, Vec3::from(centre.map(f32::from_bits)));
        builder.lay(group, meshes, material, NotShadowCaster);
    }
    let group = builder.group(Transform::IDENTITY);
    builder.commands.entity(group).insert(Outside);
    outsides.into_iter().for_each(|(material, meshes)| builder.lay(group, meshes, material, NotShadowCaster));
}

fn fixture(builder: &mut SceneBuilder, at: Vec3) -> Entity {
    let group = builder.group(Transform::IDENTITY);
    builder.commands.entity(group).insert(RoomFixture(at)).id()
}

/// A maker must see into them.
fn open_rooms(screen: Res<State<Screen>>, mut outside: Single<&mut Visibility, With<Outside>>) {
    outside.set_if_neq(visible_if(!screen.is_editing()));
}
