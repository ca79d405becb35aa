//! The rules of Whiskerwatt. One [`Command`] goes into a [`Sim`] each tick; a [`Snapshot`] and [`Event`]s come out.
//!
//! Nothing here draws, sounds or reads a device, and equal commands give equal results on every machine.
//! `tick.rs` lists what a tick does, in order.

mod boss;
mod cats;
mod chimeras;
mod command;
mod crowd;
mod difficulty;
mod effects;
mod event;
mod fields;
mod fighting;
mod game;
mod health;
mod herding;
mod hunting;
mod interaction;
mod lessons;
mod life;
mod light;
mod loose;
mod machines;
mod motion;
mod mounts;
mod navigation;
mod newcomers;
mod physics;
mod pickups;
mod playback;
mod player;
mod progress;
mod projectiles;
mod rats;
mod recording;
mod roaches;
mod save;
mod senses;
mod snapshot;
mod spatial;
mod spawn;
mod story;
mod talk;
mod thickets;
mod things;
mod tick;
mod trace;
pub mod tuning;
mod water;
mod zones;

pub use boss::{Ability, Bout, Move, Resolve, Thought, Threat, Verdict, pillar_covers, pillar_shadow};
pub use chimeras::{Chimeras, Courtship, Perception, Trust};
pub use command::{Choice, Command};
pub use effects::Effect;
pub use event::{Event, Timed};
pub use fighting::{Blow, Tell};
pub use game::{Sim, Start};
pub use health::DamageType;
pub use herding::{BestTimes, Round};
pub use hunting::{Stalking, Stock};
pub use interaction::Verb;
pub use life::{
    Age, Bag, Bond, Chart, Domains, Entry, Errand, Family, Feat, Forebear, Fray, Genes, Happening, Kitten, Life,
    OWN_COLONY, Score, Skills, Skirmish, Sky, Tally, WORDS,
};
pub use light::{Probe, Probes};
pub use newcomers::Guise;
pub use physics::RayHit;
pub use playback::{Cue, Playback};
pub use progress::{Memory, Progress, tidy_name};
pub use recording::Recording;
pub use roaches::{Dish, Fright, Scream};
pub use save::{Identity, Save, SaveFault, SavedCat, SavedPlace, SavedStory, Underway, Visit};
pub use senses::Sighting;
pub use snapshot::{Snapshot, ThingState};
pub use story::{Behaviour, GUIDE, Guide, LEADS, Lead, Subject};
pub use talk::{Speech, check_yarn};
pub use things::{Id, State};
pub use trace::Trace;

/// Seconds in a tick.
pub const DT: f32 = 1.0 / level::TICK_RATE as f32;
