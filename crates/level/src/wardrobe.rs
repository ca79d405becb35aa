//! The coats, breeds and garments that a cat can have, from `content/wardrobe.toml`.

use serde::{Deserialize, Serialize};

use crate::{
    content::{self, Reloadable},
    design::{Changes, Design, Dye, Part},
    spelling::known_among,
};

pub static WARDROBE: Reloadable<Wardrobe> = Reloadable::new(|| content::parse("wardrobe.toml"));

/// Each list is in the order of the menu, and a new cat has the first coat and the first eyes.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wardrobe {
    /// Where a coat that has any white has it.
    pub usual_white: Changes,
    pub coats: Vec<Coat>,
    pub breeds: Vec<Breed>,
    /// What the editor offers for any part but the eyes.
    pub palette: Vec<Dye>,
    pub eyes: Vec<Eyes>,
    pub garments: Vec<Garment>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub id: String,
    pub title: String,
    design: Changes,
    #[serde(default)]
    has_white: bool,
    /// What it hands on to kittens. A kitten has the first coat that shows its genes.
    pub shows: Phenotype,
}

impl Coat {
    pub fn design(&self) -> Design {
        let design = Design::default().with(&self.design);
        if self.has_white { design.with(&WARDROBE.usual_white) } else { design }
    }
}

/// A whole cat, for the editor to begin from.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    pub title: String,
    design: Changes,
}

impl Breed {
    pub fn design(&self) -> Design {
        Design::default().with(&self.design)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phenotype {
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
    pub colour: Dye,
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
    /// What is said as it is won, if it is a prize in itself.
    pub remark: Option<String>,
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

/// How a cat looks, and what it wears.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    pub coat: String,
    pub eyes: String,
    /// In place of the coat and the eyes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub design: Option<Design>,
    pub hat: Option<String>,
    pub accessory: Option<String>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            coat: WARDROBE.coats[0].id.clone(),
            eyes: WARDROBE.eyes[0].id.clone(),
            design: None,
            hat: None,
            accessory: None,
        }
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
    /// A cat of this design that wears nothing.
    pub fn of(design: Design) -> Self {
        Self { design: Some(design), ..Self::default() }
    }

    pub fn coat(&self) -> &'static Coat {
        WARDROBE.coats.iter().find(|coat| coat.id == self.coat).unwrap_or(&WARDROBE.coats[0])
    }

    pub fn design(&self) -> Design {
        self.design.unwrap_or_else(|| {
            let eyes = WARDROBE.eyes.iter().find(|eyes| eyes.id == self.eyes).unwrap_or(&WARDROBE.eyes[0]).colour;
            let mut design = self.coat().design();
            (design[Part::LeftEye], design[Part::RightEye]) = (eyes, eyes);
            design
        })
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
