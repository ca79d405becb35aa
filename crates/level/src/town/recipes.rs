//! The shapes of the crops, dyes and recipes of `content/town/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::catalogue::{Workshop, piece_types};
use crate::{
    Colour,
    content::{self, Reloadable},
    props,
    wardrobe::WARDROBE,
};

/// How many of each item, and of [`ACORNS`].
pub type Cost = BTreeMap<String, u32>;

/// The name by which a [`Cost`] asks for money.
pub const ACORNS: &str = "acorns";

/// Each is also an item, which says when it grows.
pub fn crops() -> &'static BTreeMap<String, Crop> {
    static CROPS: Reloadable<BTreeMap<String, Crop>> = Reloadable::new(|| content::parse("town/crops.toml"));
    &CROPS
}

pub fn dyes() -> &'static BTreeMap<String, Dye> {
    static DYES: Reloadable<BTreeMap<String, Dye>> = Reloadable::new(|| content::parse("town/dyes.toml"));
    &DYES
}

pub fn recipes() -> &'static BTreeMap<String, Recipe> {
    static RECIPES: Reloadable<BTreeMap<String, Recipe>> = Reloadable::new(|| content::parse("town/recipes.toml"));
    &RECIPES
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crop {
    pub days: u32,
    pub harvest: u32,
    pub residents: usize,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dye {
    pub title: String,
    pub colour: Colour,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub at: Workshop,
    pub residents: usize,
    pub cost: Cost,
    pub makes: Product,
}

/// An item can be made again and again. Each of the others is made once, and is then there for good.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Product {
    Item(String),
    Dye(String),
    Garment(String),
    Piece(String),
}

impl Product {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Item(name) => &props::items()[name].title,
            Self::Dye(name) => &dyes()[name].title,
            Self::Garment(id) => WARDROBE.garment(id).map_or("", |garment| &garment.title),
            Self::Piece(name) => &piece_types()[name].title,
        }
    }
}
