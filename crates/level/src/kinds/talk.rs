//! Characters who stand and talk.

use serde::Deserialize;

use super::Fields;
use crate::{
    Fault, Names, cast, known_item_or_flag,
    links::check_each,
    spelling::{known, known_among},
};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talker {
    /// One of `content/cast.toml`.
    pub who: String,
    /// The Yarn node at which a talk begins.
    pub node: String,
    /// An item or flag without which they are not there.
    pub needs: Option<String>,
}

impl Fields for Talker {
    fn check(&self, _: &Names) -> Result<(), Fault> {
        check_each(&["who"], [&self.who], |who| known("character", who, cast::all()))?;
        check_each(&["node"], [&self.node], |node| known_among("node", node, cast::nodes(&cast::yarn())))?;
        check_each(&["needs"], &self.needs, known_item_or_flag)
    }
}
