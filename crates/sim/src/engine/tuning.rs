//! The shapes of the engine's files in `content/tuning/`, which give the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static MOTION: Reloadable<MotionTuning> = Reloadable::new(|| level::content::parse("tuning/motion.toml"));
pub static CROWD: Reloadable<CrowdTuning> = Reloadable::new(|| level::content::parse("tuning/crowd.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MotionTuning {
    pub step_height: f32,
    pub steepest_slope: f32,
    pub swim_depth: f32,
    pub abyss_depth: f32,
    pub walker_radius: f32,
    pub longest_jump: f32,
    pub highest_jump: f32,
    pub jump_cost: f32,
    pub wading_cost: f32,
    pub wakes_within: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrowdTuning {
    pub spacing: f32,
    pub acceleration: f32,
    pub turn_speed: f32,
    pub foresight: f32,
    pub wait_seconds: f32,
    pub wait_every: f32,
    pub stalled_share: f32,
    pub press_after: f32,
    pub back_off_seconds: f32,
    pub back_off_speed: f32,
    pub patience: f32,
    pub return_seconds: f32,
    pub shove_left: f32,
    pub leap_seconds: f32,
    pub leap_height: f32,
}
