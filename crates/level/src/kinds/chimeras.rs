//! The Owlwolf, and what is grafted from it.

use glam::Vec3;
use serde::Deserialize;

use super::Fields;
use crate::{Fault, Names, checked, grafts::Graft, links::check_each};

/// It roosts where it is put.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Owlwolf {
    /// The middle of the ring that it walks at night. Without this, its roost.
    #[serde(default, deserialize_with = "checked::point")]
    pub prowls: Option<Vec3>,
    /// The checkpoint at which a player who finds it asleep can wait for nightfall.
    pub hide: Option<String>,
}

impl Fields for Owlwolf {
    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["hide"], &self.hide, |id| names.checkpoint(id))
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chimera {
    /// Without any it is the player's own, and is there once a bench has made it.
    pub parts: Option<Graft>,
}

impl Fields for Chimera {}

/// Where chimeras are grafted.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bench {}

impl Fields for Bench {}
