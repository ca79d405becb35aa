//! The kinds of a living valley: whose land it is, where cats live, and what there is to find.

use serde::Deserialize;

use super::Fields;
use crate::{
    Fault, Names,
    links::{check_each, known_colony, known_item, known_region},
    props::ItemSort,
};

/// All the land that is nearer to it than to any other.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Territory {
    pub name: String,
    /// One of `content/regions.toml`.
    pub region: String,
    /// Who holds it at first.
    pub colony: Option<String>,
    /// Nobody fights over it.
    #[serde(default)]
    pub neutral: bool,
}

impl Fields for Territory {
    fn title(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn check(&self, _: &Names) -> Result<(), Fault> {
        check_each(&["region"], [&self.region], known_region)?;
        check_each(&["colony"], &self.colony, known_colony)
    }
}

/// A colony's cats live round it, and its territory cannot be taken.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camp {
    pub colony: String,
}

impl Fields for Camp {
    fn check(&self, _: &Names) -> Result<(), Fault> {
        check_each(&["colony"], [&self.colony], known_colony)
    }
}

/// A checkpoint in which to sleep, and to which to travel.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Den {
    pub name: String,
    /// It is the player's own.
    #[serde(default)]
    pub home: bool,
}

impl Fields for Den {
    fn title(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn is_checkpoint(&self) -> bool {
        true
    }
}

/// A place that goes on the map once the player has been there.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find {
    pub name: String,
    pub remark: String,
    /// An item for the bag.
    pub gives: Option<String>,
}

impl Fields for Find {
    fn title(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn check(&self, _: &Names) -> Result<(), Fault> {
        check_each(&["gives"], &self.gives, |item| known_item("item for the bag", item, ItemSort::stacks))
    }
}
