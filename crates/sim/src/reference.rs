//! What the features have registered, for the tests that hold the manual, the content and the view to it.

use level::{KindName, spelling};
use serde::{Deserialize, Deserializer, de::Error};
use strum::VariantArray;

use crate::{
    engine::{EventShape, Registry, ThingState},
    game::registry,
};

pub struct Reference {
    pub states: Vec<ThingState>,
    pub events: Vec<EventShape>,
    /// The kinds whose things are in snapshots, and so need a look that follows them.
    pub changing_kinds: Vec<KindName>,
    /// The kinds that are read straight from the level.
    pub fixed_kinds: Vec<KindName>,
}

pub fn reference() -> Reference {
    let Registry { states, events, spawners, .. } = registry();
    let kinds = || KindName::VARIANTS.iter().copied();
    let changing_kinds = kinds().filter(|kind| spawners.has_spawner(*kind)).collect();
    Reference { states, events, changing_kinds, fixed_kinds: kinds().filter(|kind| spawners.is_fixed(*kind)).collect() }
}

/// Content may name any state that a feature has registered.
impl<'de> Deserialize<'de> for ThingState {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (name, states) = (String::deserialize(input)?, registry().states);
        let unknown = || D::Error::custom(spelling::unknown("state", &name, states.iter().map(|state| state.name())));
        states.iter().copied().find(|state| state.name() == name).ok_or_else(unknown)
    }
}
