//! The cats of a level file. One that has a goal walks to it, whenever it is not fighting.

mod tuning;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Thing, kinds, named_cats::Temper};
pub(crate) use tuning::CATS;

use crate::{
    engine::{HitSphere, OrderedQuery, Phase, Registry, ThingBuilder, ThingState, Walker, declare_states},
    features::fighting::{Combatant, Fighter},
    mechanics::{Effects, Health, Revives, Shockable, Side, living},
    player::PLAYER,
};

declare_states! {
    /// Waiting for a cat of higher precedence, or backing out of its way.
    YIELD = "yield",
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .kind(spawn)
        .systems(Phase::CreaturesThink, walk_to_goal)
        .systems(Phase::CreaturesMove, show_yielding);
}

fn spawn(builder: &mut ThingBuilder, cat: &kinds::Cat) {
    let rival = cat.colony.as_ref().filter(|_| cat.colony != builder.level.player().colony);
    let (side, body) = (rival.map_or(Side::Player, |colony| Side::of_colony(colony)), cat_body(Some(builder.thing)));
    builder
        .insert((Cat { goal: cat.goal }, body, side, Shockable, ThingState::IDLE))
        .walker(cat.goal.as_slice(), CATS.range);
    if cat.colony.is_some() {
        builder.insert((Fighter::new(builder.thing.at, Temper::Bold), Combatant::default()));
    }
}

/// What every cat but the player has. A thing of the level may set its health.
pub(crate) fn cat_body(thing: Option<&Thing>) -> impl Bundle + use<> {
    let health = thing.map_or(Health::full(PLAYER.cat.health), |thing| Health::of(thing, PLAYER.cat.health));
    (living(), HitSphere::standing(PLAYER.cat.height), health, Revives::after(CATS.revives_after))
}

#[derive(Component)]
pub(crate) struct Cat {
    pub goal: Option<Vec3>,
}

fn walk_to_goal(mut cats: OrderedQuery<(&Cat, &mut Walker, &Effects, &mut ThingState, Option<&Fighter>)>) {
    let speed = CATS.speed;
    for (cat, mut walker, effects, mut state, fighter) in &mut cats {
        if state.is_gone() || fighter.is_some_and(Fighter::is_busy) {
            continue;
        }
        if fighter.is_some() && cat.goal.is_none() {
            walker.stand(None);
        }
        *state = if effects.any(|condition| condition.stuns) {
            walker.stand(None);
            ThingState::STUNNED
        } else if cat.goal.is_none_or(|goal| walker.head_for(goal, speed)) {
            ThingState::IDLE
        } else {
            ThingState::APPROACH
        };
    }
}

/// Comes after the crowd has moved, so that the state is that of the step just made.
fn show_yielding(mut cats: OrderedQuery<(&Walker, &mut ThingState), With<Cat>>) {
    for (walker, mut state) in &mut cats {
        if walker.is_yielding() && matches!(*state, ThingState::IDLE | ThingState::APPROACH) {
            *state = ThingState::YIELD;
        }
    }
}
