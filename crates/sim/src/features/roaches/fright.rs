//! The player's side of it: screams, the fright that forces one, and gags.

use bevy_ecs::prelude::*;
use level::kinds::Effect;
use serde::Serialize;

use super::{Roach, RoachEvent, tuning::ROACHES};
use crate::{
    engine::{Countdown, DT, Events, Id, OrderedQuery},
    mechanics::Effects,
    player::{Activity, Button, Controller, Player, PlayerEvent, RespawnPoints},
};

/// What made the player scream.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scream {
    Button,
    Microphone,
    Fright,
}

/// The time that a scream still rings for.
#[derive(Resource, Default)]
pub(crate) struct Voice(Countdown);

impl Voice {
    pub fn is_screaming(&self) -> bool {
        self.0.is_running()
    }
}

/// Present in a `frightening` level.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct Fright {
    /// From 0 to 1.
    pub meter: f32,
    /// Since the last checkpoint.
    pub gags: u8,
    /// The seconds since the last touch.
    calm: f32,
}

/// The button, the microphone or a full fright meter makes the cat scream.
pub(crate) fn scream(
    player: Single<(&Id, &Controller, &Activity, &mut Effects), With<Player>>,
    mut fright: Option<ResMut<Fright>>,
    mut voice: ResMut<Voice>,
    mut events: ResMut<Events>,
) {
    let (id, input, activity, mut effects) = player.into_inner();
    voice.0.tick();
    let cause = match fright.as_deref_mut() {
        _ if !activity.is_awake() || *activity == Activity::Talking || effects.has(Effect::Gagging) => return,
        Some(fright) if fright.meter >= 1.0 => {
            fright.meter = 0.0;
            effects.apply(Effect::Cowed);
            Scream::Fright
        }
        _ if input.pressed(Button::Scream) => Scream::Button,
        _ if input.current.loudness > ROACHES.fright.loudness => Scream::Microphone,
        _ => return,
    };
    if cause != Scream::Microphone || !voice.is_screaming() {
        events.push(RoachEvent::Scream { source: id.clone(), cause });
    }
    voice.0 = Countdown(ROACHES.fright.scream_seconds);
}

/// Touches fill the meter, a swallowed roach is a gag, and too many gags send the player back.
pub(crate) fn take_fright(
    player: Single<(&Id, &mut Effects, &mut RespawnPoints), With<Player>>,
    mut roaches: OrderedQuery<&mut Roach>,
    fright: Option<ResMut<Fright>>,
    mut events: ResMut<Events>,
) {
    let ((id, mut effects, mut respawn_points), tuning) = (player.into_inner(), &ROACHES.fright);
    let touches = events.of().filter(|event| matches!(event, RoachEvent::Touched { .. })).count();
    let is_at_a_bed = events.of().any(|event| matches!(event, PlayerEvent::Checkpoint { .. }));
    // However many fly in at one scream, it is one gag.
    let gags = events.of().any(|event| matches!(event, RoachEvent::Swallowed { .. })) && !effects.has(Effect::Gagging);
    if gags {
        effects.apply(Effect::Gagging);
        events.push(RoachEvent::Gag { source: id.clone() });
        roaches.iter_mut().for_each(|mut roach| roach.break_off_charge());
    }
    let Some(mut fright) = fright else { return };
    fright.calm = if touches > 0 { 0.0 } else { fright.calm + DT };
    let ebb = if fright.calm > tuning.ebbs_after { tuning.ebb * DT } else { 0.0 };
    fright.meter = (fright.meter + touches as f32 * tuning.for_a_touch - ebb).clamp(0.0, 1.0);
    fright.gags = if is_at_a_bed { 0 } else { fright.gags.saturating_add(gags.into()) };
    if respawn_points.restarted {
        *fright = Fright::default();
        roaches.iter_mut().for_each(|mut roach| roach.go_home());
    } else if fright.gags >= tuning.most_gags && !effects.has(Effect::Gagging) {
        respawn_points.is_sent_back = true;
        events.push(RoachEvent::Routed { source: id.clone() });
    }
}
