//! The harmless dot that an aiming cat shows, and that other cats cannot leave alone.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Button, heading};

use super::{Activity, Charge, Legs};
use crate::{
    command::Input,
    physics::{Against, Physics},
    things::Place,
    tuning::TUNING,
};

/// Where it lies on a solid, while it does.
#[derive(Resource, Default)]
pub(crate) struct Dot(pub Option<Vec3>);

pub(crate) fn point(
    input: Res<Input>,
    physics: Res<Physics>,
    cat: Single<(&Place, &Legs, &Activity), With<Charge>>,
    mut dot: ResMut<Dot>,
) {
    let (place, legs, activity) = *cat;
    let (eyes, ahead) = (legs.eyes(place), heading(place.facing));
    let along = input.aim_from(eyes, ahead);
    let shown = input.held(Button::Zoom) && activity.can_act();
    dot.0 =
        shown.then(|| physics.ray(eyes, along, TUNING.laser.range, Against::Everything)).flatten().map(|hit| hit.point);
}
