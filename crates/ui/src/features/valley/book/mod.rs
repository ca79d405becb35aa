//! The book that the cat carries: its map, its bag, the cats that it knows, its family, its journal, its field guide and its mischief.

mod bag;
mod binding;
mod cats;
mod family;
mod guide;
mod journal;
mod map;
mod mischief;

use bevy::prelude::*;
use game::{
    Game, Screen,
    controls::{CONTROLS, Devices},
};
use sim::script::BookPage;
use sim::story::Guide;

use super::atlas::Atlas;
use crate::menus::{
    Album, MenuSystems,
    handlers::{Handler, on_pick},
    widgets::{clear_page, is_stale},
};

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        (clear_page, open).chain().run_if(is_stale::<Book>(Screen::Book).or_eager(is_stale::<Album>(Screen::Book)));
    app.add_systems(OnEnter(Screen::Title), |mut book: ResMut<Book>| *book = Book::default());
    app.init_resource::<Book>().init_resource::<map::MapView>();
    app.add_systems(OnEnter(Screen::Book), map::centre_on_the_cat);
    let turn = binding::turn_leaf.run_if(in_state(Screen::Book));
    app.add_systems(Update, (toggle, map::steer, rebuild, map::draw, turn).chain().in_set(MenuSystems));
}

/// It counts as changed only when its page must be built again.
#[derive(Resource, Default)]
pub struct Book {
    pub page: BookPage,
    pub(crate) has_been_opened: bool,
    /// The item or the cat that is being looked at.
    chosen: Option<String>,
    /// How many times the list on the right page has been turned, and that on the left.
    turned: usize,
    left_turned: usize,
    tick: u64,
}

fn toggle(
    (screen, game, devices): (Res<State<Screen>>, Res<Game>, Devices),
    mut book: ResMut<Book>,
    mut next: ResMut<NextState<Screen>>,
) {
    let is_open = **screen == Screen::Book;
    if devices.just_pressed(&CONTROLS.book) && (is_open || **screen == Screen::Playing) {
        next.set(if is_open { Screen::Playing } else { Screen::Book });
    }
    // A deed from the bag takes a tick.
    if is_open && book.tick != game.now().tick {
        (book.tick, book.has_been_opened) = (game.now().tick, true);
    }
}

/// Shows more of an item, a cat or a creature on the open page.
fn inspect(name: String) -> Handler {
    on_pick(move |mut book: ResMut<Book>| book.chosen = Some(name.clone()))
}

fn open(
    mut commands: Commands,
    book: Res<Book>,
    game: Res<Game>,
    atlas: Res<Atlas>,
    mut view: ResMut<map::MapView>,
    mut album: ResMut<Album>,
) {
    let (guide, chosen) = (game.sim().saved::<Guide>(), book.chosen.as_deref());
    // The program loads the photos round the open one.
    if let Some(photo) = guide::photo(guide, &album, chosen).filter(|_| book.page == BookPage::Guide) {
        album.bypass_change_detection().open = photo;
    }
    let chapters = if book.page == BookPage::Mischief { mischief::chapters(&game) } else { Vec::new() };
    let [left, right] = binding::spawn(&mut commands, book.page);
    commands.entity(left).with_children(|page| match book.page {
        BookPage::Map => map::show_land(page, &game, &atlas, &mut view),
        BookPage::Bag => bag::list_things(page, &game, chosen),
        BookPage::Cats => cats::list_cats(page, &game, chosen),
        BookPage::Journal => journal::list_errands(page, &game, book.left_turned),
        BookPage::Family => family::draw_tree(page, &game, book.left_turned),
        BookPage::Guide => guide::list_subjects(page, guide, chosen, book.left_turned),
        BookPage::Mischief => mischief::list_chapters(page, &chapters, chosen),
    });
    commands.entity(right).with_children(|page| match book.page {
        BookPage::Map => map::explain(page, &game),
        BookPage::Bag => bag::describe(page, &game, chosen),
        BookPage::Cats => cats::describe(page, &game, chosen),
        BookPage::Family => family::list_neighbours(page, &game, book.turned),
        BookPage::Journal => journal::list_entries(page, &game, book.turned),
        BookPage::Guide => guide::describe(page, guide, &album, chosen),
        BookPage::Mischief => mischief::list_feats(page, &chapters, chosen, book.turned),
    });
}
