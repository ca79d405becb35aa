//! What a chimera's parts do: for its own body, and for its rider's senses.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Kind,
    grafts::{Graft, Sense},
    props::ItemSort,
};

use crate::{
    Progress, State,
    hunting::Prey,
    life::{Folk, Places},
    mounts::Mount,
    pickups::Pickup,
    player::Activity,
    things::{Bulk, Place, Roster},
    tuning::{Steed, TUNING},
};

pub(crate) fn steed_of(graft: Graft) -> Steed {
    let mut steed = TUNING.chimera.steed.clone();
    for gift in graft.gifts() {
        steed.run_speed += gift.run_speed;
        steed.swim_speed += gift.swim_speed;
        steed.climb_speed += gift.climb_speed;
        steed.turn_speed += gift.turn_speed;
        steed.seconds_to_top_speed += gift.seconds_to_top_speed;
        steed.jump_height += gift.jump_height;
        steed.leap_height += gift.leap_height;
        steed.flaps += gift.flaps;
        steed.glide_sink = steed.glide_sink.or(gift.glide_sink);
    }
    steed
}

/// What the rider of a chimera senses through it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Perception {
    pub sees_at_night: bool,
    /// Whatever lies between.
    pub marks: Vec<(Sense, Vec3)>,
}

impl Perception {
    pub(crate) fn of(world: &World, rider: EntityRef) -> Option<Self> {
        let Activity::Riding(mount) = rider.get()? else { return None };
        let senses: Vec<_> = world.get::<Mount>(*mount)?.gifts().filter_map(|gift| gift.senses).collect();
        let things = world.resource::<Roster>().0.values().filter_map(|entity| mark(world.entity(*entity)));
        let found = &world.resource::<Progress>().life.found;
        let finds = world.resource::<Places>().sights.iter();
        let finds = finds.filter(|it| matches!(it.kind, Kind::Find(_)) && !found.contains(&it.id));
        let here = rider.get::<Place>()?.at;
        let marks = things.chain(finds.map(|find| (Sense::Treasure, find.at)));
        let marks =
            marks.filter(|(sense, at)| senses.contains(sense) && at.distance(here) < TUNING.chimera.sense_range);
        Some(Self { sees_at_night: senses.contains(&Sense::Night), marks: marks.collect() })
    }
}

fn mark(thing: EntityRef) -> Option<(Sense, Vec3)> {
    let sense = match thing.get::<Pickup>().map(|pickup| pickup.item().sort) {
        Some(ItemSort::Herb | ItemSort::Food) => Sense::Herbs,
        Some(_) => Sense::Treasure,
        None if thing.contains::<Prey>() => Sense::Prey,
        None if thing.contains::<Folk>() || thing.contains::<crate::cats::Cat>() => Sense::Cats,
        None => return None,
    };
    let (place, bulk, state) = thing.get_components::<(&Place, &Bulk, &State)>().ok()?;
    (!state.is_gone()).then(|| (sense, bulk.middle(place)))
}
