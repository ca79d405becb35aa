//! What this cat might do next and what it has promised, beside what it has done, the latest first.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::Moment;
use lucide_icons::Icon;
use sim::{Choice, Deed};
use view::{Framing, Thumbnail};

use super::{Book, binding::PAGE};
use crate::{
    Request,
    features::valley::{errands::Errand, wording},
    menus::{
        focus::Chosen,
        handlers::{Turn, on_turn, send},
        pictures::{head, nothing_yet, picture, prop},
        widgets::{dial_showing, item, small_entry},
    },
    text::{formatted, word},
    theme::*,
};

const ENTRIES_A_PAGE: usize = 17;
const ERRANDS_A_PAGE: usize = 3;
const MOST_LEADS: usize = 3;

/// Spawns a dial at the foot of the page, if there is more than one. `place` is where the book holds the open one.
pub(super) fn number_pages(
    page: &mut ChildSpawnerCommands,
    turned: usize,
    pages: usize,
    place: impl Fn(&mut Book) -> &mut usize + Copy + Send + Sync + 'static,
) {
    let turn = move |In(turn): In<Turn>, mut book: ResMut<Book>| {
        *place(&mut book) = turn.along(turned as i32, pages as i32) as usize
    };
    let number = formatted(formats::OUT_OF, &[&(turned + 1), &pages]);
    let foot =
        Node { flex_grow: 1.0, align_items: AlignItems::End, justify_content: JustifyContent::Center, ..default() };
    if pages > 1 {
        page.spawn((foot, children![dial_showing(on_turn(turn), Icon::BookOpen, words::JOURNAL_PAGE, 16.0, number)]));
    }
}

/// Picking it has the map point to it.
fn errand_card(errand: &Errand, game: &Game, is_followed: bool) -> impl Bundle + use<> {
    let line = |symbol, text| (row(5.0), children![icon(symbol, 15.0, WINE), paragraph(text, 15.0, PAGE.x - 140.0)]);
    let words = children![
        bold(errand.text(game), 16.0, INK),
        line(Icon::Search, errand.clue(game)),
        line(Icon::Gift, errand.reward())
    ];
    let parts = children![
        picture(errand.cat.as_ref().map_or(prop("notice_board"), |cat| head(cat.look.clone())), 72.0),
        (Node { width: px(PAGE.x - 118.0), ..column(0.0) }, words),
        icon(Icon::Star, 24.0, if is_followed { WINE } else { TOAST }),
    ];
    let follow = send(Request::Choose(Choice::Do(Deed::Track(errand.key.clone()))));
    (item(follow, Node { padding: UiRect::all(px(3)), ..row(4.0) }), Chosen(is_followed), parts)
}

pub(super) fn list_errands(page: &mut ChildSpawnerCommands, game: &Game, turned: usize) {
    page.spawn(heading(word(words::LEADS)));
    for lead in game.sim().leads().into_iter().take(MOST_LEADS) {
        page.spawn((
            row(7.0),
            children![icon(Icon::Zap, 17.0, SPARK.darker(0.1)), paragraph(lead.text.clone(), 16.0, PAGE.x - 26.0)],
        ));
    }
    let (errands, followed) = (Errand::all(game), Errand::followed(game));
    page.spawn((row(10.0), children![heading(word(words::ERRANDS))])).with_children(|title| {
        match followed.as_ref().and_then(Errand::way_out) {
            Some(deed) => title.spawn(small_entry(send(Request::Choose(Choice::Do(deed))), Icon::Star, words::GIVE_UP)),
            None => title.spawn(plain(if errands.len() > 1 { word(words::PICK_AN_ERRAND) } else { "" }, 15.0)),
        };
    });
    if errands.is_empty() {
        page.spawn(nothing_yet(Thumbnail::Cat(game.sim().progress().look.clone(), Framing::Asleep), words::NO_ERRANDS));
    }
    let pages = errands.len().div_ceil(ERRANDS_A_PAGE);
    let turned = turned.min(pages.saturating_sub(1));
    for errand in errands.iter().skip(turned * ERRANDS_A_PAGE).take(ERRANDS_A_PAGE) {
        page.spawn(errand_card(errand, game, followed.as_ref().is_some_and(|it| it.key == errand.key)));
    }
    number_pages(page, turned, pages, |book| &mut book.left_turned);
}

pub(super) fn list_entries(page: &mut ChildSpawnerCommands, game: &Game, turned: usize) {
    let journal = &game.sim().life().journal;
    if journal.is_empty() {
        page.spawn(nothing_yet(prop("owl_feather"), words::JOURNAL_EMPTY));
        return;
    }
    let (mut entries, mut last_day) = (journal.iter().rev().skip(turned * ENTRIES_A_PAGE), None);
    for _ in 0..ENTRIES_A_PAGE {
        let ruled = Node { height: px(25), border: UiRect::bottom(px(2)), overflow: Overflow::clip(), ..row(10.0) };
        let mut line = page.spawn((ruled, BorderColor::all(TOAST)));
        let Some(entry) = entries.next() else { continue };
        let is_first = last_day.replace(entry.day) != Some(entry.day);
        let day = if is_first { wording::date(Moment::on(entry.day, 0.0)) } else { String::new() };
        line.insert(children![
            (bold(day, 14.0, WINE), TextLayout::no_wrap(), Node { min_width: px(70), flex_shrink: 0.0, ..default() }),
            (plain(wording::headline(entry), 16.0), TextLayout::no_wrap()),
        ]);
    }
    number_pages(page, turned, journal.len().div_ceil(ENTRIES_A_PAGE), |book| &mut book.turned);
}
