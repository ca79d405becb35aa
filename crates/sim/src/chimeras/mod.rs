//! The Owlwolf, which is wild until it is tamed, and the chimeras that are grafted at its bench. Both are then mounts.

mod bench;
mod gifts;
mod owlwolf;
mod taming;

use std::sync::Arc;

pub(crate) use bench::{Bench, Own, graft};
use bevy_ecs::prelude::*;
pub use gifts::Perception;
pub(crate) use gifts::steed_of;
use level::grafts::{Creation, Graft};
pub(crate) use owlwolf::{Wild, haunt};
use serde::{Deserialize, Serialize};
pub use taming::{Courtship, Trust};
pub(crate) use taming::{court, lie_in};

use crate::{
    Guise, Verb, health::Side, interaction::Usable, mounts::Mount, newcomers::Guised, things::Bulk, tuning::TUNING,
};

/// All that is remembered of them.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chimeras {
    /// How far Yawny has been won over.
    pub trust: Trust,
    pub own: Option<Creation>,
    /// The id of the one that a meow calls: the last to be tamed, made or ridden.
    pub favourite: Option<String>,
}

/// What it looks like, tame or wild.
pub(crate) fn looks(graft: Graft, name: Option<&str>) -> impl Bundle + use<> {
    let guise = Guise { graft: Some(graft), size: 1.0, name: name.map(str::to_owned), ..Guise::default() };
    (Guised(Arc::new(guise)), Bulk::standing(TUNING.chimera.steed.height))
}

pub(crate) fn saddled(graft: Graft) -> impl Bundle {
    (Mount::grafted(graft), Side::Player, Usable::point(Verb::Ride))
}
