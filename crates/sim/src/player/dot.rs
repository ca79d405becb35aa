//! The harmless dot that an aiming cat shows, and that other cats cannot leave alone.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::heading;

use super::{
    activity::Activity,
    charge::Charge,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::engine::{Against, Physics, Place};

/// Where it lies on a solid, while it does.
#[derive(Resource, Default)]
pub(crate) struct Dot(pub Option<Vec3>);

pub(crate) fn aim_dot(
    physics: Res<Physics>,
    cat: Single<(&Controller, &Place, &Legs, &Activity), With<Charge>>,
    mut dot: ResMut<Dot>,
) {
    let (input, place, legs, activity) = *cat;
    let (eyes, ahead) = (legs.eyes(place), heading(place.facing));
    let along = input.aim_from(eyes, ahead);
    let shown = input.held(Button::Zoom) && activity.can_act();
    dot.0 =
        shown.then(|| physics.ray(eyes, along, PLAYER.laser.range, Against::Everything)).flatten().map(|hit| hit.point);
}
