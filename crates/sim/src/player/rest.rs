//! Sitting in boxes and napping in beds, which both heal.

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

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(crate) enum Seat {
    Cardboard,
    Bed,
}

pub(crate) fn sit_down(
    physics: Res<Physics>,
    in_reach: Res<InReach>,
    seats: Query<(&Seat, &Place)>,
    mut sitters: Query<(&Legs, &mut Activity, &mut Place, &mut Velocity), Without<Seat>>,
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
pub(crate) fn get_up(input: Res<Input>, mut activity: Single<&mut Activity>) {
    use Button::*;
    let stirs = match **activity {
        Activity::Sitting(_) => [Jump, Swat, Laser, Crouch, Dodge].into_iter().any(|button| input.pressed(button)),
        Activity::Idling(_) => !input.command.held.is_empty(),
        _ => return,
    };
    if stirs || input.stick() != Vec3::ZERO {
        **activity = Activity::Free;
    }
}

pub(crate) fn nap(mut sitters: Query<(&Activity, &mut Health)>) {
    for (activity, mut health) in &mut sitters {
        if matches!(activity, Activity::Sitting(_)) && health.points > 0.0 {
            health.heal(TUNING.life.nap_healing_rate * DT);
        }
    }
}
