//! Sitting in boxes and napping in beds, which both heal.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds;

use super::{
    Player,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::{
    engine::{DT, Mover, OrderedQuery, Physics, Place, ThingBuilder, ThingState, Velocity},
    mechanics::{Health, InReach, Usable, Verb},
};

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(crate) enum Seat {
    Cardboard,
    Bed,
}

pub(crate) fn sit_down(
    physics: Res<Physics>,
    in_reach: Res<InReach>,
    seats: OrderedQuery<(&Seat, &Place)>,
    mut sitters: OrderedQuery<(&Legs, &mut Activity, &mut Place, &mut Velocity), Without<Seat>>,
) {
    let Some(used) = in_reach.used else { return };
    let (Ok((seat, spot)), Ok((legs, mut activity, mut place, mut velocity))) =
        (seats.get(used.thing), sitters.get_mut(used.user))
    else {
        return;
    };
    let at = Mover::new(&physics, legs.shape(), place.at).fly(place.at, spot.at - place.at).feet;
    *place = Place { at, facing: spot.facing };
    *activity = Activity::Sitting(*seat);
    *velocity = Velocity::default();
}

/// Any action ends idling at once. From a seat the cat may also meow, aim and shine its light.
pub(crate) fn get_up(player: Single<(&Controller, &mut Activity), With<Player>>) {
    use Button::*;
    let (input, mut activity) = player.into_inner();
    let stirs = match *activity {
        Activity::Sitting(_) => [Jump, Swat, Laser, Crouch, Dodge].into_iter().any(|button| input.pressed(button)),
        Activity::Idling(_) => !input.current.held.is_empty(),
        _ => return,
    };
    if stirs || input.stick() != Vec3::ZERO {
        *activity = Activity::Free;
    }
}

pub(crate) fn heal_while_resting(mut sitters: OrderedQuery<(&Activity, &mut Health)>) {
    for (activity, mut health) in &mut sitters {
        if matches!(activity, Activity::Sitting(_)) && health.points > 0.0 {
            health.heal(PLAYER.life.nap_healing_rate * DT);
        }
    }
}

pub(super) fn spawn_box(builder: &mut ThingBuilder, _: &kinds::Cardboard) {
    builder.insert((Seat::Cardboard, Usable::point(Verb::SitIn), ThingState::RESTING));
}
