//! Buttons, what they work, and what is knocked on to them.

use glam::Vec3;
use serde::Deserialize;

use super::{Fields, Material, Power, building::wood};
use crate::{Fault, Kind, Names, checked, links::check_each, spelling};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Button {
    #[serde(default)]
    pub trigger: Trigger,
    /// How long it stays on. Without this, for good.
    #[serde(default, deserialize_with = "checked::positive")]
    pub seconds: Option<f32>,
}

impl Fields for Button {
    fn is_switch(&self) -> bool {
        true
    }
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
pub struct Lever {}

impl Fields for Lever {
    fn is_switch(&self) -> bool {
        true
    }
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

impl Fields for Door {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn worked_by(&self) -> &[String] {
        &self.opens_with
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        // A weight stays on its pan, and would spoil the order again at every try.
        let what = "button for an `in_order` door, being worked by weight";
        let ordered = self.opens_with.iter().filter(|_| self.in_order);
        check_each(&["opens_with"], ordered, |id| names.find(what, id, |kind| !is_weight_button(kind)))
    }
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

impl Fields for Platform {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn worked_by(&self) -> &[String] {
        &self.moves_with
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Loose {
    pub prop: String,
    /// The weight button that it is meant for. If it comes to rest elsewhere, it goes back to its start.
    pub belongs_on: Option<String>,
    /// The seconds after which it goes back to its start, once it is broken, used up or left elsewhere.
    #[serde(default, deserialize_with = "checked::positive")]
    pub returns: Option<f32>,
    /// It is there only while this is on.
    #[serde(default)]
    pub power: Power,
}

impl Fields for Loose {
    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        let movable =
            names.own.prop_names().filter(|name| names.own.prop(name).is_some_and(|prop| prop.mass.is_some()));
        if names.own.prop(&self.prop).is_none_or(|prop| prop.mass.is_none()) {
            return Err((&["prop"], spelling::unknown("loose prop", &self.prop, movable)));
        }
        check_each(&["belongs_on"], &self.belongs_on, |id| names.find("weight button", id, is_weight_button))
    }
}

pub(super) fn full_size() -> f32 {
    1.0
}

fn is_weight_button(kind: &Kind) -> bool {
    matches!(kind, Kind::Button(Button { trigger: Trigger::Weight, .. }))
}
