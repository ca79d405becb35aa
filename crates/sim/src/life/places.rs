//! The places of a level that life turns on, found once.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Kind, Level, Thing};

#[derive(Resource, Default)]
pub(crate) struct Places {
    pub camps: BTreeMap<String, Vec3>,
    /// The player's own den.
    pub home: Option<Thing>,
    /// The finds and the dens.
    pub sights: Vec<Thing>,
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
        if colony == super::OWN_COLONY { self.doorstep() } else { self.camps.get(colony).copied() }
    }
}

/// What the player knows a find or a den as.
pub(super) fn title_of(level: &Level, id: &str) -> String {
    level.thing(id).and_then(|thing| thing.kind.title()).unwrap_or(id).to_owned()
}
