//! The shape of `content/tuning/machines.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static MACHINES: Reloadable<MachineTuning> = Reloadable::new(|| level::content::parse("tuning/machines.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MachineTuning {
    pub platform_pause: f32,
    pub plate_mass: f32,
    pub pulse_warning: f32,
    pub drain_seconds: f32,
    pub treadle_radius: f32,
    pub flame_reach: f32,
}
