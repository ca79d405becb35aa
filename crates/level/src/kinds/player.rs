//! The player, and what they rest in and climb.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Fields;
use crate::{Colour, Thing, checked};

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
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

/// A tightrope.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// The offset of its far end.
    #[serde(deserialize_with = "checked::point")]
    pub by: Vec3,
}

impl Fields for Line {}

impl Line {
    /// The points of its sagging curve.
    pub fn points(&self, thing: &Thing) -> [Vec3; 9] {
        /// As a share of its length.
        const SAG: f32 = 0.035;
        std::array::from_fn(|index| {
            let share = index as f32 / 8.0;
            thing.offset(self.by * share) - Vec3::Y * self.by.length() * SAG * 4.0 * share * (1.0 - share)
        })
    }
}

/// Somewhere to sharpen claws. It has no look of its own.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scratcher {}

impl Fields for Scratcher {}
