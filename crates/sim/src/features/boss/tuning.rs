//! The shape of `content/tuning/boss.toml`, which gives the values and their units.

use std::collections::BTreeMap;

use level::content::Reloadable;
use serde::Deserialize;

use super::ninja::{Ability, Move};

pub static BOSS: Reloadable<BossTuning> = Reloadable::new(|| level::content::parse("tuning/boss.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossTuning {
    pub pillar: PillarTuning,
    pub ninja: NinjaTuning,
    pub amigo: AmigoTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PillarTuning {
    pub radius: f32,
    pub height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NinjaTuning {
    pub health: f32,
    pub radius: f32,
    pub height: f32,
    pub wakes_within: f32,
    pub forgets_beyond: f32,
    pub walk_speed: f32,
    pub turn_speed: f32,
    pub aiming_turn_speed: f32,
    pub energy_seconds: f32,
    pub desire_rates: BTreeMap<Ability, f32>,
    pub wind_ups: BTreeMap<Move, f32>,
    pub hiss_holds_up: f32,
    pub hurry_seconds: f32,
    pub hurry_factor: f32,
    pub massive_share: f32,
    pub throws_back: f32,
    pub rumble_seconds: f32,
    pub swat_share: f32,
    pub flinch_seconds: f32,
    pub reeling_factor: f32,
    pub snap: SnapTuning,
    pub stomp: StompTuning,
    pub charge: ChargeAbilityTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SnapTuning {
    pub from: f32,
    pub reach: f32,
    pub spread: f32,
    pub damage: f32,
    pub seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StompTuning {
    pub after: f32,
    pub damage: f32,
    pub seconds: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChargeAbilityTuning {
    pub speeds: [f32; 2],
    pub longest: f32,
    pub reel: f32,
    pub reel_when_blocked: f32,
    pub grudge: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AmigoTuning {
    pub health: f32,
    pub radius: f32,
    pub height: f32,
    pub run_speed: f32,
    pub turn_speed: f32,
    pub too_near: f32,
    pub far_enough: f32,
    pub spot_tries: usize,
    pub spot_range: f32,
    pub longest_run: f32,
    pub dither_seconds: f32,
    pub gape_seconds: f32,
    pub spell_seconds: [f32; 2],
    pub eager_seconds: [f32; 2],
    pub spell_damage: f32,
    pub spell_speed: f32,
    pub spell_range: f32,
    pub lick_seconds: f32,
    pub revived_share: f32,
    pub remark_seconds: f32,
    pub silence_seconds: f32,
}
