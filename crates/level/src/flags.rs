//! Story flags: what has happened or been built, as opposed to what the cat owns.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    content::{self, Reloadable},
    poses, props,
    wardrobe::WARDROBE,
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

/// The garments and poses that are won by themselves, each with its title and its remark.
pub fn prizes() -> impl Iterator<Item = (&'static str, [&'static str; 2])> + Clone {
    let garments = WARDROBE.garments.iter().filter_map(|it| Some((&it.id, [&it.title, it.remark.as_ref()?])));
    let poses = poses::all().iter().map(|pose| (&pose.id, [&pose.title, &pose.remark]));
    garments.chain(poses).map(|(id, words)| (id.as_str(), words.map(String::as_str)))
}

/// The title and the remark of an item, a flag or a prize.
pub fn words_of(name: &str) -> Option<[&'static str; 2]> {
    let of_flag = all().get(name).map(|flag| [&flag.title, &flag.remark]);
    let words = of_flag.or_else(|| props::items().get(name).map(|item| [&item.title, &item.remark]));
    words
        .map(|words| words.map(String::as_str))
        .or_else(|| prizes().find(|(id, _)| *id == name).map(|(_, words)| words))
}
