//! The shape of `content/tuning/mounts.toml`, which gives the values and their units.

use std::collections::BTreeMap;

use level::{
    content::Reloadable,
    kinds::{Effect, MountSpecies},
};
use serde::Deserialize;

pub static MOUNTS: Reloadable<MountTuning> = Reloadable::new(|| level::content::parse("tuning/mounts.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MountTuning {
    pub dismount_height: f32,
    pub dismount_distance: f32,
    pub call_distance: f32,
    pub species: BTreeMap<MountSpecies, MountStats>,
}

/// What a mount's body can do.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MountStats {
    pub radius: f32,
    pub height: f32,
    pub saddle: f32,
    pub mass: f32,
    pub walk_speed: f32,
    pub run_speed: f32,
    pub swim_speed: f32,
    pub air_speed: f32,
    #[serde(default)]
    pub climb_speed: f32,
    pub seconds_to_top_speed: f32,
    pub turn_speed: f32,
    pub draught: f32,
    pub gravity: f32,
    pub jump_height: f32,
    pub leap_height: f32,
    pub flaps: u8,
    pub glide_sink: Option<f32>,
    pub proof: Option<Effect>,
}
