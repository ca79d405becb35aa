//! Creatures that can be ridden, and where they wait.

use serde::Deserialize;
use strum::IntoStaticStr;

use super::Fields;
use crate::{Fault, Kind, Names, links::check_each};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    pub species: MountSpecies,
}

impl Fields for Mount {}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MountSpecies {
    Snail,
    Otter,
    Pigeon,
}

impl MountSpecies {
    /// As files spell it, which is also the name of its body.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// Where a mount waits, and comes back to, once a checkpoint has been reached.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Berth {
    pub mount: String,
    pub checkpoint: String,
}

impl Fields for Berth {
    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["mount"], [&self.mount], |id| names.find("mount", id, |kind| matches!(kind, Kind::Mount(_))))?;
        check_each(&["checkpoint"], [&self.checkpoint], |id| names.checkpoint(id))
    }
}
