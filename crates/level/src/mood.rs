use serde::Deserialize;

use crate::{Colour, checked};

/// What gives a level a look and a sound of its own. The view has a usual value for each.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mood {
    /// What colours are multiplied by in the sun and out of it, in place of those of `daylight`.
    pub light: Option<Colour>,
    pub shade: Option<Colour>,
    pub sky: Option<Colour>,
    pub haze: Option<Colour>,
    /// Metres at which the haze has half its strength.
    #[serde(deserialize_with = "checked::positive")]
    pub haze_distance: Option<f32>,
    pub air: Air,
    pub masonry: Masonry,
}

/// How the level's stone, brick and wood are cut, laid and aged.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Masonry {
    #[default]
    Plain,
    Rustic,
    Damp,
    Sooty,
    Homely,
    Ancient,
}

/// What drifts about and is heard.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Air {
    #[default]
    Calm,
    Damp,
    Embers,
    Gale,
}
