//! The animals that live in a place, and answer the cat.

use glam::Vec3;
use serde::Deserialize;

use super::{Fields, Power, machines::full_size};
use crate::{Fault, Names, animals, checked, links::check_each, spelling::known};

/// Its home is where it starts.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animal {
    /// One of `content/animals.toml`.
    pub species: String,
    #[serde(default, deserialize_with = "checked::positive")]
    pub home_radius: Option<f32>,
    #[serde(default = "full_size", deserialize_with = "checked::positive")]
    pub scale: f32,
    /// It is there only while this is on.
    #[serde(default)]
    pub power: Power,
    /// Ids that, all on, move its home `by` an offset.
    #[serde(default)]
    pub moves_with: Vec<String>,
    #[serde(default, deserialize_with = "checked::point")]
    pub by: Vec3,
}

impl Fields for Animal {
    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }

    fn also_heeds(&self) -> Vec<&String> {
        self.moves_with.iter().collect()
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["species"], [&self.species], |species| known("species", species, animals::all()))?;
        check_each(&["moves_with"], &self.moves_with, |id| names.switch(id))
    }
}
