//! The cone of light from the cat's eyes.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading, turn_between};

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::engine::{Events, Id, Physics, Place};

#[derive(Component, Default)]
pub(crate) struct Flashlight {
    /// Where it shines from, and along, while it is on.
    pub beam: Option<(Vec3, Vec3)>,
}

impl Flashlight {
    /// Whether its light falls on a point, or on the solid of the thing there.
    pub fn lights(&self, physics: &Physics, point: Vec3, thing: Entity) -> bool {
        let Some((from, axis)) = self.beam else { return false };
        let (way, distance) = (point - from).normalize_and_length();
        distance < PLAYER.flashlight.range
            && way.dot(axis) > libm::cosf((PLAYER.flashlight.cone / 2.0).to_radians())
            && physics.light_ray(from, way, distance).is_none_or(|hit| hit.owner == Some(thing))
    }
}

/// It follows the aim as far as a neck turns.
pub(crate) fn aim_flashlight(
    cat: Single<(&Id, &Controller, &Activity, &Legs, &Place, &mut Flashlight), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (id, input, activity, legs, place, mut flashlight) = cat.into_inner();
    let toggled = input.pressed(Button::Flashlight) && activity.can_act();
    let on = flashlight.beam.is_some() != toggled;
    events.extend(toggled.then_some(PlayerEvent::Flashlight { source: id.clone(), on }));
    flashlight.beam = on.then(|| {
        let (eyes, ahead, most) = (legs.eyes(place), heading(place.facing), PLAYER.flashlight.neck_turn);
        let wanted = input.aim_from(eyes, ahead);
        let aside = turn_between(place.facing, facing_of(wanted));
        // Past its limit the neck turns back, so that the light never leaps from one shoulder to the other.
        let turned = aside.abs().min(most).min((180.0 - aside.abs()) * most / (180.0 - most) * 2.0).copysign(aside);
        (eyes, (heading(place.facing + turned) * wanted.with_y(0.0).length()).with_y(wanted.y))
    });
}
