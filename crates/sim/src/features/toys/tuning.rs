//! The shape of `content/tuning/toys.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static TOYS: Reloadable<ToyTuning> = Reloadable::new(|| level::content::parse("tuning/toys.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToyTuning {
    pub acorns: u32,
    pub clue_within: f32,
    pub clue_after: f32,
    pub forgetting: f32,
    pub pop_seconds: f32,
}
