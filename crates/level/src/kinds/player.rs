//! The player, and what they rest in and climb.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Fields;
use crate::{Colour, checked};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    #[serde(default)]
    pub species: Species,
    pub colony: Option<String>,
}

impl Fields for Player {
    fn has_health(&self) -> bool {
        true
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    #[default]
    Cat,
    Mouse,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {}

impl Fields for Checkpoint {
    fn is_checkpoint(&self) -> bool {
        true
    }
}

/// A box to sit in.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cardboard {}

impl Fields for Cardboard {}

/// Its `at` is its lower end.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rope {
    #[serde(deserialize_with = "checked::positive")]
    pub length: f32,
}

impl Fields for Rope {}

/// It hangs across its facing.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Curtain {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub colour: Option<Colour>,
}

impl Fields for Curtain {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}
