//! Amounts of materials and acorns, as icons with numbers.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::names::{formats, words};
use level::{
    props::{self, ItemSort},
    town::{ACORNS, Cost},
};
use lucide_icons::Icon;
use sim::{town::owned, valley::Life};

use crate::{
    text::{formatted, word},
    theme::*,
};

pub(super) fn title_of(item: &str) -> &'static str {
    props::items().get(item).map_or(word(words::ACORNS), |item| &item.title)
}

/// The acorns, and then each material, the cheapest first.
pub(super) fn currencies() -> Vec<&'static str> {
    let mut materials: Vec<_> = props::items_of(ItemSort::Material).map(String::as_str).collect();
    materials.sort_by_key(|name| props::items()[*name].price);
    [ACORNS].into_iter().chain(materials).collect()
}

/// `words` are in the colour of a warning if the player `is_short`.
pub(super) fn chip(item: &str, words: String, is_short: bool) -> impl Bundle + use<> {
    let badge = props::items().get(item).and_then(|item| item.badge.as_ref());
    let (symbol, colour) = badge.map_or((Icon::Nut, TOAST), |(icon, colour)| (icon_named(icon), paint(*colour)));
    let words = (bold(words, 16.0, if is_short { WINE } else { INK }), TextLayout::no_wrap());
    (Node { flex_shrink: 0.0, ..row(4.0) }, children![icon_on(colour.lighter(0.08), symbol, 15.0, 3.0), words])
}

/// How many the store has, with the name.
pub(super) fn stock(item: &str, life: &Life) -> impl Bundle + use<> {
    let name = (plain(title_of(item), 14.0), TextLayout::no_wrap());
    (centred(0.0), children![chip(item, owned(life, item).to_string(), false), name])
}

/// Each amount with its name, and for one that the store is short of, how many it has.
pub(super) fn price(cost: &Cost, life: &Life) -> impl Bundle + use<> {
    let chips = cost.iter().map(|(item, count)| {
        let has = owned(life, item);
        let amount = if has < *count { formatted(formats::OUT_OF, &[&has, count]) } else { count.to_string() };
        chip(item, formatted(formats::AMOUNT, &[&amount, &title_of(item)]), has < *count)
    });
    (row(12.0), Children::spawn(SpawnIter(chips.collect::<Vec<_>>().into_iter())))
}

/// The same as one line of text.
pub(super) fn spelt_out(cost: &Cost) -> String {
    let amounts = cost.iter().map(|(item, count)| formatted(formats::AMOUNT, &[count, &title_of(item)]));
    amounts.collect::<Vec<_>>().join(word(words::COMMA))
}
