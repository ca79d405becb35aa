//! The shape of `content/tuning/cats.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static CATS: Reloadable<CatTuning> = Reloadable::new(|| level::content::parse("tuning/cats.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CatTuning {
    pub speed: f32,
    pub range: f32,
    pub revives_after: f32,
}
