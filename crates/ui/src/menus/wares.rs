//! An answer that is about a thing, as in a shop: its picture, what it does, how many the cat has, and its price.

use bevy::prelude::*;
use game::names::{formats, words};
use level::props::{self, Item};
use lucide_icons::Icon;
use sim::{Deed, valley::Life};
use view::REACTIONS;

use super::pictures::{About, label, picture, prop};
use crate::{
    text::{formatted, phrase, word},
    theme::*,
};

/// A list of more than this many has small tiles, and says what a thing does only while it has the focus.
const MOST_IN_FULL: usize = 7;
/// One of more than this many has tiles that are smaller still.
const MOST_SMALL: usize = 50;

/// What eating it does, or else what it is for.
pub(crate) fn effects_of(item: &Item) -> String {
    let amounts = [(words::FEEDS, item.feeds), (words::HEALS, item.heals), (words::CHARGES, item.charges)];
    let amounts = amounts.into_iter().filter(|(_, amount)| *amount > 0.0).map(|(key, amount)| phrase(key, &[&amount]));
    let effects = [(words::GIVES, item.gives.as_slice()), (words::CURES, item.cures.as_slice())];
    let effects = effects.into_iter().filter(|(_, effects)| !effects.is_empty()).map(|(key, effects)| {
        let titles: Vec<_> = effects.iter().map(|it| REACTIONS.effects[it].title.as_str()).collect();
        phrase(key, &[&titles.join(word(words::COMMA))])
    });
    let all: Vec<_> = amounts.chain(effects).collect();
    if all.is_empty() { word(words::FOR_GIVING).to_owned() } else { all.join(word(words::COMMA)) }
}

pub(super) fn columns_for(answers: usize) -> u16 {
    match answers {
        ..=MOST_IN_FULL => 2,
        _ if answers <= MOST_SMALL => 10,
        _ => 12,
    }
}

/// Fills the item of one of a list's `answers`.
pub(super) fn describe(mut tile: EntityCommands, deed: &Deed, price: u32, answers: usize, life: &Life) {
    let Some(name) = deed.item() else { return };
    let (item, is_too_dear) = (&props::items()[name], matches!(deed, Deed::Buy(_)) && price > life.acorns);
    let owned = if matches!(deed, Deed::Fetch(_)) { life.larder.count(name) } else { life.bag.count(name) };
    let is_in_full = answers <= MOST_IN_FULL;
    let about = match () {
        () if is_too_dear => phrase(words::ACORNS_SHORT, &[&(price - life.acorns)]),
        () if is_in_full => item.remark.clone(),
        () => effects_of(item),
    };
    tile.insert((About(formatted(formats::LABELLED, &[&item.title, &about])), Name::new(item.title.clone())));
    // The size of its picture, and a factor of its lettering.
    let (small, scale) = if answers > MOST_SMALL { (26.0, 0.8) } else { (44.0, 1.0) };
    let ink = if is_too_dear { WINE } else { INK };
    let tag = (
        row(2.0),
        children![
            icon(if is_too_dear { Icon::Lock } else { Icon::Nut }, 16.0 * scale, ink),
            bold(price.to_string(), 17.0 * scale, ink)
        ],
    );
    tile.with_children(|tile| {
        tile.spawn((
            picture(prop(name), if is_in_full { 62.0 } else { small }),
            ImageNode { color: Color::WHITE.with_alpha(if is_too_dear { 0.55 } else { 1.0 }), ..default() },
        ));
        tile.spawn(column(0.0)).with_children(|words| {
            if is_in_full {
                words.spawn(label(&item.title, 17.0));
                words.spawn(paragraph(effects_of(item), 14.0, 146.0));
            }
            let have =
                if is_in_full { phrase(words::YOU_HAVE, &[&owned]) } else { formatted(formats::TIMES, &[&owned]) };
            let mut foot = words.spawn(if is_in_full { row(8.0) } else { column(0.0) });
            if price > 0 {
                foot.with_child(tag);
            }
            foot.with_child((plain(have, 14.0 * scale), TextLayout::no_wrap()));
        });
    });
}
