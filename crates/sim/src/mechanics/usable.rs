//! What the use button can be pressed on. What a use does is up to the thing that was used.

use bevy_ecs::prelude::*;
use level::Volume;
use serde::Deserialize;

use crate::engine::Snapshot;

/// What the prompt offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Press,
    Pull,
    Open,
    Take,
    Eat,
    SitIn,
    Knead,
    Nap,
    Ride,
    GetOff,
    Talk,
    /// In a den.
    Settle,
    EatCatch,
    Lick,
    Purr,
    Offer,
    AwaitNight,
    Graft,
    SpendSpark,
    CurlUp,
    PickUp,
    PutDown,
    Scratch,
    Poke,
    GetOn,
    Snooze,
    FoundTown,
    ReadBoard,
    Build,
    /// With a resident of the town.
    Greet,
    Harvest,
    Sow,
    Make,
    Trade,
    /// At a happening.
    Help,
    ReadNotices,
    /// The museum.
    Visit,
}

#[derive(Component)]
pub(crate) struct Usable {
    pub verb: Verb,
    /// For a thing too large for its [`HitSphere`] to say what is within reach.
    pub volume: Option<Volume>,
    /// Metres beyond the usual reach from which it can be used.
    pub further: f32,
}

impl Usable {
    pub fn point(verb: Verb) -> Self {
        Self { verb, volume: None, further: 0.0 }
    }

    /// For what moves about, or is not walked right up to.
    pub fn from_afar(verb: Verb) -> Self {
        Self { further: 0.9, ..Self::point(verb) }
    }

    pub fn within(verb: Verb, volume: Volume) -> Self {
        Self { volume: Some(volume), ..Self::point(verb) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Use {
    pub thing: Entity,
    pub user: Entity,
}

#[derive(Resource, Default)]
pub(crate) struct InReach {
    pub verb: Option<Verb>,
    pub thing: Option<Entity>,
    /// Set for the tick of the press.
    pub used: Option<Use>,
}

impl InReach {
    pub fn was_used(&self, thing: Entity) -> bool {
        self.used.is_some_and(|used| used.thing == thing)
    }
}

impl Snapshot {
    /// What the use button would do now.
    pub fn prompt(&self) -> Option<Verb> {
        self.part().copied()
    }
}
