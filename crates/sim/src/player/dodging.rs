//! The two moves that the stick does not steer: a dodge, and reeling from a stun.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::heading;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::{
    engine::{Countdown, Events, Id, Place, Velocity},
    mechanics::{Effects, Health},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Hop {
    pub velocity: Vec3,
    left: Countdown,
}

impl Hop {
    pub fn new(velocity: Vec3, seconds: f32) -> Self {
        Self { velocity, left: Countdown(seconds) }
    }

    /// Lets one tick of it pass.
    pub fn is_over(&mut self) -> bool {
        self.left.tick()
    }
}

/// The time until the next dodge.
#[derive(Component, Default)]
pub(crate) struct Recovery(Countdown);

/// Along the stick, or backwards without it.
pub(crate) fn dodge(
    player: Single<
        (&Id, &Controller, &Legs, &Place, &mut Activity, &mut Recovery, &mut Health, &mut Velocity),
        With<Player>,
    >,
    mut events: ResMut<Events>,
) {
    let (id, input, legs, place, mut activity, mut recovery, mut health, mut velocity) = player.into_inner();
    let tuning = &PLAYER.dodge;
    recovery.0.tick();
    health.guard.tick();
    if let Activity::Dodging(hop) = &mut *activity
        && hop.is_over()
    {
        (*activity, velocity.0) = (Activity::Free, Vec3::Y * velocity.0.y);
    }
    if input.pressed(Button::Dodge) && activity.has_free_paws() && legs.ground.is_some() && !recovery.0.is_running() {
        let direction = input.stick().normalize_or(-heading(place.facing));
        let velocity = direction * tuning.distance / tuning.seconds;
        *activity = Activity::Dodging(Hop::new(velocity, tuning.seconds));
        (recovery.0, health.guard) = (Countdown(tuning.every), Countdown(tuning.unhurt_seconds));
        events.push(PlayerEvent::Dodge { source: id.clone(), direction });
    }
}

/// A stun ends whatever the player was doing, and throws them back the way that they came.
pub(crate) fn reel_from_stun(
    player: Single<(&Effects, &Place, &mut Legs, &mut Activity, &mut Velocity), With<Player>>,
) {
    let (effects, place, mut legs, mut activity, mut velocity) = player.into_inner();
    match (effects.any(|condition| condition.stuns), *activity == Activity::Stunned) {
        (true, false) if activity.is_awake() => {
            legs.jumps.shove(-velocity.0.with_y(0.0).normalize_or(heading(place.facing)) * PLAYER.life.stun_knockback);
            (*activity, *velocity) = (Activity::Stunned, Velocity::default());
        }
        (false, true) => *activity = Activity::Free,
        _ => {}
    }
}
