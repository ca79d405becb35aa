//! Sheep.

use serde::Deserialize;

use super::Fields;
use crate::checked;

/// Its home is where it starts.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheep {
    #[serde(default, deserialize_with = "checked::positive")]
    pub home_radius: Option<f32>,
}

impl Fields for Sheep {}
