//! The unseen boxes in which something happens to the player.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::checked;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
}

/// A named place without walls.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// A built-in level.
    pub to: String,
    /// The checkpoint there at which the player arrives. Without this, at its start.
    pub arrive: Option<String>,
    /// The checkpoint of this level at which a player who left by this exit comes back.
    pub back: Option<String>,
    /// An item without which the player does not leave.
    pub needs: Option<String>,
    /// How many coils the player must have.
    #[serde(default)]
    pub coils: usize,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub lines: Vec<String>,
    /// An item without which the scene does not play.
    pub needs: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub teach: Lesson,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lesson {
    Move,
    Run,
    Jump,
    DoubleJump,
    Crouch,
    Swat,
    Aim,
    Laser,
    Knead,
    Meow,
    Backflip,
    Shockwave,
    Flashlight,
    Dodge,
    Climb,
    Flap,
    CallMount,
    Stalk,
    Pounce,
    Riposte,
    Scream,
    Block,
    Hiss,
}
