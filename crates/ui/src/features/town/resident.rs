//! The card of one resident: who it is, what it has to say, its hat, and whether it comes along.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game, Screen,
    names::{formats, words},
};
use level::wardrobe::{Look, WARDROBE};
use lucide_icons::Icon;
use sim::{
    Order,
    town::{RESIDENTS, Resident},
};
use view::{Portrait, PortraitSubject, crowd_look};

use super::order;
use crate::{
    Request,
    menus::{
        MenuSystems,
        focus::FirstFocus,
        handlers::{Handler, Turn, on_turn, open_page},
        pictures::{clear_portrait, mirror},
        widgets::{back, clear_page, dial_showing, dimmed, eared, entry, is_stale},
    },
    text::{TEXT, formatted, phrase, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Met>(Screen::Resident));
    app.init_resource::<Met>().add_systems(OnExit(Screen::Resident), clear_portrait);
    app.add_systems(Update, (follow_game.run_if(in_state(Screen::Resident)), rebuild).chain().in_set(MenuSystems));
}

/// It counts as changed only when the card must be built again.
#[derive(Resource, Default)]
pub(crate) struct Met {
    pub number: u32,
    /// Empty for one that was picked from the list.
    line: String,
    tick: u64,
}

impl Met {
    pub(super) fn saying(number: u32, line: String) -> Self {
        Self { number, line, tick: 0 }
    }
}

pub(super) fn look_of(resident: &Resident) -> Look {
    crowd_look(&resident.coat, resident.hat.clone())
}

/// An order takes a tick.
fn follow_game(game: Res<Game>, mut met: ResMut<Met>) {
    if met.tick != game.now().tick {
        met.tick = game.now().tick;
    }
}

fn change_hat(number: u32, worn: Option<String>) -> Handler {
    on_turn(move |In(turn): In<Turn>, game: Res<Game>, mut requests: MessageWriter<Request>| {
        let earned =
            WARDROBE.hats().filter(|hat| game.sim().progress().has_earned(hat)).map(|hat| Some(hat.id.clone()));
        let hat = turn.among(&worn, &[None].into_iter().chain(earned).collect::<Vec<_>>());
        requests.write(Request::Choose(Order::Dress { number, hat }.into()));
    })
}

fn open(mut commands: Commands, game: Res<Game>, met: Res<Met>, mut portrait: ResMut<Portrait>) {
    let (town, number) = (game.sim().town(), met.number);
    let Some(resident) = town.residents.get(&number) else { return };
    let subject =
        if resident.is_a_kitten(game.sim().life().now) { PortraitSubject::Kitten } else { PortraitSubject::Cat };
    portrait.subject = Some(subject(look_of(resident)));

    let bed = resident.bed.and_then(|(piece, _)| town.pieces.get(&piece));
    let facts = [
        (Icon::Sparkles, RESIDENTS.quirks[&resident.quirk].title.clone()),
        (Icon::Heart, phrase(words::LOVES_PIECE, &[&resident.favourite.title])),
        (
            Icon::BedSingle,
            bed.map_or(word(words::HAS_NO_BED).into(), |bed| phrase(words::SLEEPS_IN, &[&bed.kind.title])),
        ),
        (Icon::Footprints, level::fill_in_order(&TEXT.origins[&resident.origin], &[resident.since.day() + 1])),
    ];
    let facts = facts.map(|(symbol, fact)| (row(8.0), children![icon(symbol, 19.0, WINE), plain(fact, 18.0)]));
    let line = (!met.line.is_empty()).then(|| paragraph(formatted(formats::QUOTED, &[&met.line]), 21.0, 430.0));
    let hat =
        resident.hat.as_deref().and_then(|hat| WARDROBE.garment(hat)).map_or(word(words::NO_HAT), |hat| &hat.title);
    let (company, label) = match resident.follows {
        true => (Order::Dismiss(number), words::SEND_HOME),
        false => (Order::Invite(number), words::COME_ALONG),
    };
    let about = Children::spawn((
        Spawn(bold(&resident.name, 30.0, WINE)),
        SpawnIter(line.into_iter()),
        SpawnIter(facts.into_iter()),
        Spawn(dial_showing(change_hat(number, resident.hat.clone()), Icon::Crown, words::HAT, 18.0, hat.into())),
        Spawn(entry(open_page(Screen::NamingResident), Icon::Pencil, words::RENAME_RESIDENT)),
        Spawn(entry(order(company), Icon::PawPrint, label)),
        Spawn((back(), FirstFocus(0))),
    ));
    let parts = children![mirror(&portrait, 300.0), (column(6.0), about)];
    commands.spawn((dimmed(Screen::Resident), children![eared((card(row(18.0), 16.0), parts))]));
}
