//! The book that the cat carries: its map, its bag, the cats that it knows, its journal and its field guide.

mod bag;
mod cats;
mod guide;
mod journal;
mod map;

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    controls::{CONTROLS, Devices},
    names::{sounds, words},
};
use lucide_icons::Icon;
use sim::script::BookPage;
use sim::story::Guide;
use view::Sound;

use super::atlas::Atlas;
use crate::{
    menus::{
        Album, MenuSystems,
        focus::{FirstFocus, WayOut},
        handlers::{Handler, go_back, on_pick},
        widgets::{clear_page, dimmed, is_stale, item, small_entry},
    },
    text::TEXT,
    theme::*,
};

/// That of what is under the tabs.
const SIZE: Vec2 = Vec2::new(980.0, 590.0);

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        (clear_page, open).chain().run_if(is_stale::<Book>(Screen::Book).or_eager(is_stale::<Album>(Screen::Book)));
    app.add_systems(OnEnter(Screen::Title), |mut book: ResMut<Book>| *book = Book::default());
    app.init_resource::<Book>().add_systems(Update, (toggle, rebuild).chain().in_set(MenuSystems));
}

/// It counts as changed only when its page must be built again.
#[derive(Resource, Default)]
pub struct Book {
    pub page: BookPage,
    pub(crate) has_been_opened: bool,
    /// The item or the cat that is being looked at.
    chosen: Option<String>,
    /// How many pages back the journal has been turned.
    turned: usize,
    tick: u64,
}

fn toggle(
    (screen, game, devices): (Res<State<Screen>>, Res<Game>, Devices),

    mut book: ResMut<Book>,
    mut next: ResMut<NextState<Screen>>,
    mut sounds: MessageWriter<Sound>,
) {
    let is_open = **screen == Screen::Book;
    if devices.just_pressed(&CONTROLS.book) && (is_open || **screen == Screen::Playing) {
        next.set(if is_open { Screen::Playing } else { Screen::Book });
        sounds.write(Sound::here(sounds::PAGE));
    }
    // A deed from the bag takes a tick.
    if is_open && book.tick != game.now().tick {
        (book.tick, book.has_been_opened) = (game.now().tick, true);
    }
}

fn turn_to(page: BookPage) -> Handler {
    on_pick(move |mut book: ResMut<Book>| (book.page, book.chosen, book.turned) = (page, None, 0))
}

/// Shows more of an item, a cat or a creature on the open page.
fn inspect(name: String) -> Handler {
    on_pick(move |mut book: ResMut<Book>| book.chosen = Some(name.clone()))
}

fn heading(text: impl Into<String>) -> impl Bundle {
    bold(text, 21.0, BERRY.darker(0.12))
}

fn open(mut commands: Commands, book: Res<Book>, game: Res<Game>, atlas: Res<Atlas>, mut album: ResMut<Album>) {
    let (guide, chosen) = (game.sim().saved::<Guide>(), book.chosen.as_deref());
    // The program loads the photos round the open one.
    if let Some(photo) = guide::photo(guide, &album, chosen).filter(|_| book.page == BookPage::Guide) {
        album.bypass_change_detection().open = photo;
    }
    let tabs = [
        (BookPage::Map, Icon::Map),
        (BookPage::Bag, Icon::Backpack),
        (BookPage::Cats, Icon::Cat),
        (BookPage::Journal, Icon::NotebookPen),
        (BookPage::Guide, Icon::Binoculars),
    ];
    let open = book.page;
    let tabs = tabs.map(|(page, symbol)| {
        let mark = icon(
            if page == open { Icon::BookmarkCheck } else { symbol },
            22.0,
            if page == open { BERRY.darker(0.12) } else { INK },
        );
        let layout = Node {
            padding: UiRect::axes(px(16), px(3)),
            flex_grow: 1.0,
            justify_content: JustifyContent::Center,
            ..row(8.0)
        };
        (
            item(turn_to(page), layout),
            FirstFocus(1 + usize::from(page != open)),
            children![mark, bold(&TEXT.pages[&page], 22.0, INK)],
        )
    });
    let tabs =
        Children::spawn((SpawnIter(tabs.into_iter()), Spawn((small_entry(go_back(), Icon::X, words::BACK), WayOut))));
    let mut contents =
        commands.spawn(Node { width: px(SIZE.x), height: px(SIZE.y), align_items: AlignItems::Stretch, ..row(18.0) });
    contents.with_children(|contents| match book.page {
        BookPage::Map => map::fill(contents, &game, &atlas),
        BookPage::Bag => bag::fill(contents, &game, chosen),
        BookPage::Cats => cats::fill(contents, &game, chosen),
        BookPage::Journal => journal::fill(contents, &game, book.turned),
        BookPage::Guide => guide::fill(contents, guide, &album, chosen),
    });
    let contents = contents.id();
    let card = commands.spawn((card(column(10.0), 14.0), children![(row(8.0), tabs)])).add_child(contents).id();
    commands.spawn(dimmed(Screen::Book)).add_child(card);
}
