//! The shape of `content/tuning/animals.toml`, which gives the values and their units.

use std::collections::BTreeMap;

use level::{animals::Answer, content::Reloadable};
use serde::Deserialize;

pub static ANIMALS: Reloadable<AnimalTuning> = Reloadable::new(|| level::content::parse("tuning/animals.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnimalTuning {
    pub graze_seconds: [f32; 2],
    pub longest_walk_seconds: f32,
    pub cry_chance: f32,
    pub heard_within: f32,
    pub alarming_speed: f32,
    pub startled_within: f32,
    pub scatter_angle: f32,
    pub tempted_within: f32,
    pub leap_height: f32,
    pub flight: [f32; 2],
    pub butt_distance: f32,
    pub seconds: BTreeMap<Answer, f32>,
}
