//! The shape of `content/tuning/hunting.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static HUNTING: Reloadable<HuntTuning> = Reloadable::new(|| level::content::parse("tuning/hunting.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntTuning {
    pub pounce_range: [f32; 2],
    pub pounce_speed: f32,
    pub pounce_cone: f32,
    pub wiggle_seconds: f32,
    pub catch_radius: f32,
    pub alarm_rate: f32,
    pub calming_rate: f32,
    pub suspicious_at: f32,
    pub grazing_sight: f32,
    pub rear_sight: f32,
    pub cover_sight: f32,
    pub night_sight: f32,
    pub rain_hearing: f32,
    pub hushed_hearing: f32,
    pub smell_range: f32,
    pub graze_seconds: [f32; 2],
    pub watch_seconds: [f32; 2],
    pub stunned_seconds: f32,
    pub charred_seconds: f32,
    pub postures: Postures,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Postures {
    pub frozen: Presence,
    pub wiggling: Presence,
    pub creeping: Presence,
    pub standing: Presence,
    pub walking: Presence,
    pub rushing: Presence,
}

#[derive(Deserialize, Clone, Copy, Default)]
#[serde(deny_unknown_fields)]
pub struct Presence {
    pub sight: f32,
    pub noise: f32,
}
