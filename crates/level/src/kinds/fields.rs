//! The kinds that act on whoever is in them or near them, and can be switched.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Fields;
use crate::{Colour, Fault, Names, checked, links::check_each};

/// A condition that lingers on a creature. `content/tuning/effects.toml` says what each does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Wet,
    Burning,
    Poisoned,
    Stunned,
    Stinky,
    Zoomies,
    Springy,
    Shielded,
    Regenerating,
    Hushed,
    Cowed,
    Gagging,
}

/// When something is on. With no fields, always.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Power {
    /// Ids that must all be on.
    pub with: Vec<String>,
    /// Ids of which any one turns it off.
    pub unless: Vec<String>,
    /// Seconds on, and seconds off.
    #[serde(deserialize_with = "checked::spells")]
    pub pulse: Option<Vec2>,
    /// Seconds by which its pulse lags.
    #[serde(deserialize_with = "checked::number")]
    pub delay: f32,
}

impl Power {
    pub fn is_always_on(&self) -> bool {
        *self == Self::default()
    }
}

/// A fire, a drip or a dryer.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emitter {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    #[serde(default)]
    pub power: Power,
}

impl Fields for Emitter {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }
}

pub type Fire = Emitter;
pub type Drip = Emitter;
pub type Dryer = Emitter;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub effect: Effect,
    #[serde(default)]
    pub power: Power,
}

impl Fields for Zone {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }
}

/// Wind, or a flow of water.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Current {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    #[serde(deserialize_with = "checked::flow")]
    pub push: Vec3,
    #[serde(default)]
    pub power: Power,
}

impl Fields for Current {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    #[serde(default = "lamp_range", deserialize_with = "checked::positive")]
    pub range: f32,
    pub colour: Option<Colour>,
    /// It has no lantern, being the light of something else that glows.
    #[serde(default)]
    pub bare: bool,
    #[serde(default)]
    pub power: Power,
}

impl Fields for Lamp {
    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Water {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// Ids that, all on, empty it to its bed. It fills again when they are not.
    #[serde(default)]
    pub drains_with: Vec<String>,
    /// An item or flag whose taking, in another level, has dried it up.
    pub clears_with: Option<String>,
}

impl Water {
    /// Whether nothing can ever empty it.
    pub fn is_still(&self) -> bool {
        self.drains_with.is_empty() && self.clears_with.is_none()
    }
}

impl Fields for Water {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn worked_by(&self) -> &[String] {
        &self.drains_with
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.clears_with.is_some() && !self.drains_with.is_empty() {
            return Err((&["clears_with"], "give water `drains_with` or `clears_with`, not both".into()));
        }
        check_each(&["clears_with"], &self.clears_with, |name| names.item_or_flag(name))
    }
}

fn lamp_range() -> f32 {
    6.0
}

impl Lamp {
    pub fn light(&self) -> crate::props::Light {
        let colour = self.colour.unwrap_or(Colour::hex(0xffd9a0));
        crate::props::Light { at: Vec3::Y * 0.3, range: self.range, colour }
    }
}
