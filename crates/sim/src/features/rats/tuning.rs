//! The shape of `content/tuning/rats.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static RATS: Reloadable<RatTuning> = Reloadable::new(|| level::content::parse("tuning/rats.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RatTuning {
    pub health: f32,
    pub radius: f32,
    pub patrol_speed: f32,
    pub chase_speed: f32,
    pub sight_range: f32,
    pub sight_angle: f32,
    pub dark_sight_range: f32,
    pub smell_range: f32,
    pub walk_hearing: f32,
    pub run_hearing: f32,
    pub leash: f32,
    pub memory_seconds: f32,
    pub search_seconds: f32,
    pub pause_seconds: [f32; 2],
    pub stun_seconds: f32,
    pub knockback_speed: f32,
    pub bite_reach: f32,
    pub bite_wind_up: f32,
    pub bite_damage: f32,
    pub throw_range: [f32; 2],
    pub throw_wind_up: f32,
    pub throw_speed: f32,
    pub throw_damage: f32,
    pub throw_rest: [f32; 2],
    pub bite_rest: f32,
}
