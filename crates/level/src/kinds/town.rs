//! Where the player may build a town.

use glam::Vec3;
use serde::Deserialize;

use super::Fields;
use crate::checked;

/// Ground that may be built on. Only its width and depth matter.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownLand {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
}

impl Fields for TownLand {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

/// Where the town is founded. Its square is the ground in front of this.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TownSign {}

impl Fields for TownSign {}
