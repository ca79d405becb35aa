//! Cats other than the player and the strays. One that has a goal walks to it.

use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::{State, crowd::Walker, effects::Effects, tuning::TUNING};

#[derive(Component)]
pub(crate) struct Cat {
    pub goal: Option<Vec3>,
}

pub(crate) fn think(mut cats: Query<(&Cat, &mut Walker, &Effects, &mut State)>) {
    let speed = TUNING.crowd.cat_speed;
    for (cat, mut walker, effects, mut state) in cats.iter_mut().filter(|(.., state)| !state.is_gone()) {
        *state = if effects.any(|condition| condition.stuns) {
            walker.stand(None);
            State::Stunned
        } else if cat.goal.is_none_or(|goal| walker.head_for(goal, speed)) {
            State::Idle
        } else {
            State::Approach
        };
    }
}

/// Comes after the crowd has moved, so that the state is that of the step just made.
pub(crate) fn show_yielding(mut cats: Query<(&Walker, &mut State), With<Cat>>) {
    for (walker, mut state) in &mut cats {
        if walker.is_yielding() && matches!(*state, State::Idle | State::Approach) {
            *state = State::Yield;
        }
    }
}
