//! Holding the use button by a creature: a lick that revives it, or a purr that lulls it.

use bevy_ecs::prelude::*;
use level::{Button, facing_of};

use super::Activity;
use crate::{
    DT, State, Verb,
    command::Input,
    interaction::{InReach, Usable},
    things::Place,
};

/// What a creature wants of the player, all in one go.
#[derive(Component)]
pub(crate) struct Care {
    /// The player's state as they give it.
    manner: State,
    seconds: f32,
    /// From 0 to 1.
    pub given: f32,
}

impl Care {
    pub fn lick(seconds: f32) -> (Self, Usable) {
        (Self { manner: State::Lick, seconds, given: 0.0 }, Usable::from_afar(Verb::Lick))
    }

    pub fn purr(seconds: f32) -> (Self, Usable) {
        (Self { manner: State::Purr, seconds, given: 0.0 }, Usable::from_afar(Verb::Purr))
    }

    pub fn is_given(&self) -> bool {
        self.given >= 1.0
    }
}

pub(crate) fn tend(
    (input, in_reach): (Res<Input>, Res<InReach>),
    player: Single<(&mut Activity, &mut Place)>,
    mut patients: Query<(Entity, &mut Care, &Place), Without<Activity>>,
) {
    let (mut activity, mut place) = player.into_inner();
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
            place.turn_towards(facing, crate::talk::TURN_SPEED);
        } else {
            care.given = 0.0;
        }
    }
}
