//! The places of a level that life turns on, found once.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, Level, Thing, kinds};

use super::colonies::OWN_COLONY;
use crate::{
    engine::{CurrentLevel, ThingBuilder, ThingState, WalkingRanges},
    features::cats::CATS,
    mechanics::{Checkpoint, Usable, Verb},
};

#[derive(Resource, Default)]
pub(crate) struct Places {
    pub camps: BTreeMap<String, Vec3>,
    /// The player's own den.
    pub home: Option<Thing>,
    /// The finds and the dens.
    pub sights: Vec<Thing>,
    /// The middle of the town's square, which the town sets once it has been founded.
    pub town_square: Option<Vec3>,
}

impl Places {
    pub fn of(level: &Level) -> Self {
        let mut places = Self::default();
        for thing in &level.things {
            match &thing.kind {
                Kind::Camp(camp) => _ = places.camps.insert(camp.colony.clone(), thing.at),
                Kind::Den(_) | Kind::Find(_) => places.sights.push(thing.clone()),
                _ => {}
            }
        }
        places.home = places.sights.iter().find(|it| matches!(&it.kind, Kind::Den(den) if den.home)).cloned();
        places
    }

    /// The open ground before the player's den, where family and recruits gather.
    pub fn doorstep(&self) -> Option<Vec3> {
        self.home.as_ref().map(|home| home.at + level::heading(home.facing) * 3.5)
    }

    pub fn camp_of(&self, colony: &str) -> Option<Vec3> {
        if colony == OWN_COLONY { self.doorstep() } else { self.camps.get(colony).copied() }
    }
}

pub(super) fn spawn_den(builder: &mut ThingBuilder, _: &kinds::Den) {
    builder.insert((Checkpoint, ThingState::OFF));
    if builder.level.calendar.is_some() {
        builder.insert(Usable::from_afar(Verb::Settle));
    }
}

/// Cats gather at these places, so the navigation mesh must reach them.
pub(super) fn add_walking_ranges(level: Res<CurrentLevel>, mut ranges: ResMut<WalkingRanges>) {
    let places =
        level.things.iter().filter(|thing| matches!(thing.kind, Kind::Camp(_) | Kind::Den(_) | Kind::Territory(_)));
    places.for_each(|place| ranges.add(place.at, &[], CATS.range));
}
