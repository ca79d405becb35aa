//! All that can be placed, by tabs or by a search.

use bevy::{prelude::*, text::LineHeight};
use editor::{
    Tool,
    catalogue::{self, Offer, Picture},
};
use game::names::words;
use lucide_icons::Icon;
use view::Thumbnail;

use super::{Cards, Editing, take_up, typing::Typing};
use crate::{
    making::cut,
    menus::{
        focus::Chosen,
        handlers::{Turn, on_pick, on_turn},
        pictures::{About, label, picture, prop, tile},
        widgets::{small_entry, tabs},
    },
    placing::tool_button,
    text::{formatted, phrase},
    theme::*,
};

/// How many the row has room for.
const A_PAGE: usize = 11;
const PICTURE: f32 = 50.0;

pub(super) fn picture_of(parent: &mut ChildSpawnerCommands, of: &Picture, size: f32) {
    let frame = Node { justify_content: JustifyContent::Center, align_items: AlignItems::Center, ..sized(size, size) };
    match of {
        Picture::Prop(name) => parent.spawn(picture(prop(name), size)),
        Picture::Body(body) => parent.spawn(picture(Thumbnail::Creature(body.clone()), size)),
        Picture::Icon(name) => parent.spawn((frame, children![icon(icon_named(name), size * 0.62, WINE)])),
    };
}

/// Those whose titles end with a search come first: a garden gnome before a gnome's hat.
fn listed<'a>(editing: &'a Editing, cards: &Cards) -> Vec<&'a Offer> {
    let (tab, search) = (catalogue::tabs().get(cards.tab), cards.search.to_lowercase());
    let is_listed = |offer: &&Offer| if search.is_empty() { Some(&offer.tab) == tab } else { offer.matches(&search) };
    let mut offers: Vec<_> = editing.offers.iter().filter(is_listed).collect();
    if !search.is_empty() {
        offers.sort_by_cached_key(|offer| {
            let title = offer.title.to_lowercase();
            (title != search, !title.ends_with(&search), !title.contains(&search))
        });
    }
    offers
}

pub(super) fn show(card: &mut ChildSpawnerCommands, editing: &Editing, cards: &mut Cards) {
    let (titles, offers) = (catalogue::tabs(), listed(editing, cards));
    let turn_tab = on_turn(move |In(turn): In<Turn>, mut cards: ResMut<Cards>| {
        (cards.tab, cards.palette_page, cards.search) = (turn.round(cards.tab, titles.len()), 0, String::new());
    });
    card.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(6.0) }).with_children(|top| {
        top.spawn(tabs(turn_tab, titles.iter().map(String::as_str), cards.tab));
        top.spawn((small_entry(Typing::search(), Icon::Search, words::SEARCH), Chosen(!cards.search.is_empty())));
    });
    let pages = offers.len().div_ceil(A_PAGE).max(1);
    cards.palette_page %= pages;
    let turn = |by: usize| on_pick(move |mut cards: ResMut<Cards>| cards.palette_page += by);
    card.spawn(Node { height: px(82), ..row(4.0) }).with_children(|row| {
        row.spawn(tool_button(turn(pages - 1), Icon::ChevronsLeft, words::EARLIER_THINGS, false, 40.0));
        for offer in offers.iter().skip(cards.palette_page * A_PAGE).take(A_PAGE) {
            let (tool, about) = (
                Tool::Place((*offer).clone()),
                formatted(game::names::formats::LABELLED, &[&offer.title, &offer.about]),
            );
            let mut tile = row.spawn((
                tile(take_up(tool.clone()), editing.tool == tool),
                About(about),
                Name::new(offer.title.clone()),
            ));
            tile.with_children(|tile| {
                picture_of(tile, &offer.picture, PICTURE);
                let strip =
                    Node { justify_content: JustifyContent::Center, overflow: Overflow::clip(), ..sized(79.0, 26.0) };
                let words = (
                    bold(cut(&offer.title, 21), 12.0, INK),
                    TextLayout::justify(Justify::Center),
                    LineHeight::Px(13.0),
                );
                tile.spawn((strip, children![words]));
            });
        }
        if offers.is_empty() {
            row.spawn(label(&phrase(words::NOTHING_FOUND, &[&cut(&cards.search, 40)]), 18.0));
        }
        row.spawn(Node { flex_grow: 1.0, ..default() });
        row.spawn(tool_button(turn(1), Icon::ChevronsRight, words::MORE_THINGS, false, 40.0));
    });
}
