//! The shape of `content/tuning/valley.toml`, which gives the values and their units.

use std::collections::BTreeMap;

use level::{
    Colour, Season, Weather,
    content::Reloadable,
    named_cats::{Reply, Temper},
};
use serde::Deserialize;

use super::Perk;
use crate::player::Skill;

pub static VALLEY: Reloadable<ValleyTuning> = Reloadable::new(|| level::content::parse("tuning/valley.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValleyTuning {
    pub distant_beyond: f32,
    pub weather: WeatherTuning,
    pub hunger: HungerTuning,
    pub bag: BagTuning,
    pub skills: SkillsTuning,
    pub prey: PreyTuning,
    pub territory: TerritoryTuning,
    pub fame: FameTuning,
    pub colonies: BTreeMap<String, Colony>,
    pub friends: FriendsTuning,
    pub company: CompanyTuning,
    pub stories: StoriesTuning,
    pub courtship: CourtshipTuning,
    pub neighbours: NeighboursTuning,
    pub family: FamilyTuning,
    pub den: DenTuning,
    pub festivals: FestivalsTuning,
}

#[derive(Deserialize)]
pub struct WeatherTuning {
    pub spell: u64,
    #[serde(flatten)]
    pub odds: BTreeMap<Season, Vec<(Weather, f32)>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HungerTuning {
    pub at_first: f32,
    pub an_hour: f32,
    pub asleep_share: f32,
    pub peckish_below: f32,
    pub hungry_below: f32,
    pub mends_a_second: f32,
    pub empty_run: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BagTuning {
    pub of_each: u32,
    pub materials_in_a_heap: u32,
    pub acorns_for_a_find: u32,
    pub find_range: f32,
    pub sight: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkillsTuning {
    pub levels: [u32; 5],
    pub for_a_catch: u32,
    pub for_a_win: u32,
    pub for_swimming: u32,
    pub for_a_herb: u32,
    pub for_a_lesson: u32,
    pub a_level: f32,
    pub lesson_divisor: u32,
    pub most_a_day: [u32; 5],
    pub perks: BTreeMap<Skill, [Perk; 5]>,
    pub quick_wiggle: f32,
    pub soft_paws: f32,
    pub rare_below: f32,
    pub rare_prey: f32,
    pub lick_wounds: f32,
    pub charging_swim: f32,
    pub mending_swim: f32,
    pub beachcombing: (f32, Vec<String>),
    pub big_bag: u32,
    pub quick_regrowth: f32,
    pub hearty_herbs: f32,
    pub sprint_swim: f32,
    pub reads_prey_within: [f32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PreyTuning {
    pub most: usize,
    pub appears_at: [f32; 2],
    pub forgotten_beyond: f32,
    pub catch_toll: f32,
    pub colony_toll: f32,
    pub most_taken: f32,
    pub breeding: BTreeMap<Season, f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TerritoryTuning {
    pub skirmish_hours: [u64; 2],
    pub lasts_hours: f32,
    pub musters_within: f32,
    pub begins_within: f32,
    pub abandoned_beyond: f32,
    pub stand_off_seconds: f32,
    pub longest_seconds: f32,
    pub a_side: usize,
    pub outnumbered_by: usize,
    pub a_patrol: usize,
    pub acorns_for_a_win: u32,
    pub for_a_win: i32,
    pub against_the_foe: i32,
    pub for_a_favour: i32,
    pub for_a_gift: i32,
    pub for_leaving: i32,
    pub hostile_at: i32,
    pub patrol_chance: f32,
    pub friends_to_found: usize,
    pub own_members: [usize; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FameTuning {
    pub catches: u32,
    pub finds: usize,
    pub upgrades: usize,
    pub mischiefs: usize,
    pub town_tiers: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colony {
    pub title: String,
    pub colour: Colour,
    /// Why it fights, and what its winners say to a cat who has helped.
    pub cause: String,
    pub thanks: String,
    /// Those of its nameless fighters.
    pub coats: Vec<String>,
    #[serde(default)]
    pub wares: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FriendsTuning {
    pub levels: [u32; 5],
    pub for_a_talk: i32,
    pub for_a_favour: i32,
    pub for_a_date: i32,
    pub for_a_festival: i32,
    pub gifts: BTreeMap<Reply, i32>,
    pub follows_at: BTreeMap<Temper, usize>,
    pub second_favour_at: usize,
    pub dates_at: usize,
    pub recruits_at: usize,
    pub proposal_at: usize,
    pub friend_at: usize,
    pub close_at: usize,
    pub days_between_thanks: u64,
    pub most_companions: usize,
    pub markup: [f32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompanyTuning {
    pub stroll_speed: f32,
    pub journey_speed: f32,
    pub chase_speed: f32,
    pub chase_range: f32,
    pub heel: f32,
    pub lost_beyond: f32,
    pub dot_range: f32,
    pub pastimes: Vec<String>,
    pub festival_hours: [f32; 2],
    pub household_sleeps: [f32; 2],
    pub mates_hours: [f32; 2],
    pub outing_hours: [f32; 2],
    pub shop_hours: [f32; 2],
    pub visiting_hours: [f32; 2],
    pub visits_every: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoriesTuning {
    pub scenes_open_at: [usize; 3],
    pub days_between_scenes: u64,
    pub for_a_scene: i32,
    pub acorns_for_a_scene: u32,
    pub waits_within: f32,
    pub begins_within: f32,
    pub happening_days: u64,
    pub days_between_happenings: u64,
    pub missed_comes_again_after: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CourtshipTuning {
    pub days_between_dates: u64,
    pub least_days: u64,
    pub wedding_place: String,
    pub wedding_node: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NeighboursTuning {
    pub days_between_newcomers: u64,
    pub most_newcomers: usize,
    pub days_between_pairs: u64,
    pub days_to_a_litter: u64,
    pub most_born_here: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FamilyTuning {
    pub litter: [usize; 2],
    pub most_kittens: usize,
    pub days_an_age: u64,
    pub spark_chance: f32,
    pub days_between_presents: u64,
    pub sizes: [f32; 4],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DenTuning {
    pub upgrades: Vec<(String, u32)>,
    pub bed: String,
    pub larder: String,
    pub nursery: String,
    pub garden: String,
    pub lookout: String,
    pub lookout_sight: f32,
    pub bedtime: f32,
    pub wakes_at: f32,
    pub nap_hours: f32,
    pub travel_speed: f32,
}

#[derive(Deserialize)]
pub struct FestivalsTuning {
    pub green: String,
    pub seconds: f32,
    pub radius: f32,
    pub acorns: u32,
    pub blossom_fall: [f32; 2],
    pub pumpkin_seconds: f32,
    pub snowball_ring: f32,
    pub snowball_cost: f32,
    pub snowball_speed: f32,
    #[serde(flatten)]
    pub games: BTreeMap<Season, FestivalGameTuning>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FestivalGameTuning {
    pub goal: i32,
    pub every: f32,
    pub prize: String,
    pub garments: Vec<String>,
}
