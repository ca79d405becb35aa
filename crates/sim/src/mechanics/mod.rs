//! What any creature or thing may have: health, effects, water, light, missiles and a use. Features meet through these.

mod appearance;
mod beams;
mod difficulty;
mod effects;
mod fields;
mod foliage;
mod health;
mod lasting;
mod light;
mod loose;
mod pits;
mod pokes;
mod projectiles;
mod sky;
mod tuning;
mod usable;
mod water;

pub use appearance::Appearance;
pub(crate) use appearance::SharedAppearance;
pub(crate) use beams::{BeamEnd, trace_beam};
use bevy_ecs::prelude::*;
pub(crate) use difficulty::CurrentRules;
pub use difficulty::{Difficulty, Rules};
pub use effects::EffectEvent;
pub(crate) use effects::{Effects, nourish};
pub(crate) use fields::{Drift, Field, FieldAction, FieldIndex};
pub(crate) use foliage::Foliage;
use glam::Vec3;
pub(crate) use health::{Attack, Breakable, Health, Hit, Hits, NeverDies, Revives, Shockable, Side};
pub use health::{DamageType, HealthEvent};
pub(crate) use lasting::{Checkpoint, Finishable};
pub use lasting::{Visit, Visits};
use level::kinds;
pub(crate) use light::{Lamp, Light, SKY_REACH};
pub use light::{Probe, Probes};
pub use loose::LooseStatus;
pub(crate) use loose::{Loose, LooseProp};
pub(crate) use pits::Pits;
pub(crate) use pokes::{Pokable, Pokes};
pub use projectiles::Missile;
pub(crate) use projectiles::Projectile;
pub use sky::Sky;
pub(crate) use sky::is_night;
pub(crate) use tuning::EffectTuning;
pub use tuning::{EFFECTS, LIGHT};
pub use usable::Verb;
pub(crate) use usable::{InReach, Usable, Use};
pub(crate) use water::{Wading, Water, WaterIndex, Waters};

use crate::engine::{Creature, Id, Registry, Velocity, declare_events, declare_states};

declare_states! {
    IDLE = "idle",
    WALK = "walk",
    RUN = "run",
    CROUCH = "crouch",
    JUMP = "jump",
    FALL = "fall",
    SWIM = "swim",
    CLIMB = "climb",
    FLY = "fly",
    SIT = "sit",
    DOZE = "doze",
    ROLL = "roll",
    EAT = "eat",
    TALK = "talk",
    GRAZE = "graze",
    WANDER = "wander",
    /// Watching for the player.
    WARY = "wary",
    FLEE = "flee",
    CHASE = "chase",
    /// Keeping the player company.
    FOLLOW = "follow",
    WIND_UP = "wind_up",
    ATTACK = "attack".busy(),
    STUNNED = "stunned",
    /// It has yet to turn up, or has left.
    AWAY = "away".gone(),
    DEAD = "dead".gone(),
    ON = "on",
    OFF = "off",
    WHOLE = "whole",
    BROKEN = "broken".gone().passable(),
    TAKEN = "taken".gone(),
    /// In the cat's mouth.
    CARRIED = "carried".gone(),
    MOVING = "moving",
    RESTING = "resting",
}

declare_events! {
    pub enum ThingEvent {
        /// The player pressed the use button on something.
        Used { source: Id, target: Id },
        /// A thing that fell out of the world, or out of its puzzle, is back.
        Returned { target: Id },
        Regrew { target: Id },
        /// A loose prop was knocked, or hit something.
        Clatter { target: Id, heavy: bool },
        Knocked { target: Id, ability: &'static str },
        Smashed { target: Id },
        Splash { source: Id, at: Vec3 },
        /// A missile has ended its flight.
        Splat { at: Vec3 },
    }
}

pub(crate) fn register(game: &mut Registry) {
    game.states(STATES).events(EVENTS).resource::<InReach>().resource::<Pokes>().resource_of_level(Foliage::of);
    game.fixed_kind::<kinds::Pit>().resource_of_level(Pits::of);
    game.summarise(|world| world.resource::<InReach>().verb).summarise(|world| world.get_resource::<Sky>().copied());
    for register in [
        appearance::register,
        lasting::register,
        loose::register,
        light::register,
        fields::register,
        water::register,
        effects::register,
        projectiles::register,
        health::register,
    ] {
        register(game);
    }
}

/// The name of a loose thing's prop, or of an animal's species.
#[derive(Component, Clone, Copy)]
pub(crate) struct Sort(pub &'static str);

/// The parts of anything that walks, gets wet and takes effects.
pub(crate) fn living() -> impl Bundle {
    (Creature, Velocity::default(), Effects::default(), Wading::default(), Drift::default())
}
