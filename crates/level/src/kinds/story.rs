//! The things of the story's end.

use serde::Deserialize;

use super::Fields;
use crate::{
    Fault, Names, check_arrival,
    links::{check_each, known_colony},
};

/// The keeper's lamp, on which the cat spends its spark.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastLamp {
    /// An item or flag without which it cannot be lit.
    pub needs: Option<String>,
    /// A built-in level and a checkpoint there, at which the story goes on.
    pub to: String,
    pub arrive: Option<String>,
}

impl Fields for LastLamp {
    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_arrival(&self.to, self.arrive.as_deref())?;
        check_each(&["needs"], &self.needs, |name| names.item_or_flag(name))
    }
}

/// A cat of a colony, or without one Ninja, on whose shell the player can curl up.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sleeper {
    pub colony: Option<String>,
    /// An item or flag that the player must have on entering the level.
    pub needs: Option<String>,
}

impl Fields for Sleeper {
    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["colony"], &self.colony, known_colony)?;
        check_each(&["needs"], &self.needs, |name| names.item_or_flag(name))
    }
}
