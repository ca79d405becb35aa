//! The cats that a level places.

use glam::Vec3;
use serde::Deserialize;

use super::Fields;
use crate::checked;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cat {
    pub colony: Option<String>,
    /// A point to walk to.
    #[serde(default, deserialize_with = "checked::point")]
    pub goal: Option<Vec3>,
}

impl Fields for Cat {
    fn has_health(&self) -> bool {
        true
    }
}
