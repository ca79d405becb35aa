//! The shape of `content/tuning/story.toml`, which gives the values and their units.

use level::content::Reloadable;
use serde::Deserialize;

pub static STORY: Reloadable<StoryTuning> = Reloadable::new(|| level::content::parse("tuning/story.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoryTuning {
    pub ending: EndingTuning,
    pub guide: GuideTuning,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EndingTuning {
    pub spent: String,
    pub regained: String,
    pub lingering_seconds: f32,
    pub shell_height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GuideTuning {
    pub least_share: f32,
    pub least_radius: f32,
}
