//! The town's hall: a card with a tab each for its jobs, its residents, its garden, its recipes, its store and its museum.

mod garden;
mod museum;
mod overview;
mod recipes;
mod residents;
mod store;

use bevy::prelude::*;
use game::{
    Game, Screen,
    names::{WordId, formats, words},
};
use lucide_icons::Icon;
use sim::town::TownMenu;

use super::status;
use crate::{
    menus::{
        Album, MenuSystems,
        focus::WayOut,
        handlers::{Turn, go_back, on_turn},
        pictures::about_line,
        widgets::{clear_page, dial_showing, dimmed, eared, is_stale, small_entry, tabs},
    },
    text::{formatted, word},
    theme::*,
};

const TABS: [(TownMenu, WordId); 6] = [
    (TownMenu::Hall, words::TOWN),
    (TownMenu::Residents, words::RESIDENTS),
    (TownMenu::Garden, words::GARDEN),
    (TownMenu::Recipes, words::RECIPES),
    (TownMenu::Store, words::STORE),
    (TownMenu::Museum, words::MUSEUM),
];
const BODY: Vec2 = vec2(940.0, 450.0);

pub(super) fn plugin(app: &mut App) {
    let rebuild =
        (clear_page, open).chain().run_if(is_stale::<Hall>(Screen::Town).or_eager(is_stale::<Album>(Screen::Town)));
    app.init_resource::<Hall>();
    app.add_systems(Update, (follow_game.run_if(in_state(Screen::Town)), rebuild).chain().in_set(MenuSystems));
}

/// It counts as changed only when its card must be built again.
#[derive(Resource, Default)]
pub struct Hall {
    menu: TownMenu,
    /// Of a list that is too long for the card.
    page: usize,
    /// The item of the store that is being looked at.
    chosen: Option<String>,
    tick: u64,
}

impl Hall {
    pub fn at(menu: TownMenu) -> Self {
        Self { menu, ..default() }
    }

    pub fn shows_photos(&self) -> bool {
        self.menu == TownMenu::Museum && self.page > 0
    }
}

/// An order takes a tick.
fn follow_game(game: Res<Game>, mut hall: ResMut<Hall>) {
    if hall.tick != game.now().tick {
        hall.tick = game.now().tick;
    }
}

fn open(mut commands: Commands, game: Res<Game>, hall: Res<Hall>, mut album: ResMut<Album>) {
    let open = TABS.iter().position(|(menu, _)| *menu == hall.menu).unwrap_or(0);
    let turn_tab = on_turn(move |In(turn): In<Turn>, mut hall: ResMut<Hall>| {
        *hall = Hall::at(TABS[turn.round(open, TABS.len())].0);
    });
    let mut pages = 1;
    let mut card = commands.spawn(card(column(8.0), 14.0));
    card.with_children(|card| {
        card.spawn(tabs(turn_tab, TABS.iter().map(|(_, title)| word(*title)), open));
        card.spawn(Node { width: px(BODY.x), height: px(BODY.y), ..column(8.0) }).with_children(|body| {
            let Some(status) = status(&game) else { return };
            match hall.menu {
                TownMenu::Hall | TownMenu::Build => overview::fill(body, &game, status),
                TownMenu::Residents => pages = residents::fill(body, &game, hall.page),
                TownMenu::Garden => garden::fill(body, &game),
                TownMenu::Recipes => pages = recipes::fill(body, &game, hall.page),
                TownMenu::Museum => pages = museum::fill(body, &game, album.bypass_change_detection(), hall.page),
                TownMenu::Store => pages = store::fill(body, &game, &hall),
            }
        });
        card.spawn(about_line(17.0, 2));
        card.spawn(Node { justify_content: JustifyContent::SpaceBetween, ..row(8.0) }).with_children(|foot| {
            foot.spawn((small_entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut));
            if pages > 1 {
                let turn = move |In(turn): In<Turn>, mut hall: ResMut<Hall>| hall.page = turn.round(hall.page, pages);
                let place = formatted(formats::OUT_OF, &[&(hall.page.min(pages - 1) + 1), &pages]);
                foot.spawn(dial_showing(on_turn(turn), Icon::BookOpen, words::PAGE, 17.0, place));
            }
        });
    });
    let card = card.id();
    commands.spawn((dimmed(Screen::Town), children![eared((column(0.0), Children::spawn(WithOneRelated(card))))]));
}

/// The items of one page of a list, and how many pages that has.
fn page_of<T>(all: &[T], page: usize, a_page: usize) -> (&[T], usize) {
    let pages = all.len().div_ceil(a_page).max(1);
    (all.chunks(a_page).nth(page.min(pages - 1)).unwrap_or_default(), pages)
}
