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
    pub toy: Option<Toy>,
}

/// What there is to do at a find.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toy {
    /// Ids that, all on at once, finish it.
    pub with: Vec<String>,
    /// Shown to a cat that lingers, and once it is finished.
    pub clue: String,
    pub done: String,
    /// A garment, a pose, an item or a flag.
    pub prize: Option<String>,
}

impl Fields for Find {
    fn also_heeds(&self) -> Vec<&String> {
        self.toy.iter().flat_map(|toy| &toy.with).collect()
    }

    fn is_switch(&self) -> bool {
        self.toy.is_some()
    }

    fn title(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.toy.as_ref().is_some_and(|toy| toy.with.is_empty()) {
            return Err((&["toy"], "a toy's `with` names nothing that would finish it".into()));
        }
        check_each(&["toy"], self.toy.iter().flat_map(|toy| &toy.with), |id| names.switch(id))?;
        check_each(&["toy"], self.toy.iter().flat_map(|toy| &toy.prize), |name| names.item_or_flag(name))?;
        check_each(&["gives"], &self.gives, |item| known_item("item for the bag", item, ItemSort::stacks))
    }
}
