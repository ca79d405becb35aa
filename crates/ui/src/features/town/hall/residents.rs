//! Every resident, the newest first.

use bevy::prelude::*;
use game::{
    Game, Screen,
    names::{formats, words},
};
use sim::town::RESIDENTS;

use super::page_of;
use crate::{
    features::town::{Met, resident::look_of},
    menus::{
        handlers::{on_pick, open_page},
        pictures::{About, head, label, nothing_yet, picture, prop, tile},
    },
    text::formatted,
    theme::*,
};

const COLUMNS: u16 = 6;
const ROWS: usize = 4;

/// Returns how many pages there are.
pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game, page: usize) -> usize {
    let mut all: Vec<_> = game.sim().town().residents.iter().collect();
    all.sort_by_key(|(_, resident)| (!resident.follows, std::cmp::Reverse(resident.since)));
    if all.is_empty() {
        body.spawn(nothing_yet(prop("town_box"), words::NO_RESIDENTS));
    }
    let (shown, pages) = page_of(&all, page, usize::from(COLUMNS) * ROWS);
    body.spawn(grid(RepeatedGridTrack::px(COLUMNS, 151.0), 6.0)).with_children(|grid| {
        for &(&number, resident) in shown {
            let meet = on_pick(move |mut met: ResMut<Met>| *met = Met::saying(number, String::new()));
            let about = formatted(formats::LABELLED, &[&resident.name, &RESIDENTS.quirks[&resident.quirk].title]);
            let name = (
                Node { max_width: px(140), overflow: Overflow::clip(), ..default() },
                children![label(&resident.name, 15.0)],
            );
            let parts = children![picture(head(look_of(resident)), 76.0), name];
            grid.spawn((tile(meet.and(open_page(Screen::Resident)), resident.follows), About(about), parts));
        }
    });
    pages
}
