//! A race's rings and its clock, and what a start says to whoever comes by.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{Kind, KindName};
use lucide_icons::Icon;
use sim::{challenges::RaceStatus, talk::TalkStage};

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
    },
    text::{formatted, phrase},
    theme::{BERRY, INK},
};

/// Metres.
const START_READ_WITHIN: f32 = 7.0;

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopRight, 45, || info_card(|game| progress(game).or_else(|| invitation(game))));
}

fn progress(game: &Game) -> Option<Vec<CardPart>> {
    let race = game.now().part::<RaceStatus>()?;
    Some(vec![
        symbol(Icon::Flag, BERRY),
        CardPart::Words(formatted(formats::OUT_OF, &[&race.passed, &(race.passed + race.rings.len())])),
        symbol(Icon::Timer, INK),
        CardPart::Words(phrase(words::SECONDS_LEFT, &[&race.seconds_left.ceil()])),
    ])
}

fn invitation(game: &Game) -> Option<Vec<CardPart>> {
    let start =
        game.now().of_kind(KindName::Race).find(|it| it.at.distance(game.now().player().at) < START_READ_WITHIN)?;
    let (Kind::Race(race), TalkStage::Over) = (game.kind_of(start.id.as_str())?, game.sim().talk_stage()) else {
        return None;
    };
    Some(vec![
        symbol(Icon::Flag, BERRY),
        CardPart::Paragraph(phrase(words::RACE_INVITATION, &[&race.name, &race.seconds])),
    ])
}
