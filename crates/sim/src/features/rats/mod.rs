//! The rats of the works. They patrol or worship, chase what they notice, search for what they lose, and throw cheese.

mod mind;
mod senses;
mod tuning;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds;
use tuning::RATS;

use crate::{
    engine::{
        Countdown, HitSphere, Id, Phase, Place, Registry, ThingBuilder, ThingKind, ThingState, declare_events,
        declare_states,
    },
    mechanics::{Attack, DamageType, Health, Shockable, Side, living},
};

declare_states! {
    PATROL = "patrol",
    WORSHIP = "worship",
    SEARCH = "search",
    BITE = "bite",
    THROW = "throw",
}

declare_events! {
    pub enum RatEvent {
        /// A rat noticed the player.
        Alarm { target: Id },
        Threw { source: Id },
    }
}

impl Attack {
    const BITE: Self = Self::new("bite", DamageType::Slash).blockable();
    const CHEESE: Self = Self::new("cheese", DamageType::Blunt).blockable();
}

impl ThingKind {
    pub const CHEESE: Self = Self::new("cheese");
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .kind(spawn)
        .systems(Phase::CreaturesThink, (senses::perceive, mind::think))
        .systems(Phase::Reactions, senses::react_to_hits);
}

fn spawn(builder: &mut ThingBuilder, rat: &kinds::Rat) {
    let sphere = HitSphere { lift: RATS.radius, radius: RATS.radius * 1.3 };
    let body = (living(), sphere, Health::of(builder.thing, RATS.health), Side::Hostile, Shockable);
    builder
        .insert((Rat::new(builder.place(), rat), body, ThingState::IDLE))
        .walker(&rat.patrol, RATS.leash)
        .lasting(ThingState::DEAD);
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Plan {
    /// Walks its round, or worships at home if it has none.
    Routine,
    Chase,
    /// Goes to where it last knew the player to be, and looks about until the time is up.
    Search(Countdown),
    Bite(Countdown),
    Throw(Countdown),
    Stunned(Countdown),
}

#[derive(Component)]
pub(crate) struct Rat {
    home: Place,
    round: Vec<Vec3>,
    next_stop: usize,
    /// Rats of one group come to each other's aid.
    group: Option<String>,
    plan: Plan,
    sees_player: bool,
    last_known: Vec3,
    /// How much longer it keeps up a chase without seeing the player.
    memory: Countdown,
    pause: Countdown,
    bite_rest: Countdown,
    throw_rest: Countdown,
}

impl Rat {
    pub fn new(home: Place, rat: &kinds::Rat) -> Self {
        Self {
            home,
            round: rat.patrol.clone(),
            next_stop: 0,
            group: rat.group.clone(),
            plan: Plan::Routine,
            sees_player: false,
            last_known: home.at,
            memory: Countdown::default(),
            pause: Countdown::default(),
            bite_rest: Countdown::default(),
            throw_rest: Countdown::default(),
        }
    }

    /// The places that it goes when left alone.
    pub fn stops(&self) -> impl Iterator<Item = Vec3> {
        self.round.iter().copied().chain([self.home.at])
    }

    pub fn is_calm(&self) -> bool {
        matches!(self.plan, Plan::Routine | Plan::Search(_))
    }
}
