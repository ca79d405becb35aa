//! A cat that is left alone sits down, and finds things to do.

use bevy_ecs::prelude::*;

use super::{Activity, Legs};
use crate::{
    Choice, Event, State,
    command::Input,
    effects::Effects,
    event::Events,
    game::Dice,
    health::Hits,
    motion::Velocity,
    things::Countdown,
    tuning::{Condition, TUNING},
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
        Self(Countdown(TUNING.idle.after_seconds))
    }
}

pub(crate) fn idle(
    input: Res<Input>,
    hits: Res<Hits>,
    player: Single<(Entity, &Legs, &Velocity, &Effects, &mut Activity, &mut Stillness)>,
    mut dice: ResMut<Dice>,
    mut events: ResMut<Events>,
) {
    let (entity, legs, velocity, effects, mut activity, mut stillness) = player.into_inner();
    let troubled = effects.any(Condition::harms) || hits.0.iter().any(|hit| hit.target == entity);
    let at_ease = !input.acts() && !troubled && legs.state(velocity.0) == State::Idle;
    let posed = input.command.choice == Some(Choice::Pose);

    let name = match &mut *activity {
        Activity::Free if at_ease => (stillness.0.tick() || posed).then_some(TUNING.idle.first.as_str()),
        Activity::Idling(pastime) if at_ease => (pastime.left.tick() || posed).then(|| {
            let others: Vec<_> = TUNING.idle.animations.iter().filter(|name| *name != pastime.name).collect();
            others[dice.below(others.len())].as_str()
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
        *activity = Activity::Idling(Pastime { name, left: Countdown(dice.between(TUNING.idle.interval)) });
        events.push(Event::IdleAnimation { name });
    }
}
