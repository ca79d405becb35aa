//! The friends who have moved to the town, and then every resident, the newest first.

use bevy::prelude::*;
use game::{
    Game, Screen,
    names::{formats, words},
};
use level::named_cats::{self, NamedCat};
use sim::town::{RESIDENTS, Resident};

use super::page_of;
use crate::{
    features::town::{Met, resident::look_of},
    menus::{
        handlers::{on_pick, open_page},
        pictures::{About, head, label, nothing_yet, picture, prop, tile},
    },
    text::{formatted, word},
    theme::*,
};

const COLUMNS: u16 = 6;
const ROWS: usize = 4;

enum Cat<'a> {
    Friend(&'a NamedCat),
    Resident(u32, &'a Resident),
}

/// Returns how many pages there are.
pub(super) fn fill(body: &mut ChildSpawnerCommands, game: &Game, page: usize) -> usize {
    let mut residents: Vec<_> = game.sim().town().residents.iter().collect();
    residents.sort_by_key(|(_, resident)| (!resident.follows, std::cmp::Reverse(resident.since)));
    let friends = named_cats::all().iter().filter(|(id, _)| game.sim().life().lives_in_town(id));
    let residents = residents.into_iter().map(|(number, resident)| Cat::Resident(*number, resident));
    let all: Vec<_> = friends.map(|(_, cat)| Cat::Friend(cat)).chain(residents).collect();
    if all.is_empty() {
        body.spawn(nothing_yet(prop("town_box"), words::NO_RESIDENTS));
    }
    let (shown, pages) = page_of(&all, page, usize::from(COLUMNS) * ROWS);
    body.spawn(grid(RepeatedGridTrack::px(COLUMNS, 151.0), 6.0)).with_children(|grid| {
        for cat in shown {
            match *cat {
                Cat::Friend(cat) => grid.spawn(friend_tile(cat)),
                Cat::Resident(number, resident) => grid.spawn(resident_tile(number, resident)),
            };
        }
    });
    pages
}

fn friend_tile(cat: &NamedCat) -> impl Bundle {
    let parts = children![picture(head(cat.look()), 60.0), label(&cat.name, 15.0), plain(word(words::LODGER), 13.0)];
    (pill(centred(0.0), OAT.with_alpha(0.35)), parts)
}

fn resident_tile(number: u32, resident: &Resident) -> impl Bundle {
    let meet = on_pick(move |mut met: ResMut<Met>| *met = Met::saying(number, String::new()));
    let about = formatted(formats::LABELLED, &[&resident.name, &RESIDENTS.quirks[&resident.quirk].title]);
    let name =
        (Node { max_width: px(140), overflow: Overflow::clip(), ..default() }, children![label(&resident.name, 15.0)]);
    let parts = children![picture(head(look_of(resident)), 76.0), name];
    (tile(meet.and(open_page(Screen::Resident)), resident.follows), About(about), parts)
}
