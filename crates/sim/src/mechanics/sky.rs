//! The time of day and the weather, for whatever heeds them.

use bevy_ecs::prelude::*;
use level::{Moment, Weather};

use crate::engine::{CurrentLevel, Snapshot};

/// The time and the weather. Only a level with a calendar has one.
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub struct Sky {
    pub now: Moment,
    pub weather: Weather,
}

/// By the clock, or else by the level's own light.
pub(crate) fn is_night(sky: Option<&Sky>, level: &CurrentLevel) -> bool {
    sky.map_or(level.is_dark(), |sky| sky.now.is_night())
}

impl Snapshot {
    pub fn sky(&self) -> Option<Sky> {
        self.part().copied()
    }
}
