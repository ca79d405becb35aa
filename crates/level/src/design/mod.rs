//! A cat's design: a colour for each part, and one option of each trait. `content/design/traits.toml` lists the options.

mod changes;
mod code;
mod dye;
mod random;

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

pub use changes::Changes;
pub use code::CodeError;
pub use dye::{Channel, Dye};
use serde::Deserialize;
use strum::{EnumCount, IntoStaticStr, VariantArray};

use crate::content::{self, Reloadable};

/// A body is shaped by them in this order. Codes hold them in it too, so it never changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trait {
    Legs,
    Build,
    Face,
    Eyes,
    Ears,
    Tail,
    Length,
    // Where it is white
    Chin,
    Blaze,
    Chest,
    Belly,
    LeftPaw,
    RightPaw,
    HindPaws,
    TailTip,
    // These leave the mesh as it is.
    Pattern,
    Patches,
    Layout,
    Points,
    FaceMarks,
    Voice,
}

/// What can be given a colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumCount, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Part {
    Fur,
    Markings,
    Patch,
    SecondPatch,
    Point,
    White,
    Skin,
    LeftEye,
    RightEye,
}

/// Files hold it as its code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Design {
    /// Each is an index among its trait's options.
    traits: [u8; Trait::COUNT],
    colours: [Dye; Part::COUNT],
}

/// The traits that a mesh is made from. Cats that agree in them share one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape([u8; Trait::Pattern as usize]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    colours: BTreeMap<Part, PartInfo>,
    traits: BTreeMap<Trait, TraitInfo>,
}

static FILE: Reloadable<File> = Reloadable::new(|| content::parse("design/traits.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartInfo {
    title: String,
    usual: Dye,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TraitInfo {
    title: String,
    options: Vec<TraitOption>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitOption {
    pub id: String,
    pub title: String,
    /// What the fur's shader is told.
    #[serde(default)]
    pub paint: glam::Vec4,
    /// Of a voice.
    pub sound: Option<String>,
}

impl Trait {
    pub const WHITES: [Self; 8] = [
        Self::Chin,
        Self::Blaze,
        Self::Chest,
        Self::Belly,
        Self::LeftPaw,
        Self::RightPaw,
        Self::HindPaws,
        Self::TailTip,
    ];

    pub fn title(self) -> &'static str {
        &FILE.traits[&self].title
    }

    pub fn options(self) -> &'static [TraitOption] {
        &FILE.traits[&self].options
    }

    fn option(self, index: u8) -> &'static TraitOption {
        self.options().get(usize::from(index)).unwrap_or(&self.options()[0])
    }
}

impl Part {
    pub fn title(self) -> &'static str {
        &FILE.colours[&self].title
    }

    fn usual(self) -> Dye {
        FILE.colours[&self].usual
    }
}

/// The first option of every trait, in the usual colours.
impl Default for Design {
    fn default() -> Self {
        Self { traits: [0; _], colours: std::array::from_fn(|index| Part::VARIANTS[index].usual()) }
    }
}

impl Design {
    pub fn option(&self, of: Trait) -> &'static TraitOption {
        of.option(self[of])
    }

    pub fn shape(&self) -> Shape {
        Shape(std::array::from_fn(|index| self.traits[index]))
    }

    /// Whether a trait is other than its first option, which for a marking is none.
    pub fn has(&self, of: Trait) -> bool {
        self[of] > 0
    }

    pub fn has_white(&self) -> bool {
        Trait::WHITES.into_iter().any(|white| self.has(white))
    }

    /// Whether any of the cat is of this part's colour.
    pub fn shows(&self, part: Part) -> bool {
        match part {
            Part::Markings => self.has(Trait::Pattern) || self.has(Trait::FaceMarks),
            Part::Patch | Part::SecondPatch => self.has(Trait::Patches),
            Part::Point => self.has(Trait::Points),
            Part::White => self.has_white(),
            Part::Fur | Part::Skin | Part::LeftEye | Part::RightEye => true,
        }
    }

    /// The same cat as its code gives back, which has the usual colours where none shows.
    #[must_use]
    pub fn tidied(mut self) -> Self {
        for part in Part::VARIANTS.iter().copied() {
            if !self.shows(part) {
                self[part] = part.usual();
            }
        }
        self
    }
}

impl Shape {
    pub fn options(self) -> impl Iterator<Item = (Trait, &'static TraitOption)> {
        Trait::VARIANTS.iter().zip(self.0).map(|(of, index)| (*of, of.option(index)))
    }
}

impl Index<Trait> for Design {
    type Output = u8;

    fn index(&self, of: Trait) -> &u8 {
        &self.traits[of as usize]
    }
}

impl IndexMut<Trait> for Design {
    fn index_mut(&mut self, of: Trait) -> &mut u8 {
        &mut self.traits[of as usize]
    }
}

impl Index<Part> for Design {
    type Output = Dye;

    fn index(&self, part: Part) -> &Dye {
        &self.colours[part as usize]
    }
}

impl IndexMut<Part> for Design {
    fn index_mut(&mut self, part: Part) -> &mut Dye {
        &mut self.colours[part as usize]
    }
}
