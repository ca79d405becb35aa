//! The look of each material of blocks and rooms. `content/materials.toml` says what each field is.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use level::{
    Colour, Masonry, Material,
    content::{self, Reloadable},
    noise,
};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    pub colours: [Colour; 2],
    /// The shader paints it. Without one, the colours are those of the vertices.
    pub pattern: Option<Pattern>,
    pub border: Option<Colour>,
    pub opacity: Option<f32>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Pattern {
    pub floor_tile: Option<Vec2>,
    pub wall_tile: Option<Vec2>,
    pub joint: Option<Joint>,
    pub stagger: f32,
    pub uneven: f32,
    pub corner: f32,
    pub chequer: f32,
    pub diagonal: bool,
    pub grain: f32,
    pub wear: f32,
    pub grit: f32,
    pub stain: Option<Stain>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    pub colour: Colour,
    pub width: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stain {
    pub colour: Colour,
    pub share: f32,
}

static LOOKS: Reloadable<BTreeMap<Masonry, BTreeMap<Material, Look>>> =
    Reloadable::new(|| content::parse("materials.toml"));

pub fn materials() -> impl Iterator<Item = Material> {
    LOOKS[&Masonry::Plain].keys().copied()
}

/// A material that a style does not have is as in the plain one.
pub fn look(material: Material, style: Masonry) -> &'static Look {
    LOOKS[&style].get(&material).unwrap_or_else(|| &LOOKS[&Masonry::Plain][&material])
}

pub fn is_see_through(material: Material) -> bool {
    look(material, Masonry::Plain).opacity.is_some()
}

impl Look {
    /// Its colour without a pattern, such as at the root of a blade of grass on a block.
    pub fn colour_at(&self, point: Vec3) -> Vec3 {
        self.colours[0].0.lerp(self.colours[1].0, noise::solid(point * 0.45) * 0.5 + 0.5)
    }
}
