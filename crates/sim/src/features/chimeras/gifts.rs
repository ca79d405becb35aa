//! What a chimera's parts do: for its own body, and for its rider's senses.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Kind,
    grafts::{Graft, Sense},
    props::ItemSort,
};

use super::tuning::CHIMERAS;
use crate::{
    engine::{HitSphere, Place, ThingIndex, ThingState},
    features::{
        cats::Cat,
        hunting::Prey,
        mounts::{Mount, MountStats},
        pickups::Pickup,
        valley::{Life, Places, ValleyCat},
    },
    player::{Activity, player_in},
};

pub(crate) fn stats_of(graft: Graft) -> MountStats {
    let mut stats = CHIMERAS.chimera.stats.clone();
    for gift in graft.gifts() {
        stats.run_speed += gift.run_speed;
        stats.swim_speed += gift.swim_speed;
        stats.climb_speed += gift.climb_speed;
        stats.turn_speed += gift.turn_speed;
        stats.seconds_to_top_speed += gift.seconds_to_top_speed;
        stats.jump_height += gift.jump_height;
        stats.leap_height += gift.leap_height;
        stats.flaps += gift.flaps;
        stats.glide_sink = stats.glide_sink.or(gift.glide_sink);
    }
    stats
}

/// What the rider of a chimera senses through it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Perception {
    pub sees_at_night: bool,
    /// Whatever lies between.
    pub marks: Vec<(Sense, Vec3)>,
}

impl Perception {
    pub(crate) fn of(world: &World) -> Option<Self> {
        let rider = player_in(world);
        let Activity::Riding(mount) = rider.get()? else { return None };
        let senses: Vec<_> = world.get::<Mount>(*mount)?.gifts().filter_map(|gift| gift.senses).collect();
        let things = world.resource::<ThingIndex>().0.values().filter_map(|entity| mark(world.entity(*entity)));
        let found = &world.resource::<Life>().found;
        let finds = world.resource::<Places>().sights.iter();
        let finds = finds.filter(|it| matches!(it.kind, Kind::Find(_)) && !found.contains(&it.id));
        let here = rider.get::<Place>()?.at;
        let marks = things.chain(finds.map(|find| (Sense::Treasure, find.at)));
        let marks =
            marks.filter(|(sense, at)| senses.contains(sense) && at.distance(here) < CHIMERAS.chimera.sense_range);
        Some(Self { sees_at_night: senses.contains(&Sense::Night), marks: marks.collect() })
    }
}

fn mark(thing: EntityRef) -> Option<(Sense, Vec3)> {
    let sense = match thing.get::<Pickup>().map(|pickup| pickup.item.sort) {
        Some(ItemSort::Herb | ItemSort::Food) => Sense::Herbs,
        Some(_) => Sense::Treasure,
        None if thing.contains::<Prey>() => Sense::Prey,
        None if thing.contains::<ValleyCat>() || thing.contains::<Cat>() => Sense::Cats,
        None => return None,
    };
    let (place, sphere, state) = thing.get_components::<(&Place, &HitSphere, &ThingState)>().ok()?;
    (!state.is_gone()).then(|| (sense, sphere.middle(place)))
}
