//! What the player's cat can look like, from `content/wardrobe.toml`.

use serde::{Deserialize, Serialize};

use crate::{
    Colour,
    content::{self, Reloadable},
    spelling::known_among,
};

pub static WARDROBE: Reloadable<Wardrobe> = Reloadable::new(|| content::parse("wardrobe.toml"));

/// Each list is in the order of the menu, and a new cat has the first coat and the first eyes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wardrobe {
    pub coats: Vec<Coat>,
    pub eyes: Vec<Eyes>,
    pub garments: Vec<Garment>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub id: String,
    pub title: String,
    pub fur: Colour,
    pub stripes: Option<Colour>,
    /// Bib, socks and the tail's tip.
    pub pale: Option<Colour>,
    /// Two colours of blotch.
    pub patches: Option<[Colour; 2]>,
    /// Face, ears, legs and tail.
    pub points: Option<Colour>,
    /// What it hands on to kittens. A kitten has the first coat that shows its genes.
    pub shows: Traits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Traits {
    pub pigment: Pigment,
    #[serde(default)]
    pub tabby: bool,
    #[serde(default)]
    pub dilute: bool,
    #[serde(default)]
    pub white: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pigment {
    Black,
    /// It is always striped.
    Orange,
    Both,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eyes {
    pub id: String,
    pub title: String,
    pub colour: Colour,
}

/// It looks like the prop of its `id`, which is built round the cat at rest.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Garment {
    pub id: String,
    pub title: String,
    pub on: Peg,
    /// The items that earn it, and the words that say so.
    #[serde(default)]
    pub needs: Vec<String>,
    pub clue: Option<String>,
}

/// The part of a body that a garment follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Peg {
    Crown,
    Face,
    Neck,
    Back,
    Tail,
    Wings,
}

/// The player's choices, by id.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub coat: String,
    pub eyes: String,
    pub hat: Option<String>,
    pub accessory: Option<String>,
}

impl Default for Look {
    fn default() -> Self {
        Self { coat: WARDROBE.coats[0].id.clone(), eyes: WARDROBE.eyes[0].id.clone(), hat: None, accessory: None }
    }
}

impl Wardrobe {
    pub fn garment(&self, id: &str) -> Option<&Garment> {
        self.garments.iter().find(|garment| garment.id == id)
    }

    pub fn hats(&self) -> impl Iterator<Item = &Garment> + Clone {
        self.garments.iter().filter(|garment| garment.on == Peg::Crown)
    }

    pub fn accessories(&self) -> impl Iterator<Item = &Garment> + Clone {
        self.garments.iter().filter(|garment| garment.on != Peg::Crown)
    }
}

impl Look {
    pub fn coat(&self) -> &'static Coat {
        WARDROBE.coats.iter().find(|coat| coat.id == self.coat).unwrap_or(&WARDROBE.coats[0])
    }

    pub fn eyes(&self) -> &'static Eyes {
        WARDROBE.eyes.iter().find(|eyes| eyes.id == self.eyes).unwrap_or(&WARDROBE.eyes[0])
    }

    pub fn garments(&self) -> impl Iterator<Item = &'static Garment> {
        self.hat.iter().chain(&self.accessory).filter_map(|id| WARDROBE.garment(id))
    }

    /// Names the first id that the wardrobe does not have.
    pub fn check(&self) -> Result<(), String> {
        known_among("coat", &self.coat, WARDROBE.coats.iter().map(|coat| coat.id.as_str()))?;
        known_among("eye colour", &self.eyes, WARDROBE.eyes.iter().map(|eyes| eyes.id.as_str()))?;
        let (hats, accessories) =
            (WARDROBE.hats().map(|it| it.id.as_str()), WARDROBE.accessories().map(|it| it.id.as_str()));
        self.hat.iter().try_for_each(|hat| known_among("hat", hat, hats.clone()))?;
        self.accessory.iter().try_for_each(|worn| known_among("accessory", worn, accessories.clone()))
    }
}
