//! The cat's belly, the date and the weather, the purse, a festival's score, and the valley's news.

use bevy::prelude::*;
use game::{
    Game, Happened,
    names::{formats, words},
};
use level::{Weather, named_cats, props};
use lucide_icons::Icon;
use sim::{
    Sky,
    valley::{FavourStatus, FestivalScore, VALLEY_TEXT, ValleyEvent},
};

use super::wording;
use crate::{
    hud::{
        cards::{CardPart, Fleeting, info_card, symbol},
        gauges::{Gauge, Readout, bar_row},
        layout::{AddToHud, Region},
        toasts::{ToastSlot, ToastSystems, Toasts, timed},
    },
    text::{formatted, phrase, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::Vitals, 50, belly);
    app.add_to_hud(Region::TopRight, 10, || info_card(|game| game.now().sky().map(date_and_weather)));
    app.add_to_hud(Region::TopRight, 20, || (info_card(purse), Fleeting(is_trading)));
    app.add_to_hud(Region::TopRight, 40, || info_card(score));
    app.add_systems(Update, (announce, send_back).in_set(ToastSystems::Queue));
}

fn belly() -> impl Bundle {
    let gauge = Gauge::new(|game| 1.0 - game.sim().life().hunger / 100.0);
    // A belly is never quite full, so it shows as each tenth goes, and stays once it is time to eat.
    let tenths = Readout::new(|game| game.now().sky().map(|_| (game.sim().life().hunger / 10.0).floor().to_string()));
    (
        tenths.fleeting_unless(|game| game.sim().life().is_peckish()),
        bar_row(Icon::Fish, words::BAR_BELLY, gauge, GINGER),
    )
}

fn date_and_weather(Sky { now, weather }: Sky) -> Vec<CardPart> {
    let sign = match (weather, now.is_night()) {
        (Weather::Clear, false) => Icon::Sun,
        (Weather::Clear, true) => Icon::MoonStar,
        (Weather::Cloud, false) => Icon::CloudSun,
        (Weather::Cloud, true) => Icon::CloudMoon,
        (Weather::Mist, _) => Icon::CloudFog,
        (Weather::Rain, _) => Icon::CloudRain,
        (Weather::Snow, _) => Icon::Snowflake,
    };
    let festival = now.festival().map(|_| symbol(Icon::PartyPopper, BERRY));
    festival
        .into_iter()
        .chain([CardPart::Words(wording::date(now)), symbol(sign, INK), CardPart::Words(wording::time(now.hour()))])
        .collect()
}

fn purse(game: &Game) -> Option<Vec<CardPart>> {
    let acorns = game.sim().life().acorns;
    game.now().sky().map(|_| vec![symbol(Icon::Nut, GINGER.darker(0.25)), CardPart::Words(acorns.to_string())])
}

fn is_trading(game: &Game) -> bool {
    game.now().speech().is_some_and(|speech| speech.prices.iter().any(|price| *price > 0))
}

fn score(game: &Game) -> Option<Vec<CardPart>> {
    let score = game.now().part::<FestivalScore>()?;
    Some(vec![
        CardPart::Words(formatted(
            formats::SCORE,
            &[&VALLEY_TEXT.games[&score.game].title, &score.points, &score.goal],
        )),
        symbol(if score.points < score.goal { Icon::Timer } else { Icon::Trophy }, BERRY),
        CardPart::Words(phrase(words::SECONDS_LEFT, &[&score.seconds_left.ceil()])),
    ])
}

fn announce(game: Res<Game>, mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    let life = game.sim().life();
    let minds_borders = life.knows_of_colonies() && life.now.festival().is_none();
    for event in happened.read().filter_map(|event| event.get()) {
        let (slot, line) = match event {
            // The talk's own card has the name on it.
            ValleyEvent::Noted { entry } if entry.what == sim::valley::EntryKind::Met => continue,
            ValleyEvent::News { entry } if entry.is_about_borders() && !minds_borders => continue,
            // It is about what is on the screen now, so a prize waits for it.
            ValleyEvent::Noted { entry } if entry.what == sim::valley::EntryKind::Played => {
                toasts.interrupt(ToastSlot::Banner, timed(wording::entry(entry)));
                continue;
            }
            ValleyEvent::Noted { entry } | ValleyEvent::News { entry } => {
                (ToastSlot::Banner, timed(wording::entry(entry)))
            }
            ValleyEvent::Gained { item, count } => {
                (ToastSlot::Corner, (phrase(words::GAINED, &[count, &props::items()[item].title]), 1.6))
            }
            ValleyEvent::Paid { acorns } if *acorns > 0 && game.now().speech().is_none() => {
                (ToastSlot::Corner, (phrase(words::GAINED, &[acorns, &word(words::ACORNS)]), 1.6))
            }
            ValleyEvent::BagFull => (ToastSlot::Corner, timed(word(words::BAG_FULL))),
            _ => continue,
        };
        toasts.queue(slot, line);
    }
}

/// Says whom to go back to, as soon as what they asked for is done.
fn send_back(game: Res<Game>, mut undone: Local<Vec<FavourStatus>>, mut toasts: Toasts) {
    let (done, rest): (Vec<_>, _) = game.sim().life().favours().partition(|it| it.done == it.needed);
    for now in done.iter().filter(|now| undone.iter().any(|before| std::ptr::eq(before.favour, now.favour))) {
        toasts.queue(ToastSlot::Banner, timed(phrase(words::ERRAND_DONE, &[&named_cats::all()[now.cat].name])));
    }
    *undone = rest;
}
