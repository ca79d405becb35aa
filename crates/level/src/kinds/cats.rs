//! The cats that a level places.

use glam::Vec3;
use serde::Deserialize;

use super::Fields;
use crate::{Fault, Names, checked, links::check_each, spelling::known_among};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cat {
    pub colony: Option<String>,
    /// One of the cast, whose look it then has.
    pub who: Option<String>,
    /// A point to walk to.
    #[serde(default, deserialize_with = "checked::point")]
    pub goal: Option<Vec3>,
}

impl Fields for Cat {
    fn is_switch(&self) -> bool {
        true
    }

    fn team(&self) -> Option<&str> {
        self.colony.as_deref()
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        let cats = names.own.characters().filter(|(_, character)| character.body == "cat").map(|(id, _)| id);
        check_each(&["who"], &self.who, |who| known_among("cat", who, cats.clone()))
    }

    fn has_health(&self) -> bool {
        true
    }
}
