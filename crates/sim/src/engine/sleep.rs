//! In a living level, things that are far from the player sleep: no system sees them, and snapshots leave them out.

use std::collections::BTreeSet;

use bevy_ecs::{entity::EntityHashSet, entity_disabling::Disabled, prelude::*};
use glam::Vec3;

use super::{id::ThingIndex, level_things::ThingBuilder, ordered_query::OrderedQuery, place::Place, tuning::MOTION};

/// Metres that the player goes between two looks, and by which a thing is further off when it sleeps than when it woke.
const STEP: f32 = 2.0;
const SLACK: f32 = 5.0;

/// The things of one group sleep and wake together.
#[derive(Component)]
pub(crate) struct Sleeps {
    group: usize,
}

impl ThingBuilder<'_> {
    pub fn may_sleep(&self) -> bool {
        self.level.calendar.is_some()
    }

    /// The things of a set or a group go together, since they may be wired to each other.
    pub fn sleeps(&mut self) -> &mut Self {
        let leader = self.thing.group.as_ref().unwrap_or(&self.thing.id);
        self.sleeps_with(self.thing.set.or(self.level.index_of(leader)))
    }

    pub fn sleeps_alone(&mut self) -> &mut Self {
        self.sleeps_with(self.level.index_of(&self.thing.id))
    }

    fn sleeps_with(&mut self, group: Option<usize>) -> &mut Self {
        group.filter(|_| self.may_sleep()).into_iter().for_each(|group| _ = self.insert(Sleeps { group }));
        self
    }
}

/// In order of id. Most of a valley sleeps, and a look at each sleeper's entity would be most of the work.
pub(crate) fn awake_things(world: &World) -> impl Iterator<Item = EntityRef<'_>> {
    let asleep = world.component_id::<Disabled>();
    let archetypes = world.archetypes().iter().filter(|it| asleep.is_none_or(|asleep| !it.contains(asleep)));
    let awake: EntityHashSet = archetypes.flat_map(|archetype| archetype.entities()).map(|it| it.id()).collect();
    world.resource::<ThingIndex>().0.values().filter(move |it| awake.contains(*it)).map(|it| world.entity(*it))
}

pub(super) fn sleep_and_wake(
    mut commands: Commands,
    index: Res<ThingIndex>,
    places: OrderedQuery<&Place>,
    sleepers: OrderedQuery<(Entity, &Sleeps, &Place, Has<Disabled>)>,
    mut looked_from: Local<Option<Vec3>>,
) {
    let Some(player) = places.iter_many(index.get(level::Thing::PLAYER_ID)).next() else { return };
    if looked_from.is_some_and(|before| before.distance(player.at) < STEP) {
        return;
    }
    *looked_from = Some(player.at);
    let near = sleepers.iter().filter(|(_, _, place, is_asleep)| {
        (place.at - player.at).with_y(0.0).length() < MOTION.wakes_within + if *is_asleep { 0.0 } else { SLACK }
    });
    let awake: BTreeSet<_> = near.map(|(_, sleeps, ..)| sleeps.group).collect();
    for (entity, sleeps, _, is_asleep) in &sleepers {
        match (is_asleep, awake.contains(&sleeps.group)) {
            (true, true) => _ = commands.entity(entity).remove::<Disabled>(),
            (false, false) => _ = commands.entity(entity).insert(Disabled),
            _ => {}
        }
    }
}
