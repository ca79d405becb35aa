//! The Owlwolf, and what is grafted from it.

use glam::Vec3;
use serde::Deserialize;

use crate::{checked, grafts::Graft};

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

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chimera {
    /// Without any it is the player's own, and is there once a bench has made it.
    pub parts: Option<Graft>,
}
