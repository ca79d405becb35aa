//! The shape of `content/tuning/fighting.toml`, which gives the values and their units.

use std::collections::BTreeMap;

use level::{content::Reloadable, named_cats::Temper};
use serde::Deserialize;

use super::Blow;

pub static FIGHTING: Reloadable<FightTuning> = Reloadable::new(|| level::content::parse("tuning/fighting.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightTuning {
    pub detect_range: f32,
    pub call_range: f32,
    pub grudge_seconds: f32,
    pub crowding_cost: f32,
    pub threat_worth: f32,
    pub loyalty_worth: f32,
    pub ring_radius: f32,
    pub ring_step: f32,
    pub elbow_room: f32,
    pub run_speed: f32,
    pub circle_speed: f32,
    pub limp_speed: f32,
    pub breather: f32,
    pub commit_seconds: f32,
    pub feint_every: [f32; 2],
    pub feint_distance: f32,
    pub whim_every: [f32; 2],
    pub hiss_seconds: f32,
    pub hiss_range: f32,
    pub hiss_again_after: f32,
    pub call_seconds: f32,
    pub flinch_seconds: f32,
    pub poise_seconds: f32,
    pub guard_seconds: f32,
    pub follow_through: f32,
    pub knockback_speed: f32,
    pub licking_wounds: f32,
    pub swipe: StrikeTuning,
    pub spring: StrikeTuning,
    pub tempers: BTreeMap<Temper, TemperTuning>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrikeTuning {
    pub wind_up: f32,
    pub seconds: f32,
    pub speed: f32,
    pub reach: f32,
    pub damage: f32,
    pub recovery: f32,
}

/// How a cat of one temper fights.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TemperTuning {
    pub rest: [f32; 2],
    pub springs: f32,
    pub strength: f32,
}

impl FightTuning {
    pub fn blow(&self, blow: Blow) -> &StrikeTuning {
        match blow {
            Blow::Swipe => &self.swipe,
            Blow::Spring => &self.spring,
        }
    }
}
