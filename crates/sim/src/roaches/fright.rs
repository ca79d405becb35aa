//! The player's side of it: screams, the fright that forces one, and gags.

use bevy_ecs::prelude::*;
use level::Button;
use serde::Serialize;

use super::Roach;
use crate::{
    DT, Effect, Event,
    command::Input,
    effects::Effects,
    event::Events,
    player::{Activity, Refuges},
    things::Countdown,
    tuning::TUNING,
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

pub(crate) fn scream(
    input: Res<Input>,
    player: Single<(&Activity, &mut Effects)>,
    mut fright: Option<ResMut<Fright>>,
    mut voice: ResMut<Voice>,
    mut events: ResMut<Events>,
) {
    let (activity, mut effects) = player.into_inner();
    voice.0.tick();
    let cause = match fright.as_deref_mut() {
        _ if !activity.is_awake() || *activity == Activity::Talking || effects.has(Effect::Gagging) => return,
        Some(fright) if fright.meter >= 1.0 => {
            fright.meter = 0.0;
            effects.apply(Effect::Cowed);
            Scream::Fright
        }
        _ if input.pressed(Button::Scream) => Scream::Button,
        _ if input.command.loudness > TUNING.fright.loudness => Scream::Microphone,
        _ => return,
    };
    if cause != Scream::Microphone || !voice.is_screaming() {
        events.push(Event::Scream { cause });
    }
    voice.0 = Countdown(TUNING.fright.scream_seconds);
}

pub(crate) fn take_fright(
    player: Single<(&mut Effects, &mut Refuges)>,
    mut roaches: Query<&mut Roach>,
    fright: Option<ResMut<Fright>>,
    mut events: ResMut<Events>,
) {
    let ((mut effects, mut refuges), tuning) = (player.into_inner(), &TUNING.fright);
    let count = |fits: fn(&Event) -> bool| events.0.iter().filter(|event| fits(event)).count();
    let touches = count(|event| matches!(event, Event::Touched { .. }));
    let is_at_a_bed = count(|event| matches!(event, Event::Checkpoint { .. })) > 0;
    // However many fly in at one scream, it is one gag.
    let gags = count(|event| matches!(event, Event::Swallowed { .. })) > 0 && !effects.has(Effect::Gagging);
    if gags {
        effects.apply(Effect::Gagging);
        events.push(Event::Gag);
        roaches.iter_mut().for_each(|mut roach| roach.break_off_charge());
    }
    let Some(mut fright) = fright else { return };
    fright.calm = if touches > 0 { 0.0 } else { fright.calm + DT };
    let ebb = if fright.calm > tuning.ebbs_after { tuning.ebb * DT } else { 0.0 };
    fright.meter = (fright.meter + touches as f32 * tuning.for_a_touch - ebb).clamp(0.0, 1.0);
    fright.gags = if is_at_a_bed { 0 } else { fright.gags.saturating_add(gags.into()) };
    if refuges.restarted {
        *fright = Fright::default();
        roaches.iter_mut().for_each(|mut roach| roach.go_home());
    } else if fright.gags >= tuning.most_gags && !effects.has(Effect::Gagging) {
        refuges.is_sent_back = true;
        events.push(Event::Routed);
    }
}
