//! The sections for the crowd and for strays.

use serde::Deserialize;

use crate::Effect;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crowd {
    pub cat_speed: f32,
    pub cat_range: f32,
    pub cat_revives_after: f32,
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
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stray {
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
    pub at_large: Whims,
    pub penned: Whims,
    pub cardboard: Temptation,
    pub catnip: Temptation,
}

impl Stray {
    /// How near the player may come to a stray that is not busy with a lure.
    pub fn nerve(&self, stampedes: bool) -> f32 {
        if stampedes { self.stampede_distance } else { self.flee_distance }
    }
}

/// How a stray wanders.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whims {
    pub speed: [f32; 2],
    pub seconds: [f32; 2],
    pub resting_share: f32,
}

/// How a box or catnip works on a stray.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Temptation {
    pub range: f32,
    pub speed: f32,
    pub holds_within: f32,
    pub flee_distance: f32,
    pub stops_a_flight: bool,
    pub is_shared: bool,
    pub gives: Option<(Effect, f32)>,
}
