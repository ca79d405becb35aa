//! What the sky does when, and whom it wets.

use bevy_ecs::prelude::*;
use glam::{IVec3, Vec3};
use level::{
    Moment, Weather,
    calendar::{Calendar, TICKS_AN_HOUR},
    kinds::Effect,
    noise,
};

use super::tuning::VALLEY;
use crate::{
    engine::{Against, Physics, Place, by_weight},
    mechanics::{Effects, Foliage, Sky},
    player::{Legs, Player},
};

impl Sky {
    /// The weather follows from the time alone, so it needs no saving.
    pub(crate) fn at(now: Moment, calendar: Calendar) -> Self {
        let roll = noise::hash(IVec3::new((now.0 / TICKS_AN_HOUR / VALLEY.weather.spell) as i32, 3, 5));
        let forecast = by_weight(&VALLEY.weather.odds[&now.season()], roll).copied().filter(|_| now.day() > 0);
        Self { now, weather: calendar.weather.or(forecast).unwrap_or(Weather::Clear) }
    }
}

/// Rain wets a cat that has neither a tree nor a roof over it.
pub(crate) fn rain(
    (sky, physics, foliage): (Res<Sky>, Res<Physics>, Res<Foliage>),
    player: Single<(&Place, &Legs, &mut Effects), With<Player>>,
) {
    let (place, legs, mut effects) = player.into_inner();
    let has_a_roof = || physics.ray(legs.eyes(place), Vec3::Y, 30.0, Against::Fixed).is_some();
    if sky.weather == Weather::Rain && !foliage.shelters(place.at) && !has_a_roof() {
        effects.apply(Effect::Wet);
    }
}
