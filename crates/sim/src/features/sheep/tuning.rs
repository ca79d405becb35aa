//! The shape of `content/tuning/sheep.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static SHEEP: Reloadable<SheepTuning> = Reloadable::new(|| level::content::parse("tuning/sheep.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SheepTuning {
    pub height: f32,
    pub home_radius: f32,
    pub furthest_flight: f32,
    pub walk_speed: f32,
    pub longest_walk_seconds: f32,
    pub graze_seconds: [f32; 2],
    pub bleat_chance: f32,
    pub personal_space: f32,
    pub trot_speed: f32,
    pub hearing: f32,
    pub alarming_speed: f32,
    pub startled_within: f32,
    pub scatter_angle: f32,
    pub flee_speed: f32,
    pub flee_seconds: [f32; 2],
}
