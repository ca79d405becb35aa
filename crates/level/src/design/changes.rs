//! A design as content writes it: a table of what differs from another, such as `{ ears = "folded", fur = "7d86a6" }`.

use std::collections::BTreeMap;

use serde::Deserialize;
use strum::VariantArray;

use super::{Design, Dye, Part, Trait};
use crate::{Colour, spelling};

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Changes {
    traits: Vec<(Trait, u8)>,
    colours: Vec<(Part, Dye)>,
}

impl Design {
    #[must_use]
    pub fn with(mut self, changes: &Changes) -> Self {
        changes.traits.iter().for_each(|(of, option)| self[*of] = *option);
        changes.colours.iter().for_each(|(part, dye)| self[*part] = *dye);
        self
    }
}

impl TryFrom<BTreeMap<String, String>> for Changes {
    type Error = String;

    fn try_from(table: BTreeMap<String, String>) -> Result<Self, String> {
        let mut changes = Self::default();
        for (key, value) in table {
            if let Some(of) = Trait::VARIANTS.iter().find(|of| <&str>::from(*of) == key) {
                let ids = || of.options().iter().map(|option| option.id.as_str());
                let option = ids().position(|id| id == value).ok_or_else(|| spelling::unknown(&key, &value, ids()))?;
                changes.traits.push((*of, option as u8));
            } else if let Some(part) = Part::VARIANTS.iter().find(|part| <&str>::from(*part) == key) {
                changes.colours.push((*part, Colour::try_from(value)?.into()));
            } else {
                let keys = Trait::VARIANTS.iter().map(<&str>::from).chain(Part::VARIANTS.iter().map(<&str>::from));
                return Err(spelling::unknown("trait", &key, keys));
            }
        }
        Ok(changes)
    }
}
