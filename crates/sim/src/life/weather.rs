//! What the sky is doing, and whom it wets.

use bevy_ecs::prelude::*;
use glam::{IVec3, Vec3};
use level::{
    Moment, Weather,
    calendar::{Calendar, TICKS_AN_HOUR},
    noise,
};

use crate::{
    Effect,
    effects::Effects,
    game::{Stage, by_weight},
    physics::{Against, Physics},
    player::Legs,
    thickets::Thickets,
    things::Place,
    tuning::LIFE,
};

/// The time and the weather. Only a level with a calendar has one.
#[derive(Resource, Debug, Clone, Copy, PartialEq)]
pub struct Sky {
    pub now: Moment,
    pub weather: Weather,
}

impl Sky {
    /// The weather follows from the time alone, so it needs no saving.
    pub(crate) fn at(now: Moment, calendar: Calendar) -> Self {
        let roll = noise::hash(IVec3::new((now.0 / TICKS_AN_HOUR / LIFE.weather.spell) as i32, 3, 5));
        let forecast = by_weight(&LIFE.weather.odds[&now.season()], roll).copied().filter(|_| now.day() > 0);
        Self { now, weather: calendar.weather.or(forecast).unwrap_or(Weather::Clear) }
    }
}

/// By the clock, or else by the level's own light.
pub(crate) fn is_night(sky: Option<&Sky>, stage: &Stage) -> bool {
    sky.map_or(stage.0.is_dark(), |sky| sky.now.is_night())
}

/// Rain wets a cat that has neither a tree nor a roof over it.
pub(crate) fn rain(
    (sky, physics, thickets): (Res<Sky>, Res<Physics>, Res<Thickets>),
    player: Single<(&Place, &Legs, &mut Effects)>,
) {
    let (place, legs, mut effects) = player.into_inner();
    let has_a_roof = || physics.ray(legs.eyes(place), Vec3::Y, 30.0, Against::Fixed).is_some();
    if sky.weather == Weather::Rain && !thickets.shelters(place.at) && !has_a_roof() {
        effects.apply(Effect::Wet);
    }
}
