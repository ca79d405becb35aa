//! The things of the story's end.

use serde::Deserialize;

/// The keeper's lamp, on which the cat spends its spark.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastLamp {
    /// An item.
    pub needs: Option<String>,
    /// A built-in level and a checkpoint there, at which the story goes on.
    pub to: String,
    pub arrive: Option<String>,
}

/// A cat of a colony, or without one Ninja, on whose shell the player can curl up.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sleeper {
    pub colony: Option<String>,
    /// An item that the player must have on entering the level.
    pub needs: Option<String>,
}
