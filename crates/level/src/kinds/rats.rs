//! The rats of the works.

use glam::Vec3;
use serde::Deserialize;

use super::Fields;
use crate::checked;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rat {
    /// With none, it stays where it is and worships.
    #[serde(default, deserialize_with = "checked::points")]
    pub patrol: Vec<Vec3>,
    pub group: Option<String>,
}

impl Fields for Rat {
    fn is_switch(&self) -> bool {
        true
    }

    fn team(&self) -> Option<&str> {
        self.group.as_deref()
    }

    fn has_health(&self) -> bool {
        true
    }
}
