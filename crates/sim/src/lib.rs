//! The rules of Whiskerwatt. One [`PlayerInput`] goes into a [`Sim`] each tick; a [`Snapshot`] and [`GameEvent`]s come out.
//!
//! Nothing here draws, sounds or reads a device, and equal inputs give equal results on every machine.
//!
//! The floors, from the bottom, are `engine`, `mechanics`, `player` and `features`, and on top of them the game as a
//! whole, its saves and its scripts. Imports run only downwards. `engine/phases.rs` lists what a tick does, in order.

mod engine;
mod features;
mod game;
mod mechanics;
mod player;
mod queries;
mod reference;
mod review;
mod save;
pub mod script;
mod travel;

pub use engine::{
    DT, EventShape, FeatureEvent, GameEvent, Id, Leaping, MOTION, RayHit, Section, Snapshot, ThingKind, ThingSnapshot,
    ThingState, TimedEvent, Value,
};
pub use features::*;
pub use game::{Sim, Start, Tick};
pub use mechanics::{
    Appearance, DamageType, Difficulty, EFFECTS, EffectEvent, HealthEvent, LIGHT, LooseStatus, Missile, Probe, Probes,
    Rules, Sky, ThingEvent, Verb, Visit, Visits,
};
pub use player::{
    Button, Buttons, CareGiven, Choice, Deed, HopMark, Memory, Order, PLAYER, Photograph, PlayerEvent, PlayerInput,
    Progress, ProgressEvent, SecondDot, Skill, Spark, Vitals, tidy_name,
};
pub use queries::Sighting;
pub use reference::{Reference, reference};
pub use review::{check_dialogue, load_to_play};
pub use save::{Identity, Save, SaveFault, SaveHeader};
pub use travel::{Arrival, Journey};
