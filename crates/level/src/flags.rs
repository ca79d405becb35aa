//! Story flags: what has happened or been built, as opposed to what the cat owns.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    content::{self, Reloadable},
    props,
};

/// Every flag of `content/flags.toml`, by name.
pub fn all() -> &'static BTreeMap<String, Flag> {
    static FLAGS: Reloadable<BTreeMap<String, Flag>> = Reloadable::new(|| content::parse("flags.toml"));
    &FLAGS
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flag {
    /// What the player is told as it is set.
    pub title: String,
    pub remark: String,
    /// Whether setting it wins the level.
    #[serde(default)]
    pub wins: bool,
}

/// Whether getting this item or flag wins the level.
pub fn wins(name: &str) -> bool {
    all().get(name).is_some_and(|flag| flag.wins) || props::items().get(name).is_some_and(|item| item.wins)
}

/// The title and the remark of an item or a flag.
pub fn words_of(name: &str) -> Option<[&'static str; 2]> {
    let of_flag = all().get(name).map(|flag| [&flag.title, &flag.remark]);
    of_flag
        .or_else(|| props::items().get(name).map(|item| [&item.title, &item.remark]))
        .map(|words| words.map(String::as_str))
}
