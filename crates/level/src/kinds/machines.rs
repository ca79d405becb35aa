//! Buttons, what they work, and what is picked up or knocked on to them.

use glam::Vec3;
use serde::Deserialize;

use super::{Material, building::wood};
use crate::checked;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    #[serde(default)]
    pub trigger: Trigger,
    /// How long it stays on. Without this, for good.
    #[serde(default, deserialize_with = "checked::positive")]
    pub seconds: Option<f32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    #[default]
    Press,
    Laser,
    Shock,
    Weight,
    /// The flashlight.
    Light,
    /// The touch of a burning creature.
    Flame,
    /// The player's paws, however light.
    Tread,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// With none, the door opens by paw.
    #[serde(default)]
    pub opens_with: Vec<String>,
    #[serde(default)]
    pub in_order: bool,
    #[serde(default)]
    pub stays_open: bool,
    /// It is open unless Ninja is fighting, whatever it is wired to.
    #[serde(default)]
    pub bars_arena: bool,
    /// It is a field gate, rather than a leaf that rolls up.
    #[serde(default)]
    pub swings: bool,
    #[serde(default = "wood")]
    pub material: Material,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    #[serde(deserialize_with = "checked::point")]
    pub to: Vec3,
    /// For one way.
    #[serde(deserialize_with = "checked::positive")]
    pub seconds: f32,
    /// With none, it always moves.
    #[serde(default)]
    pub moves_with: Vec<String>,
    #[serde(default = "wood")]
    pub material: Material,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loose {
    pub prop: String,
    /// The weight button that it is meant for. If it comes to rest elsewhere, it goes back to its start.
    pub belongs_on: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pickup {
    pub item: String,
}
