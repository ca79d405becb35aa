//! The kinds of friendly creature.

use serde::Deserialize;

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
