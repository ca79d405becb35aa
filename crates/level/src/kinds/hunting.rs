//! Prey that a level places.

use serde::Deserialize;

use super::Fields;
use crate::{
    Fault, Names,
    links::{check_each, known_item},
    props::ItemSort,
};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prey {
    pub species: String,
}

impl Fields for Prey {
    fn check(&self, _: &Names) -> Result<(), Fault> {
        check_each(&["species"], [&self.species], |name| known_item("species", name, |sort| sort == ItemSort::Prey))
    }
}
