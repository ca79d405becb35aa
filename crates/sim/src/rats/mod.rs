//! The rats of the works. They patrol or worship, chase what they notice, search for what they lose, and throw cheese.

mod mind;
mod senses;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds;
pub(crate) use mind::think;
pub(crate) use senses::{perceive, react};

use crate::things::{Countdown, Place};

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
    pub fn haunts(&self) -> impl Iterator<Item = Vec3> {
        self.round.iter().copied().chain([self.home.at])
    }

    fn is_calm(&self) -> bool {
        matches!(self.plan, Plan::Routine | Plan::Search(_))
    }
}
