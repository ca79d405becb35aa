//! The sections for fights and for the hunt.

use std::collections::BTreeMap;

use level::residents::Temper;
use serde::Deserialize;

use crate::Blow;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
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
    pub knockback_speed: f32,
    pub licking_wounds: f32,
    pub swipe: Strike,
    pub spring: Strike,
    pub tempers: BTreeMap<Temper, Mettle>,
}

impl Fight {
    pub fn blow(&self, blow: Blow) -> &Strike {
        match blow {
            Blow::Swipe => &self.swipe,
            Blow::Spring => &self.spring,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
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
pub struct Mettle {
    pub rest: [f32; 2],
    pub springs: f32,
    pub strength: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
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
