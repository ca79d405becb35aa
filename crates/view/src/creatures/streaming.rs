//! Creatures that bring their own appearance: prey, animals, grafts, and the valley's cats. Each has a body only while it is near.

use std::sync::Arc;

use bevy::prelude::*;
use game::Game;
use sim::{Appearance, ThingSnapshot, ThingState, animals::AnimalStatus};

use super::{Creature, spawner::CreatureSpawner};
use crate::Viewpoint;

/// Metres within which one is given a body, and the further metres for which it keeps it.
pub(super) const REACH: f32 = 38.0;
const SLACK: f32 = 4.0;
/// The reach of the leanest presets, as a share of their `furthest`.
const LEAN_REACH: f32 = 0.42;

#[derive(Component)]
pub(super) struct Streamed(Arc<Appearance>);

pub(super) fn stream_bodies(
    mut spawner: CreatureSpawner,
    (game, viewpoint): (Res<Game>, Res<Viewpoint>),
    cast: Query<(Entity, &Creature, &Streamed)>,
    mut seed: Local<i32>,
) {
    let reach = REACH.min(spawner.builder.scene.quality().furthest * LEAN_REACH);
    let is_seen = |thing: &&ThingSnapshot, reach: f32| {
        thing.at.distance(viewpoint.eye) < reach
            && !matches!(thing.state, ThingState::AWAY | ThingState::TAKEN | ThingState::CHARRED)
    };
    let mut kept = Vec::new();
    for (entity, creature, Streamed(appearance)) in &cast {
        match game.now().get(creature.id.as_str()).filter(|thing| is_seen(thing, reach + SLACK)) {
            Some(thing) if thing.appearance() == Some(appearance) => kept.push(&thing.id),
            _ => spawner.builder.commands.entity(entity).despawn(),
        }
    }
    let lighting = spawner.builder.scene.lighting;
    for thing in game.now().things.iter().filter(|thing| is_seen(thing, reach) && !kept.contains(&&thing.id)) {
        let Some(appearance) = thing.appearance() else { continue };
        // Each asking takes a share of the frame, so once one body is not ready, the rest wait too.
        if !spawner.is_ready(&**appearance) {
            break;
        }
        *seed += 1;
        let own = appearance.look.as_ref().map(|look| (look, appearance.size));
        let creature = spawner.spawn(&**appearance, thing.id.as_str(), *seed, own, lighting, default());
        let is_sized = own.is_some() || thing.has::<AnimalStatus>() || thing.is(level::KindName::Extra);
        let size = if is_sized { appearance.size } else { 1.0 };
        spawner
            .builder
            .commands
            .entity(creature)
            .entry::<Creature>()
            .and_modify(move |mut creature| creature.size = size);
        spawner
            .builder
            .commands
            .entity(creature)
            .insert((Streamed(appearance.clone()), super::animation::GrowIn::after(thing.at.distance(viewpoint.eye))));
    }
}
