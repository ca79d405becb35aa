//! The shape of `content/tuning/herding.toml`, which gives the values and their units.

use level::{content::Reloadable, kinds::Effect};
use serde::Deserialize;

pub static STRAYS: Reloadable<StrayTuning> = Reloadable::new(|| level::content::parse("tuning/herding.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrayTuning {
    pub home_radius: f32,
    pub flee_distance: f32,
    pub calm_margin: f32,
    pub flee_speed: f32,
    pub dash_seconds: f32,
    pub hemmed_in_seconds: f32,
    pub stampede_hemmed_in_seconds: f32,
    pub wary_seconds: f32,
    pub return_speed: f32,
    pub settling_speed: f32,
    pub stampede_distance: f32,
    pub stampede_seconds: f32,
    pub dot_distance: [f32; 2],
    pub dot_speed: f32,
    pub snub_seconds: f32,
    pub at_large: WanderTuning,
    pub penned: WanderTuning,
    pub cardboard: LureTuning,
    pub catnip: LureTuning,
}

/// How a stray wanders.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WanderTuning {
    pub speed: [f32; 2],
    pub seconds: [f32; 2],
    pub resting_share: f32,
}

/// How a box or catnip works on a stray.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LureTuning {
    pub range: f32,
    pub speed: f32,
    pub holds_within: f32,
    pub flee_distance: f32,
    pub stops_a_flight: bool,
    pub is_shared: bool,
    pub gives: Option<(Effect, f32)>,
}

impl StrayTuning {
    /// How near the player may come to a stray that is not busy with a lure.
    pub fn nerve(&self, stampedes: bool) -> f32 {
        if stampedes { self.stampede_distance } else { self.flee_distance }
    }
}
