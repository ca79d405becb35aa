//! The harmless dot that an aiming cat shows, and that other cats cannot leave alone.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::heading;

use super::{
    activity::Activity,
    charge::Charge,
    input::{Button, Controller},
    legs::Legs,
    modifiers::{Modifiers, Spark},
    tuning::PLAYER,
};
use crate::engine::{Against, Countdown, Physics, Place};

#[derive(Resource, Default)]
pub(crate) struct Dot {
    /// Where it lies on a solid, while it does.
    aimed: Option<Vec3>,
    /// The one that a cat with [`Spark::SecondDot`] has let go of, and how long that stays.
    left: Option<(Vec3, Countdown)>,
}

/// The part of a snapshot that says where a dot has been left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SecondDot(pub Vec3);

impl Dot {
    pub fn all(&self) -> impl Iterator<Item = Vec3> {
        self.aimed.into_iter().chain(self.left.map(|(at, _)| at))
    }

    pub fn nearest_to(&self, at: Vec3) -> Option<Vec3> {
        self.all().min_by(|one, other| one.distance(at).total_cmp(&other.distance(at)))
    }

    pub(super) fn second(&self) -> Option<SecondDot> {
        self.left.map(|(at, _)| SecondDot(at))
    }
}

pub(crate) fn aim_dot(
    physics: Res<Physics>,
    cat: Single<(&Controller, &Place, &Legs, &Activity, &Modifiers), With<Charge>>,
    mut dot: ResMut<Dot>,
) {
    let (input, place, legs, activity, modifiers) = *cat;
    let (eyes, ahead) = (legs.eyes(place), heading(place.facing));
    let along = input.aim_from(eyes, ahead);
    let shown = input.held(Button::Zoom) && activity.can_act();
    dot.left.take_if(|(_, stays)| stays.tick());
    if let Some(at) = dot.aimed.filter(|_| !shown && modifiers.spark == Some(Spark::SecondDot)) {
        dot.left = Some((at, Countdown(PLAYER.sparks.second_dot_seconds)));
    }
    dot.aimed =
        shown.then(|| physics.ray(eyes, along, PLAYER.laser.range, Against::Everything)).flatten().map(|hit| hit.point);
}
