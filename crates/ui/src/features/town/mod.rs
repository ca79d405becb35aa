//! The town: its cards and news, the screen on which it is built, its hall, its scenes, and the card of one resident.

mod ceremony;
mod costs;
mod hall;
mod hud;
mod planner;
mod resident;

use bevy::prelude::*;
use game::{Game, Happened, Screen, names::words};
pub use hall::Hall;
pub(crate) use hud::herding_hint;
use lucide_icons::Icon;
pub(crate) use resident::Met;
use sim::{
    Order,
    town::{TownEvent, TownMenu, TownStatus},
};

use crate::{
    Request, Scripted,
    menus::{
        MenuSystems,
        handlers::{Handler, on_pick, open_page, send},
        pages::PauseEntries,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((ceremony::plugin, hall::plugin, hud::plugin, planner::plugin, resident::plugin));
    app.add_systems(Update, open_menus.run_if(not(resource_exists::<Scripted>)).in_set(MenuSystems));
    app.world_mut()
        .get_resource_or_init::<PauseEntries>()
        .0
        .push(|game| status(game).map(|_| (open_page(Screen::Town), Icon::Blocks, words::TOWN)));
}

/// How the town stands, once there is one.
fn status(game: &Game) -> Option<&TownStatus> {
    game.now().part().filter(|_| game.sim().town().is_founded)
}

fn order(order: Order) -> Handler {
    send(Request::Choose(order.into()))
}

fn go_to(screen: Screen) -> Handler {
    on_pick(move |mut next: ResMut<NextState<Screen>>| next.set(screen))
}

/// Opens whatever the use button has asked for.
fn open_menus(
    screen: Res<State<Screen>>,
    mut happened: MessageReader<Happened>,
    (mut hall, mut met): (ResMut<Hall>, ResMut<Met>),
    mut next: ResMut<NextState<Screen>>,
) {
    for event in happened.read().filter_map(|event| event.get()).filter(|_| **screen == Screen::Playing) {
        match event {
            TownEvent::Consulted { menu: TownMenu::Build } => next.set(Screen::Building),
            TownEvent::Consulted { menu } => {
                *hall = Hall::at(*menu);
                next.set(Screen::Town);
            }
            TownEvent::Greeted { number, line, .. } => {
                *met = Met::saying(*number, line.clone());
                next.set(Screen::Resident);
            }
            _ => {}
        }
    }
}
