//! The cats of a level file. One that has a goal walks to it, whenever it is not fighting.

use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::{State, crowd::Walker, effects::Effects, fighting::Fighter, tuning::TUNING};

#[derive(Component)]
pub(crate) struct Cat {
    pub goal: Option<Vec3>,
}

pub(crate) fn think(mut cats: Query<(&Cat, &mut Walker, &Effects, &mut State, Option<&Fighter>)>) {
    let speed = TUNING.crowd.cat_speed;
    for (cat, mut walker, effects, mut state, fighter) in &mut cats {
        if state.is_gone() || fighter.is_some_and(Fighter::is_busy) {
            continue;
        }
        if fighter.is_some() && cat.goal.is_none() {
            walker.stand(None);
        }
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
