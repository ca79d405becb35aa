//! The shape of `content/tuning/roaches.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static ROACHES: Reloadable<RoachesTuning> = Reloadable::new(|| level::content::parse("tuning/roaches.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoachesTuning {
    pub roach: RoachTuning,
    pub food: FoodTuning,
    pub fright: FrightTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoachTuning {
    pub crawl: Pace,
    pub flee: Pace,
    pub burst_seconds: [f32; 2],
    pub pause_seconds: [f32; 2],
    pub whim: f32,
    pub turn_speed: f32,
    pub least_drop: f32,
    pub fly_chance: f32,
    pub fly_speed: f32,
    pub fly_distance: [f32; 2],
    pub scream_range: f32,
    pub charge_wind_up: [f32; 2],
    pub charge_rise: f32,
    pub charge_speed: f32,
    pub longest_charge: f32,
    pub charge_again_after: f32,
    pub big_movement: f32,
    pub big_movement_seconds: f32,
    pub big_movement_range: f32,
    pub attack_chance: f32,
    pub startled_seconds: [f32; 2],
    pub scatter_radius: f32,
    pub stare_range: f32,
    pub stare_angle: f32,
    pub shadow_girth: f32,
    pub looks_for_dark_at: Vec<f32>,
    pub food_range: f32,
    pub eating_reach: f32,
    pub detour_seconds: [f32; 2],
    pub touch_reach: f32,
    pub touch_again_after: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pace {
    pub speed: f32,
    pub weave: f32,
    pub wavelength: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoodTuning {
    pub seconds: f32,
    pub cleared_beyond: f32,
    pub saved_after: f32,
    pub replaced_after: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrightTuning {
    pub loudness: f32,
    pub scream_seconds: f32,
    pub for_a_touch: f32,
    pub ebbs_after: f32,
    pub ebb: f32,
    pub most_gags: u8,
}
