//! Coats, inherited as in real cats.

use level::wardrobe::{Coat, Phenotype, Pigment, WARDROBE};
use serde::{Deserialize, Serialize};

/// Each pair holds one gene from each parent.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Genes {
    /// Whether each X chromosome is orange. A tom has only one, so only a queen can be a tortoiseshell.
    orange: (bool, Option<bool>),
    /// One is enough for stripes, and for white spots. It takes two to dilute the colour.
    tabby: [bool; 2],
    white: [bool; 2],
    dilute: [bool; 2],
}

impl Genes {
    /// Those of a cat whose parents are unknown. It carries every gene that its coat could hide.
    pub fn behind(Phenotype { pigment, tabby, dilute, white }: Phenotype) -> Self {
        let orange = (pigment != Pigment::Black, Some(pigment == Pigment::Orange));
        Self { orange, tabby: [tabby, false], white: [white, false], dilute: [true, dilute] }
    }

    pub fn is_tom(self) -> bool {
        self.orange.1.is_none()
    }

    pub fn phenotype(self) -> Phenotype {
        let pigment = match self.orange {
            (first, Some(second)) if first != second => Pigment::Both,
            (true, _) => Pigment::Orange,
            (false, _) => Pigment::Black,
        };
        let tabby = pigment == Pigment::Orange || self.tabby.contains(&true);
        Phenotype { pigment, tabby, dilute: self.dilute == [true; 2], white: self.white.contains(&true) }
    }

    pub fn coat(self) -> &'static Coat {
        WARDROBE
            .coats
            .iter()
            .find(|coat| coat.shows == self.phenotype())
            .expect("the wardrobe has a coat for all genes")
    }

    /// `toss` tosses a coin.
    pub fn kitten(mother: Self, father: Self, mut toss: impl FnMut() -> bool) -> Self {
        let mut one = |pair: [bool; 2]| pair[usize::from(toss())];
        let xs = |parent: Self| [parent.orange.0, parent.orange.1.unwrap_or(parent.orange.0)];
        let is_queen = one([true, false]);
        Self {
            orange: (one(xs(mother)), is_queen.then(|| one(xs(father)))),
            tabby: [mother.tabby, father.tabby].map(&mut one),
            white: [mother.white, father.white].map(&mut one),
            dilute: [mother.dilute, father.dilute].map(&mut one),
        }
    }
}
