//! The fighters of the last fight, and their cover.

use serde::Deserialize;

use super::Fields;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ninja {}

impl Fields for Ninja {
    fn has_health(&self) -> bool {
        true
    }

    fn is_switch(&self) -> bool {
        true
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Amigo {}

impl Fields for Amigo {
    fn has_health(&self) -> bool {
        true
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pillar {}

impl Fields for Pillar {}
