//! The unseen boxes in which something happens to the player.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Fields;
use crate::{
    Fault, Names, check_arrival, checked, linked,
    links::check_each,
    props::{self, ItemSort},
};

/// A player who enters it is put back on safe ground.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pit {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
}

impl Fields for Pit {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

/// A named place without walls.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub name: String,
}

impl Fields for Area {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exit {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// A built-in level, or another level's file.
    pub to: String,
    /// The checkpoint there at which the player arrives. Without this, at its start.
    pub arrive: Option<String>,
    /// The checkpoint of this level at which a player who left by this exit comes back.
    pub back: Option<String>,
    /// An item or flag without which the player does not leave.
    pub needs: Option<String>,
    /// How many coils the player must have.
    #[serde(default)]
    pub coils: usize,
}

impl Fields for Exit {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        let coils = props::items_of(ItemSort::Coil).count();
        if self.coils > coils {
            return Err((&["coils"], format!("`coils` is {}, and there are only {coils}", self.coils)));
        }
        if !linked::is_a_file(&self.to) {
            check_arrival(&self.to, self.arrive.as_deref())?;
        }
        check_each(&["needs"], &self.needs, |name| names.item_or_flag(name))?;
        check_each(&["back"], &self.back, |id| names.checkpoint(id))
    }
}

/// Lines of text that are shown once.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cutscene {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub lines: Vec<String>,
    /// An item or flag without which the scene does not play.
    pub needs: Option<String>,
}

impl Fields for Cutscene {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["needs"], &self.needs, |name| names.item_or_flag(name))
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub teach: Lesson,
}

impl Fields for Hint {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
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
    Claws,
    Guard,
    Eat,
    Hunt,
    Hop,
    Pose,
    /// Stopping a rat's bite.
    Interrupt,
}
