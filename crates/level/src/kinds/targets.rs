//! What is there only to be hit.

use serde::Deserialize;

use super::Fields;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dummy {
    #[serde(default = "yes")]
    pub shockable: bool,
}

impl Fields for Dummy {
    fn is_switch(&self) -> bool {
        true
    }

    fn has_health(&self) -> bool {
        true
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crate {}

impl Fields for Crate {
    fn is_switch(&self) -> bool {
        true
    }

    fn has_health(&self) -> bool {
        true
    }
}

fn yes() -> bool {
    true
}
