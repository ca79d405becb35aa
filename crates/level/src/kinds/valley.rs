//! The kinds of a living valley: whose land it is, where cats live, and what there is to find and to catch.

use serde::Deserialize;

use crate::checked;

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

/// A colony's cats live round it, and its territory cannot be taken.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camp {
    pub colony: String,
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

/// A place that goes on the map once the player has been there.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Find {
    pub name: String,
    pub remark: String,
    /// An item for the bag.
    pub gives: Option<String>,
}

/// Pickups round a point. Loading puts them in its place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub item: String,
    pub count: u8,
    #[serde(deserialize_with = "checked::positive")]
    pub radius: f32,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prey {
    pub species: String,
}
