//! Holding the use button by a creature: a lick that revives it, or a purr that lulls it.

use bevy_ecs::prelude::*;
use level::facing_of;

use super::{
    Player,
    activity::Activity,
    input::{Button, Controller},
};
use crate::{
    engine::{DT, OrderedQuery, Place, ThingState},
    mechanics::{InReach, Usable, Verb},
};

/// Degrees a second at which two who talk, or tend each other, turn face to face.
pub(crate) const FACING_SPEED: f32 = 300.0;

/// What a creature wants of the player, all in one go.
#[derive(Component)]
pub(crate) struct Care {
    /// The player's state as they give it.
    manner: ThingState,
    seconds: f32,
    /// From 0 to 1.
    pub given: f32,
}

/// The share of a lick or a purr that a creature has had, while it wants one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CareGiven(pub f32);

impl Care {
    pub fn lick(seconds: f32) -> (Self, Usable) {
        (Self { manner: ThingState::LICK, seconds, given: 0.0 }, Usable::from_afar(Verb::Lick))
    }

    pub fn purr(seconds: f32) -> (Self, Usable) {
        (Self { manner: ThingState::PURR, seconds, given: 0.0 }, Usable::from_afar(Verb::Purr))
    }

    pub fn is_given(&self) -> bool {
        self.given >= 1.0
    }
}

/// While the use button is held, the player gives [`Care`] to a creature that wants it.
pub(crate) fn tend(
    in_reach: Res<InReach>,
    player: Single<(&Controller, &mut Activity, &mut Place), With<Player>>,
    mut patients: OrderedQuery<(Entity, &mut Care, &Place), Without<Player>>,
) {
    let (input, mut activity, mut place) = player.into_inner();
    let tended = match *activity {
        Activity::Tending(patient, _) => {
            *activity = Activity::Free;
            Some(patient)
        }
        Activity::Free => in_reach.thing,
        _ => None,
    };
    for (patient, mut care, theirs) in &mut patients {
        if tended == Some(patient) && input.held(Button::Interact) {
            *activity = Activity::Tending(patient, care.manner);
            care.given += DT / care.seconds;
            let facing = facing_of(theirs.at - place.at);
            place.turn_towards(facing, FACING_SPEED);
        } else {
            care.given = 0.0;
        }
    }
}
