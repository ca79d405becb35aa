//! The graphics presets. The view says what each of them draws.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Lowest,
    Low,
    Medium,
    High,
}

impl Preset {
    pub fn lighter(self) -> Option<Self> {
        Self::VARIANTS.iter().copied().rfind(|other| *other < self)
    }
}
