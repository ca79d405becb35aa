//! The field guide: every creature, and the player's photo of each thing that it does.

use bevy::prelude::*;
use game::names::{formats, words};
use lucide_icons::Icon;
use sim::story::{Behaviour, GUIDE, Guide, Subject};
use view::Thumbnail;

use super::{binding::PAGE, inspect, journal::number_pages};
use crate::{
    menus::{Album, album::frame, focus::Chosen, pictures::picture_or_shadow, widgets::item},
    text::{formatted, phrase, word},
    theme::*,
};

/// What is being looked at: a subject's id, and after a slash the number of one of its behaviours.
fn looked_at(guide: &Guide, chosen: Option<&str>) -> (&'static Subject, &'static Behaviour) {
    let (id, number) = chosen
        .map_or(("", None), |it| it.split_once('/').map_or((it, None), |(id, it)| (id, it.parse::<usize>().ok())));
    let first_seen = || GUIDE.iter().find(|subject| guide.count(subject) > 0);
    let subject = GUIDE.iter().find(|subject| subject.id == id).or_else(first_seen).unwrap_or(&GUIDE[0]);
    let seen = subject.behaviours.iter().position(|behaviour| guide.photo(subject, behaviour).is_some());
    (subject, &subject.behaviours[number.or(seen).unwrap_or(0)])
}

/// The place in the album of the photo that the page shows.
pub(super) fn photo(guide: &Guide, album: &Album, chosen: Option<&str>) -> Option<usize> {
    let (subject, behaviour) = looked_at(guide, chosen);
    album.index_of(guide.photo(subject, behaviour)?)
}

pub(super) fn list_subjects(page: &mut ChildSpawnerCommands, guide: &Guide, chosen: Option<&str>, turned: usize) {
    const A_PAGE: usize = 22;
    let (open, _) = looked_at(guide, chosen);
    page.spawn(heading(phrase(
        words::GUIDE_FILLED,
        &[&(guide.share() * 99.0).ceil().max((guide.share() * 100.0).floor())],
    )));
    page.spawn(grid(RepeatedGridTrack::flex(2, 1.0), 4.0)).with_children(|list| {
        for subject in GUIDE.iter().skip(turned * A_PAGE).take(A_PAGE) {
            let (count, all) = (guide.count(subject), subject.behaviours.len());
            let symbol = if count == 0 { Icon::CircleDashed } else { icon_named(&subject.icon) };
            let title = (bold(&subject.title, 16.0, INK), TextLayout::no_wrap(), Node { flex_grow: 1.0, ..default() });
            let statistics = if count == all {
                icon(Icon::Star, 17.0, BERRY.darker(0.1))
            } else {
                plain(formatted(formats::OUT_OF, &[&count, &all]), 15.0)
            };
            list.spawn((
                item(
                    inspect(subject.id.clone()),
                    Node { height: px(38), padding: UiRect::horizontal(px(8)), ..row(7.0) },
                ),
                Chosen(subject.id == open.id),
                children![icon(symbol, 20.0, INK), title, (statistics, TextLayout::no_wrap())],
            ));
        }
    });
    number_pages(page, turned, GUIDE.len().div_ceil(A_PAGE), |book| &mut book.left_turned);
}

pub(super) fn describe(page: &mut ChildSpawnerCommands, guide: &Guide, album: &Album, chosen: Option<&str>) {
    let (open, shown) = looked_at(guide, chosen);
    page.spawn(heading(&open.title));
    match photo(guide, album, chosen) {
        Some(index) => _ = page.spawn(frame(&album.photos[index], vec2(PAGE.x - 8.0, 277.0), INK)),
        None => {
            let excuse =
                if guide.photo(open, shown).is_some() { word(words::GUIDE_PHOTO_GONE) } else { word(words::GUIDE_HOW) };
            let blank = Node {
                height: px(285),
                align_items: AlignItems::Center,
                justify_content: JustifyContent::Center,
                ..column(8.0)
            };
            let mut blank = page.spawn(pill(blank, Color::WHITE));
            match level::content::names_in("bodies").contains(&open.id) {
                true => blank.with_child(picture_or_shadow(
                    Thumbnail::Creature(open.id.clone()),
                    176.0,
                    guide.count(open) > 0,
                )),
                false => blank.with_child(icon(icon_named(&open.icon), 110.0, TOAST)),
            };
            blank.with_child(paragraph(excuse.to_owned(), 17.0, 380.0));
        }
    };
    page.spawn(grid(RepeatedGridTrack::flex(2, 1.0), 4.0)).with_children(|list| {
        for (number, behaviour) in open.behaviours.iter().enumerate() {
            let mark = if guide.photo(open, behaviour).is_some() { Icon::Check } else { Icon::CircleDashed };
            list.spawn((
                item(
                    inspect(format!("{}/{number}", open.id)),
                    Node { padding: UiRect::axes(px(8), px(2)), ..row(7.0) },
                ),
                Chosen(std::ptr::eq(behaviour, shown)),
                children![icon(mark, 18.0, INK), (bold(&behaviour.title, 16.0, INK), TextLayout::no_wrap())],
            ));
        }
    });
    page.spawn(paragraph(open.whereabouts.clone(), 17.0, PAGE.x));
    if guide.count(open) > 0 {
        page.spawn(paragraph(open.note.clone(), 17.0, PAGE.x));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subject_has_an_icon_and_behaviours_that_share_no_state() {
        for subject in GUIDE.iter() {
            let mut states: Vec<_> = subject.behaviours.iter().flat_map(|it| &it.states).collect();
            states.sort();
            assert!(
                Icon::try_from(subject.icon.as_str()).is_ok() && states.array_windows().all(|[a, b]| a != b),
                "{}",
                subject.id
            );
        }
    }
}
