//! The shape of `content/tuning/targets.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static TARGETS: Reloadable<TargetTuning> = Reloadable::new(|| level::content::parse("tuning/targets.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetTuning {
    pub crate_health: f32,
    pub dummy_health: f32,
    pub dummy_respawn_seconds: f32,
}
