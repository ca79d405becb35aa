//! Food, which roaches eat up unless light or a shadow keeps them off.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds;
use serde::Serialize;

use super::{Plan, Roach, RoachEvent, senses::Senses, tuning::ROACHES};
use crate::{
    engine::{Countdown, DT, Events, HitSphere, Id, OrderedQuery, Place, ThingBuilder, ThingState},
    features::machines::SwitchesOnWhen,
    mechanics::ThingEvent,
};

/// Ticks between looks at the light on a food.
const LOOK_EVERY: u32 = 6;

#[derive(Component)]
pub(crate) struct Food {
    seconds: f32,
    pub course: Option<String>,
    pub dish: FoodStatus,
    /// Whether light or a passing shadow is on it, so that no roach will come.
    pub(super) is_exposed: bool,
    /// Until food of a course is served again, so that the course cannot be lost.
    replacement: Countdown,
}

/// How a food stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct FoodStatus {
    /// From 1 to 0.
    pub left: f32,
    /// Whether it is exposed, and its last roach has gone.
    #[serde(skip)]
    pub is_guarded: bool,
    /// From 0 to 1, while all of its course is guarded.
    #[serde(skip)]
    pub saving: f32,
}

impl Food {
    /// One roach eats all of it in `seconds`.
    pub fn new(seconds: f32, left: f32) -> Self {
        let dish = FoodStatus { left, ..FoodStatus::default() };
        Self { seconds, course: None, dish, is_exposed: false, replacement: Countdown::default() }
    }
}

pub(super) fn spawn(builder: &mut ThingBuilder, food: &kinds::Food) {
    let food = Food { course: food.course.clone(), ..Food::new(food.seconds.unwrap_or(ROACHES.food.seconds), 1.0) };
    builder
        .insert((food, HitSphere::standing(0.2), SwitchesOnWhen(ThingState::SAVED), ThingState::WHOLE))
        .lasting(ThingState::SAVED);
}

/// Light and shadows guard a food, and roaches eat one that is not guarded.
pub(crate) fn guard_food(
    mut senses: Senses,
    roaches: OrderedQuery<(&Roach, &Place)>,
    mut foods: OrderedQuery<(&Id, &mut Food, &Place, &mut ThingState)>,
    mut events: ResMut<Events>,
) {
    for (_, mut food, place, _) in &mut foods {
        if senses.stimuli.tick.is_multiple_of(LOOK_EVERY) {
            let top = place.at + Vec3::Y * 0.05;
            food.is_exposed =
                senses.passing_shadow(top).or_else(|| senses.beam(top)).is_some() || senses.is_bright(top, Vec3::Y);
        }
        food.dish.is_guarded = food.is_exposed;
    }
    for (roach, at) in roaches.iter().map(|(roach, place)| (roach, place.at)) {
        let Some((_, mut food, place, _)) = roach.dish.and_then(|dish| foods.get_mut(dish).ok()) else { continue };
        food.dish.is_guarded &= at.distance(place.at) > ROACHES.food.cleared_beyond;
        if roach.plan == Plan::Eat {
            food.dish.left = (food.dish.left - DT / food.seconds).max(0.0);
        }
    }
    for (id, mut food, _, mut state) in &mut foods {
        if *state == ThingState::WHOLE && food.dish.left == 0.0 {
            *state = ThingState::EATEN;
            food.replacement = Countdown(food.course.as_ref().map_or(0.0, |_| ROACHES.food.replaced_after));
            events.push(RoachEvent::Eaten { target: id.clone() });
        } else if food.replacement.tick() {
            (*state, food.dish.left) = (ThingState::WHOLE, 1.0);
            events.push(ThingEvent::Regrew { target: id.clone() });
        }
    }
}

/// A course whose every food stays guarded for long enough is covered for good.
pub(crate) fn save_courses(mut foods: OrderedQuery<(&Id, &mut Food, &mut ThingState)>, mut events: ResMut<Events>) {
    let mut all_guarded = BTreeMap::<String, bool>::new();
    for (_, food, state) in foods.iter().filter(|(.., state)| **state != ThingState::SAVED) {
        if let Some(course) = &food.course {
            *all_guarded.entry(course.clone()).or_insert(true) &= food.dish.is_guarded && *state == ThingState::WHOLE;
        }
    }
    for (id, mut food, mut state) in foods.iter_mut().filter(|(.., state)| **state != ThingState::SAVED) {
        let is_held = food.course.as_ref().is_some_and(|course| all_guarded[course]);
        food.dish.saving = if is_held { food.dish.saving + DT / ROACHES.food.saved_after } else { 0.0 };
        if food.dish.saving >= 1.0 {
            *state = ThingState::SAVED;
            events.push(RoachEvent::Saved { target: id.clone() });
        }
    }
}
