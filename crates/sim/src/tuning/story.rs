//! The shape of the ending's and the field guide's part of `content/tuning.toml`.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub spent: String,
    pub regained: String,
    pub lingering_seconds: f32,
    pub shell_height: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guide {
    pub least_share: f32,
    pub least_radius: f32,
}
