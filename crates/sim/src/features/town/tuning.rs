//! The shape of `content/tuning/town.toml`, which gives the values and their units.

use std::collections::BTreeMap;

use level::{content::Reloadable, town::Cost};
use serde::Deserialize;

pub static TOWN: Reloadable<TownTuning> = Reloadable::new(|| level::content::parse("tuning/town.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownTuning {
    pub first_stores: Cost,
    pub orders_within: f32,
    pub awake_within: f32,
    pub tiers: Vec<Tier>,
    pub building: BuildingTuning,
    pub power: PowerTuning,
    pub strays: StrayTuning,
    pub residents: ResidentTuning,
    pub work: WorkTuning,
    pub market: MarketTuning,
    pub raids: RaidTuning,
    pub summons: SummonsTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub residents: usize,
    pub title: String,
    /// What it lets the player do.
    pub brings: String,
    pub scene: Vec<String>,
    pub prize: Option<String>,
    pub hours: Vec<u64>,
    pub droves: usize,
    pub drove: [usize; 2],
    pub distance: [f32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildingTuning {
    pub highest: f32,
    pub unevenness: f32,
    pub trunk_within: f32,
    pub water_within: f32,
    pub undo_steps: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowerTuning {
    pub a_shot: u32,
    pub reach: f32,
    pub lamp_hours: [f32; 2],
    pub restart_seconds: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StrayTuning {
    pub present_within: f32,
    pub near_within: f32,
    pub dot_distance: [f32; 2],
    pub dot_distance_in_rain: f32,
    pub speed: f32,
    pub tags_along_within: f32,
    pub snub_seconds: f32,
    pub balk_seconds: f32,
    pub stay_days: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResidentTuning {
    pub speed: f32,
    pub run_speed: f32,
    pub wakes_at: [f32; 2],
    pub pastime_seconds: [f32; 2],
    pub stroll_share: f32,
    pub nap_share: f32,
    pub new_hours: f32,
    pub favourite_share: f32,
    pub longest_queue: usize,
    pub dot_distance: f32,
    pub most_companions: usize,
    pub kitten_days: u64,
    pub kitten_size: f32,
    pub grown_for_a_kitten: usize,
    pub food_for_a_kitten: u32,
    pub cats_for_an_acorn: usize,
    pub pastimes: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorkTuning {
    pub share: f32,
    pub day_shift: [f32; 2],
    pub night_shift: [f32; 2],
    pub gathered: f32,
    pub finds: Vec<(String, f32)>,
    pub caught: f32,
    pub catch: String,
    pub from_a_territory: u32,
    pub regions: BTreeMap<String, String>,
    pub from_a_coil: Cost,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarketTuning {
    pub lot: u32,
    pub for_an_exhibit: u32,
    pub purse: u32,
    pub cats_for_an_acorn: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RaidTuning {
    pub from_tier: usize,
    pub hours: [u64; 2],
    pub chance: f32,
    pub lit_share: f32,
    pub roaches: u32,
    pub eaten_in: f32,
    pub seen_within: f32,
    pub share: f32,
    pub most: u32,
    pub a_watcher_saves: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SummonsTuning {
    pub party_seconds: f32,
    pub stampede_tier: usize,
    pub marchers: usize,
    pub march_seconds: f32,
    pub feast_tier: usize,
    pub cats_for_a_dish: usize,
    pub feast_kittens: usize,
    pub parade_tier: usize,
    pub sweep_with: usize,
    pub sweep_within: f32,
    pub vigil: Vigil,
}

/// The residents wait at a place, from when one flag is set until another is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vigil {
    pub at: String,
    pub from: String,
    pub until: String,
    pub within: f32,
    pub cats: usize,
}
