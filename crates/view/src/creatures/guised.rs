//! Creatures that bring their own guise: prey, grafts, and the valley's cats. Each has a body only while it is near.

use std::sync::Arc;

use bevy::prelude::*;
use level::props::{self, ItemSort};
use sim::{Guise, State};

use super::{Creature, moulds::Moulder};
use crate::{Game, Viewpoint, materials::AmbienceBinding};

/// Metres within which one is given a body, and the further metres for which it keeps it.
const REACH: f32 = 38.0;
const SLACK: f32 = 4.0;
/// The reach of the leanest presets, as a share of their `furthest`.
const LEAN_REACH: f32 = 0.42;

#[derive(Component)]
pub(super) struct Guised(Arc<Guise>);

/// Meshes the bodies as the scene is built, so that none holds up a frame later.
pub(super) fn prepare(mut moulder: Moulder, game: Res<Game>) {
    let guises = game.now().things.iter().filter_map(|thing| thing.guise.as_deref());
    guises.filter(|guise| guise.graft.is_some()).for_each(|guise| _ = moulder.body(guise));
    if moulder.builder.scene.level.calendar.is_some() {
        let prey = props::items().iter().filter(|(_, item)| item.sort == ItemSort::Prey).map(|(name, _)| name.as_str());
        prey.chain(["kitten"]).for_each(|body| _ = moulder.body(body));
    }
}

pub(super) fn come_and_go(
    mut moulder: Moulder,
    (game, viewpoint): (Res<Game>, Res<Viewpoint>),
    cast: Query<(Entity, &Creature, &Guised)>,
    mut seed: Local<i32>,
) {
    let reach = REACH.min(moulder.builder.scene.preset.quality().furthest * LEAN_REACH);
    let is_seen = |thing: &&sim::ThingState, reach: f32| {
        thing.at.distance(viewpoint.eye) < reach && !matches!(thing.state, State::Away | State::Taken | State::Charred)
    };
    let mut kept = Vec::new();
    for (entity, creature, Guised(guise)) in &cast {
        match game.now().get(creature.id.as_str()).filter(|thing| is_seen(thing, reach + SLACK)) {
            Some(thing) if thing.guise.as_ref() == Some(guise) => kept.push(&thing.id),
            _ => moulder.builder.commands.entity(entity).despawn(),
        }
    }
    let lighting = AmbienceBinding::of(&moulder.builder.scene);
    for thing in game.now().things.iter().filter(|thing| is_seen(thing, reach) && !kept.contains(&&thing.id)) {
        let Some(guise) = &thing.guise else { continue };
        *seed += 1;
        let own = guise.look.as_ref().map(|look| (look, guise.size));
        let creature = moulder.cast(&**guise, thing.id.as_str(), *seed, own, lighting, default());
        moulder
            .builder
            .commands
            .entity(creature)
            .insert((Guised(guise.clone()), super::acting::Entrance::after(thing.at.distance(viewpoint.eye))));
    }
}
