//! The kinds that a place is built and furnished from.

use glam::{Affine3A, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::Fields;
use crate::{
    Colour, Fault, Names, Season, Thing, checked,
    links::{check_each, known_region},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    #[default]
    Stone,
    Wood,
    Grass,
    Carpet,
    Glass,
    Brick,
    Plaster,
    Metal,
    Moss,
    Straw,
    Cloth,
    Sand,
    Mud,
    Snow,
    Tile,
    Copper,
    Rock,
    Ash,
    Girder,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    #[serde(default)]
    pub material: Material,
    /// Degrees by which it rises along its facing.
    #[serde(default, deserialize_with = "checked::number")]
    pub tilt: f32,
}

impl Fields for Block {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    pub file: String,
    #[serde(default = "unscaled", deserialize_with = "checked::scale")]
    pub scale: Vec3,
}

impl Fields for Scenery {}

impl Scenery {
    /// From its model's space to the level's.
    pub fn placing(&self, thing: &Thing) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, thing.rotation(), thing.at)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// Inside. The floor, walls and ceiling stand around it.
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub name: Option<String>,
    #[serde(default)]
    pub floor: Material,
    #[serde(default)]
    pub walls: Material,
    #[serde(default = "wood")]
    pub ceiling: Material,
    /// In place of those of the level's mood, while the player is in it.
    pub light: Option<Colour>,
    pub shade: Option<Colour>,
    pub haze: Option<Colour>,
}

impl Fields for Room {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

/// A box that is cut out of the walls of rooms.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
}

impl Fields for Opening {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub prop: String,
    #[serde(default = "unscaled", deserialize_with = "checked::scale")]
    pub scale: Vec3,
    /// An item or flag whose taking stops the prop's spin.
    pub spins_until: Option<String>,
    /// A button without which it does not spin.
    pub spins_with: Option<String>,
    /// An item or flag whose taking clears the prop away.
    pub clears_with: Option<String>,
    /// An item or flag without which it is not there.
    pub needs: Option<String>,
    /// It is there only for the festival of this season.
    pub festival: Option<Season>,
    /// It is there only on Cat Herding Day.
    #[serde(default)]
    pub festive: bool,
}

impl Fields for Prop {
    fn also_heeds(&self) -> Vec<&String> {
        self.spins_with.iter().collect()
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["prop"], [&self.prop], |name| names.prop(name))?;
        check_each(&["needs"], &self.needs, |name| names.item_or_flag(name))?;
        check_each(&["spins_with"], &self.spins_with, |id| names.switch(id))?;
        check_each(&["spins_until"], &self.spins_until, |name| names.item_or_flag(name))?;
        check_each(&["clears_with"], &self.clears_with, |name| names.item_or_flag(name))
    }
}

/// Copies of a prop end to end, from `at` through each point of `to`: a fence, a hedge, a line of cabbages.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub prop: String,
    /// Each is an x and a z.
    #[serde(deserialize_with = "checked::pairs")]
    pub to: Vec<Vec2>,
    /// That of one copy along its x, which is stretched a little so that a whole number fit.
    #[serde(default = "panel", deserialize_with = "checked::positive")]
    pub length: f32,
    #[serde(default)]
    pub festive: bool,
}

impl Fields for Row {
    fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.to.is_empty() {
            return Err((&["to"], "`to` names no point for the row to run to".into()));
        }
        check_each(&["prop"], [&self.prop], |name| names.prop(name))
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    /// Props fill the ellipse within this box.
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    pub props: Vec<String>,
    /// The mean distance between neighbours.
    #[serde(deserialize_with = "checked::positive")]
    pub spacing: f32,
    /// The share of the radius that is left empty in the middle.
    #[serde(default, deserialize_with = "checked::fraction")]
    pub hollow: f32,
    /// Sows the steep ground, which other scatters leave bare, and no other.
    #[serde(default)]
    pub cliffs: bool,
    /// Sows the water's edge, and no other ground.
    #[serde(default)]
    pub shore: bool,
    /// Sows only this region.
    pub region: Option<String>,
    /// The share of the ground that is left as clearings, roughly.
    #[serde(default, deserialize_with = "checked::fraction")]
    pub clearings: f32,
    /// Multiplies the size of every prop.
    #[serde(default, deserialize_with = "checked::positive")]
    pub scale: Option<f32>,
}

impl Fields for Scatter {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.props.is_empty() {
            return Err((&["props"], "`props` names nothing to scatter".into()));
        }
        check_each(&["props"], &self.props, |name| names.prop(name))?;
        check_each(&["region"], &self.region, known_region)
    }
}

/// The ellipse within this box, in which scatters sow nothing but low flowers.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clearing {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
}

impl Fields for Clearing {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}

/// The things of a file of `content/sets/`, placed together. Loading adds them to the level.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub set: String,
}

impl Fields for Set {}

fn panel() -> f32 {
    2.0
}

pub(super) fn unscaled() -> Vec3 {
    Vec3::ONE
}

pub(super) fn wood() -> Material {
    Material::Wood
}

pub type Terrain = crate::terrain::Landform;

impl Fields for Terrain {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }
}
