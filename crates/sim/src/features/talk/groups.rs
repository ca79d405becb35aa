//! Brings a level's groups of things into play and takes them out again. One that is kept is there after a load too.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use level::Level;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{Collider, CurrentLevel, Id, Physics, Section, ThingIndex, spawn_some},
    mechanics::{Field, FieldIndex, Loose},
    player::{Activity, player_in},
};

/// Each as `level/id`. One that the game no longer has stays listed, and does nothing.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptGroups(BTreeSet<String>);

impl Section for KeptGroups {
    const NAME: &str = "groups";
}

/// The ids of those that are in play.
#[derive(Resource, Default)]
pub struct SpawnedGroups {
    ids: BTreeSet<String>,
    /// It changes whenever one comes or goes.
    pub edition: u32,
}

impl SpawnedGroups {
    pub fn has(&self, group: &str) -> bool {
        self.ids.contains(group)
    }
}

fn key(level: &Level, group: &str) -> String {
    format!("{}/{group}", level.key())
}

pub(super) fn spawn_kept(world: &mut World) {
    let stem = key(world.resource::<CurrentLevel>(), "");
    let kept = world.resource::<KeptGroups>().0.clone();
    kept.iter().filter_map(|key| key.strip_prefix(&stem)).for_each(|group| spawn_group(world, group));
}

pub(super) fn is_kept(world: &World, group: &str) -> bool {
    world.resource::<KeptGroups>().0.contains(&key(world.resource::<CurrentLevel>(), group))
}

pub(super) fn set_kept(world: &mut World, group: &str, is_kept: bool) {
    let key = key(world.resource::<CurrentLevel>(), group);
    let kept = &mut world.resource_mut::<KeptGroups>().into_inner().0;
    let _ = if is_kept { kept.insert(key) } else { kept.remove(&key) };
}

/// The same, for one whose things may name some roles, which are ids for as long as that takes.
pub(super) fn spawn_group_with(world: &mut World, group: &str, roles: &[(&str, Id)]) {
    let index = &mut world.resource_mut::<ThingIndex>().into_inner().0;
    let actors: Vec<_> = roles.iter().filter_map(|(role, id)| Some((Id::from(*role), *index.get(id)?))).collect();
    index.extend(actors.clone());
    spawn_group(world, group);
    actors.iter().for_each(|(role, _)| _ = world.resource_mut::<ThingIndex>().0.remove(role));
}

/// One that is already there begins afresh.
pub(crate) fn spawn_group(world: &mut World, group: &str) {
    remove_group(world, group);
    let level = world.resource::<CurrentLevel>().0.clone();
    spawn_some(world, &level, level.members_of(group));
    let mut spawned = world.resource_mut::<SpawnedGroups>();
    spawned.ids.insert(group.to_owned());
    spawned.edition += 1;
    let index = world.resource::<ThingIndex>();
    if level.members_of(group).filter_map(|it| index.get(&it.id)).any(|member| world.get::<Field>(member).is_some()) {
        let fields = FieldIndex::from_world(world);
        world.insert_resource(fields);
    }
}

pub(crate) fn remove_group(world: &mut World, group: &str) {
    let mut spawned = world.resource_mut::<SpawnedGroups>();
    if !spawned.ids.remove(group) {
        return;
    }
    spawned.edition += 1;
    let (level, player) = (world.resource::<CurrentLevel>().0.clone(), player_in(world).id());
    for thing in level.members_of(group) {
        let Some(member) = world.resource_mut::<ThingIndex>().0.remove(thing.id.as_str()) else { continue };
        world.resource_scope(|world, mut physics: Mut<Physics>| {
            world.get::<Collider>(member).into_iter().for_each(|collider| physics.remove_moving(*collider));
            world.get::<Loose>(member).into_iter().for_each(|loose| loose.remove_body(&mut physics));
        });
        let ridden = world.get_mut::<Activity>(player).filter(|activity| **activity == Activity::Riding(member));
        ridden.into_iter().for_each(|mut activity| *activity = Activity::Free);
        world.despawn(member);
    }
}
