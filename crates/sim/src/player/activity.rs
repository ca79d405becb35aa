//! What the player is busy with.

use bevy_ecs::prelude::*;

use super::{
    Player, balancing::Balance, climbing::Hold, dodging::Hop, hopping::Flight, idling::Pastime, legs::Legs, rest::Seat,
};
use crate::engine::{Countdown, ThingState, Velocity};

/// Being one value, it cannot be two things at once.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Activity {
    #[default]
    Free,
    Kneading,
    Rolling,
    Sitting(Seat),
    Idling(Pastime),
    Dodging(Hop),
    Pouncing(Hop),
    Climbing(Hold),
    Balancing(Balance),
    /// In the air, bound for one spot.
    Hopping(Flight),
    Scratching(Countdown),
    Posing(&'static str),
    /// On a mount, or in the seat of a mover.
    Riding(Entity),
    Talking,
    Blocking,
    /// Licking or purring, as the state says, for a creature that wants [`Care`].
    Tending(Entity, ThingState),
    Stunned,
    Napping(Countdown),
    Struck(Countdown),
    AwaitingName,
    Dead(Countdown),
}

impl Activity {
    /// Whether the player is in the game, rather than in its opening or in a faint.
    pub fn is_awake(self) -> bool {
        !matches!(self, Self::Napping(_) | Self::Struck(_) | Self::AwaitingName | Self::Dead(_))
    }

    /// Whether eyes and voice answer their buttons.
    pub fn can_act(self) -> bool {
        self.is_awake() && !matches!(self, Self::Dodging(_) | Self::Pouncing(_) | Self::Talking | Self::Stunned)
    }

    pub fn has_free_paws(self) -> bool {
        self.can_act() && !matches!(self, Self::Climbing(_) | Self::Riding(_))
    }

    /// Whether the player's own legs hold them up.
    pub fn stands_alone(self) -> bool {
        !matches!(self, Self::Climbing(_) | Self::Balancing(_) | Self::Riding(_))
    }

    /// The animation that passes the time, if the player is idling or posing.
    pub fn pastime(self) -> Option<&'static str> {
        match self {
            Self::Idling(Pastime { name, .. }) | Self::Posing(name) => Some(name),
            _ => None,
        }
    }
}

pub(super) fn set_state(player: Single<(&Activity, &Legs, &Velocity, &mut ThingState), With<Player>>) {
    let (activity, legs, velocity, mut state) = player.into_inner();
    *state = match activity {
        Activity::Pouncing(_) => ThingState::POUNCE,
        Activity::Balancing(_) => ThingState::BALANCE,
        Activity::Scratching(_) => ThingState::SCRATCH,
        Activity::Posing(_) => ThingState::POSE,
        Activity::Free | Activity::Hopping(_) => legs.state(velocity.0),
        Activity::Kneading => ThingState::KNEAD,
        Activity::Rolling => ThingState::ROLL,
        Activity::Sitting(Seat::Cardboard) | Activity::Idling(_) => ThingState::SIT,
        Activity::Sitting(Seat::Bed) => ThingState::DOZE,
        Activity::Dodging(_) => ThingState::DODGE,
        Activity::Climbing(_) => ThingState::CLIMB,
        Activity::Riding(_) => ThingState::RIDE,
        Activity::Talking => ThingState::TALK,
        Activity::Blocking => ThingState::BLOCK,
        Activity::Tending(_, state) => *state,
        Activity::Stunned => ThingState::STUNNED,
        Activity::Napping(_) => ThingState::NAP,
        Activity::Struck(_) => ThingState::STRUCK,
        Activity::AwaitingName => ThingState::DAZED,
        Activity::Dead(_) => ThingState::DEAD,
    };
}
