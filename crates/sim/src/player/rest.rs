//! Sitting in boxes, which heals.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Button;

use super::{Activity, Legs};
use crate::{
    DT,
    command::Input,
    health::Health,
    interaction::InReach,
    motion::{Mover, Velocity},
    physics::Physics,
    things::Place,
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Seat;

pub(crate) fn sit_down(
    physics: Res<Physics>,
    in_reach: Res<InReach>,
    seats: Query<&Place, With<Seat>>,
    mut sitters: Query<(&Legs, &mut Activity, &mut Place, &mut Velocity), Without<Seat>>,
) {
    let Some(used) = in_reach.used else { return };
    let (Ok(seat), Ok((legs, mut activity, mut place, mut velocity))) =
        (seats.get(used.thing), sitters.get_mut(used.user))
    else {
        return;
    };
    let at = Mover::new(&physics, legs.shape(), place.at).fly(place.at, seat.at - place.at).feet;
    *place = Place { at, facing: seat.facing };
    *activity = Activity::Sitting;
    *velocity = Velocity::default();
}

/// Moving or any action ends a sit. Meowing and aiming from a box do not.
pub(crate) fn get_up(input: Res<Input>, mut activity: Single<&mut Activity>) {
    let acts =
        [Button::Jump, Button::Swat, Button::Laser, Button::Crouch].into_iter().any(|button| input.pressed(button));
    if **activity == Activity::Sitting && (acts || input.stick() != Vec3::ZERO) {
        **activity = Activity::Free;
    }
}

pub(crate) fn nap(mut sitters: Query<(&Activity, &mut Health)>) {
    for (activity, mut health) in &mut sitters {
        if *activity == Activity::Sitting && health.points > 0.0 {
            health.heal(TUNING.life.nap_healing_rate * DT);
        }
    }
}
