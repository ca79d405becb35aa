//! The catalogue of what a cat can own.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    Colour, Season,
    content::{self, Reloadable},
    kinds::Effect,
};

/// Every item of `content/items.toml` and `content/goods.toml`, by name. Each looks like the prop of the same name.
pub fn items() -> &'static BTreeMap<String, Item> {
    static ITEMS: Reloadable<BTreeMap<String, Item>> = Reloadable::new(|| {
        ["items.toml", "goods.toml"].into_iter().flat_map(content::parse::<BTreeMap<_, _>>).collect()
    });
    &ITEMS
}

/// In the order of their names.
pub fn items_of(sort: ItemSort) -> impl Iterator<Item = &'static String> {
    items().iter().filter(move |(_, item)| item.sort == sort).map(|(name, _)| name)
}

pub fn is_prey(item: &str) -> bool {
    items().get(item).is_some_and(|item| item.sort == ItemSort::Prey)
}

/// Today's name for an item that a save names. `None` if the game no longer has it.
pub fn current_name(saved: &str) -> Option<&'static String> {
    current_name_among(items(), saved)
}

fn current_name_among<'a>(items: &'a BTreeMap<String, Item>, saved: &str) -> Option<&'a String> {
    let renamed = || items.iter().find(|(_, item)| item.formerly.iter().any(|name| name == saved));
    items.get_key_value(saved).or_else(renamed).map(|(name, _)| name)
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub title: String,
    pub remark: String,
    pub sort: ItemSort,
    /// What it looks like, if not the prop of its own name.
    pub prop: Option<String>,
    /// The names that it had in earlier releases, by which saves may know it.
    #[serde(default)]
    pub formerly: Vec<String>,
    #[serde(default)]
    pub heals: f32,
    /// The effect that it brings on, and those that it ends.
    pub gives: Option<Effect>,
    #[serde(default)]
    pub cures: Vec<Effect>,
    /// The seconds after which another is there, so that a puzzle that needs it cannot be lost.
    pub regrows: Option<f32>,
    /// The seasons in which it grows. With none, all year.
    #[serde(default)]
    pub seasons: Vec<Season>,
    /// How much of a belly of 100 it fills, and how many shots it charges.
    #[serde(default)]
    pub feeds: f32,
    #[serde(default)]
    pub charges: f32,
    /// Whether being given it wins the level.
    #[serde(default)]
    pub wins: bool,
    /// In acorns.
    #[serde(default)]
    pub price: u32,
    /// One of Lucide's icons, and its colour, for what goes in the bag.
    pub badge: Option<(String, Colour)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemSort {
    /// Used up at once.
    Food,
    /// One of a work's hidden things.
    Keepsake,
    /// Given in a talk.
    #[default]
    Gift,
    /// Wins the work.
    Coil,
    Prey,
    Herb,
    Trinket,
    Meal,
    /// These two are kept only in the town's store.
    Material,
    Crop,
}

impl ItemSort {
    /// Whether the cat may have many.
    pub fn stacks(self) -> bool {
        self.goes_in_the_bag() || matches!(self, Self::Material | Self::Crop)
    }

    pub fn goes_in_the_bag(self) -> bool {
        matches!(self, Self::Prey | Self::Herb | Self::Trinket | Self::Meal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renamed_item_is_found_by_its_former_name_and_a_removed_one_is_not() {
        let items =
            toml::from_str("herring = { title = '', remark = '', sort = 'food', formerly = ['kipper'] }").unwrap();
        let found = ["herring", "kipper", "bloater"].map(|saved| current_name_among(&items, saved).map(String::as_str));
        assert_eq!(found, [Some("herring"), Some("herring"), None]);
    }
}
