//! The shape of `content/tuning/chimeras.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

use crate::features::mounts::MountStats;

pub static CHIMERAS: Reloadable<ChimerasTuning> = Reloadable::new(|| level::content::parse("tuning/chimeras.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChimerasTuning {
    pub chimera: ChimeraTuning,
    pub owlwolf: OwlwolfTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChimeraTuning {
    pub unnamed: String,
    pub bench_reach: f32,
    pub called_beyond: f32,
    pub sense_range: f32,
    pub stats: MountStats,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwlwolfTuning {
    pub name: String,
    pub gives: String,
    pub ring: f32,
    pub leash: f32,
    pub prowl_speed: f32,
    pub stalk_speed: f32,
    pub turn_speed: f32,
    pub sight: f32,
    pub hearing: f32,
    pub alarm_rate: f32,
    pub calming_rate: f32,
    pub hoot_every: [f32; 2],
    pub hoot_seconds: f32,
    pub swoops_from: f32,
    pub wind_up: f32,
    pub swoop_speed: f32,
    pub swoop_seconds: f32,
    pub swoop_height: f32,
    pub swoop_reach: f32,
    pub swoop_damage: f32,
    pub watch_range: f32,
    pub watch_seconds: f32,
    pub begs_from: f32,
    pub meal_seconds: f32,
    pub purr_seconds: f32,
    pub yawn_seconds: f32,
    pub sleep_seconds: f32,
    pub night_falls: f32,
}
