//! The kinds of creature.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::checked;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Player {
    #[serde(default)]
    pub species: Species,
    pub colony: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Species {
    #[default]
    Cat,
    Mouse,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dummy {
    #[serde(default = "yes")]
    pub shockable: bool,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rat {
    /// With none, it stays where it is and worships.
    #[serde(default, deserialize_with = "checked::points")]
    pub patrol: Vec<Vec3>,
    pub group: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cat {
    pub colony: Option<String>,
    /// A point to walk to.
    #[serde(default, deserialize_with = "checked::point")]
    pub goal: Option<Vec3>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mount {
    pub species: MountSpecies,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MountSpecies {
    Snail,
    Otter,
    Pigeon,
}

impl MountSpecies {
    /// As files spell it, which is also the name of its body.
    pub fn name(self) -> &'static str {
        match self {
            Self::Snail => "snail",
            Self::Otter => "otter",
            Self::Pigeon => "pigeon",
        }
    }
}

/// Where a mount waits, and comes back to, once a checkpoint has been reached.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Berth {
    pub mount: String,
    pub checkpoint: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talker {
    /// One of `content/cast.toml`.
    pub who: String,
    /// The Yarn node at which a talk begins.
    pub node: String,
    /// An item without which they are not there.
    pub needs: Option<String>,
}

fn yes() -> bool {
    true
}
