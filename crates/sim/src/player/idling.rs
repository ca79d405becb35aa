//! A cat that is left alone sits down, and finds things to do.

use bevy_ecs::prelude::*;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Choice, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::{
    engine::{Countdown, Events, Id, RandomStreams, ThingState, Velocity},
    mechanics::{EffectTuning, Effects, Hits},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Pastime {
    pub name: &'static str,
    /// Until the next begins.
    left: Countdown,
}

/// The time until a cat that does nothing sits down.
#[derive(Component)]
pub(crate) struct Stillness(Countdown);

impl Default for Stillness {
    fn default() -> Self {
        Self(Countdown(PLAYER.idle.after_seconds))
    }
}

/// Sits a still cat down, and changes its pastime now and then.
pub(crate) fn idle(
    hits: Res<Hits>,
    player: Single<(&Id, &Controller, Entity, &Legs, &Velocity, &Effects, &mut Activity, &mut Stillness), With<Player>>,
    mut streams: ResMut<RandomStreams>,
    mut events: ResMut<Events>,
) {
    let random = streams.of("idling");
    let (id, input, entity, legs, velocity, effects, mut activity, mut stillness) = player.into_inner();
    let troubled = effects.any(EffectTuning::harms) || hits.0.iter().any(|hit| hit.target == entity);
    let at_ease = !input.acts() && !troubled && legs.state(velocity.0) == ThingState::IDLE;
    let posed = input.current.choice == Some(Choice::Pose);

    let name = match &mut *activity {
        Activity::Free if at_ease => (stillness.0.tick() || posed).then_some(PLAYER.idle.first.as_str()),
        Activity::Idling(pastime) if at_ease => (pastime.left.tick() || posed).then(|| {
            let others: Vec<_> = PLAYER.idle.animations.iter().filter(|name| *name != pastime.name).collect();
            others[random.below(others.len())].as_str()
        }),
        busy => {
            *stillness = Stillness::default();
            if let Activity::Idling(_) = busy {
                *busy = Activity::Free;
            }
            None
        }
    };
    if let Some(name) = name {
        *activity = Activity::Idling(Pastime { name, left: Countdown(random.between(PLAYER.idle.interval)) });
        events.push(PlayerEvent::IdleAnimation { source: id.clone(), name });
    }
}
