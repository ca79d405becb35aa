//! The kinds of the farm: strays, where they belong, and what distracts them.

use glam::Vec3;
use serde::Deserialize;

use super::Fields;
use crate::checked;

/// Its home is where it starts.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stray {
    #[serde(default, deserialize_with = "checked::positive")]
    pub home_radius: Option<f32>,
    /// It bolts when a neighbour does, and makes its home wherever it stops.
    #[serde(default)]
    pub stampedes: bool,
}

impl Fields for Stray {
    fn has_health(&self) -> bool {
        true
    }
}

/// Strays that fill a box. Loading puts them in its place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Herd {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub count: u32,
    #[serde(default, deserialize_with = "checked::positive")]
    pub home_radius: Option<f32>,
    #[serde(default)]
    pub stampedes: bool,
}

impl Fields for Herd {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pen {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// How many strays in it turn it on. Without this, every stray must be in some pen.
    pub count: Option<std::num::NonZeroU16>,
}

impl Fields for Pen {
    fn is_switch(&self) -> bool {
        true
    }

    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Catnip {
    /// From how far it draws strays.
    #[serde(default, deserialize_with = "checked::positive")]
    pub range: Option<f32>,
}

impl Fields for Catnip {}
