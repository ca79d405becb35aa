//! What prey leaves about: its burrows, and a lizard's tail.

use bevy::{platform::collections::HashMap, prelude::*};
use game::{Game, Happened};
use sim::{
    Id,
    hunting::{HuntEvent, PreyStatus},
};

use crate::meshes::SceneBuilder;

pub(super) fn place_burrows(mut builder: SceneBuilder, game: Res<Game>, mut dug: Local<HashMap<Id, Entity>>) {
    if builder.scene.is_changed() {
        dug.clear();
    }
    for (_, hole) in dug.extract_if(|id, _| game.now().get(id.as_str()).is_none()) {
        builder.commands.entity(hole).despawn();
    }
    for (id, at) in game.now().things_with::<PreyStatus>().filter_map(|(prey, status)| Some((&prey.id, status.burrow?)))
    {
        dug.entry(id.clone()).or_insert_with(|| builder.fine_prop("burrow", Transform::from_translation(at)));
    }
}

/// The seconds for which it still wriggles.
#[derive(Component)]
pub(super) struct ShedTail(f32);

pub(super) fn shed_tails(mut builder: SceneBuilder, game: Res<Game>, mut happened: MessageReader<Happened>) {
    for event in happened.read() {
        if let Some(HuntEvent::Shed { target }) = event.get()
            && let Some(at) = game.locate(target.as_str())
        {
            let tail = builder.fine_prop("lizard_tail", Transform::from_translation(at));
            builder.commands.entity(tail).insert(ShedTail(4.0));
        }
    }
}

pub(super) fn wriggle(
    mut commands: Commands,
    time: Res<Time>,
    mut tails: Query<(Entity, &mut ShedTail, &mut Transform)>,
) {
    for (entity, mut tail, mut placed) in &mut tails {
        tail.0 -= time.delta_secs();
        placed.rotation = level::turned(20.0 * tail.0 * (tail.0 * 16.0).sin());
        placed.scale = Vec3::splat((tail.0 * 3.0).clamp(0.0, 1.0));
        if tail.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}
