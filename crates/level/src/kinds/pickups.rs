//! What lies about to be picked up.

use serde::Deserialize;

use super::Fields;
use crate::{Fault, Names, checked, links::check_each, spelling::known_among};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    pub item: String,
}

impl Fields for Pickup {
    fn is_switch(&self) -> bool {
        true
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["item"], [&self.item], |item| known_among("item", item, names.own.item_names()))
    }
}

/// Pickups round a point. Loading puts them in its place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub item: String,
    pub count: u8,
    #[serde(deserialize_with = "checked::positive")]
    pub radius: f32,
}

impl Fields for Patch {}
