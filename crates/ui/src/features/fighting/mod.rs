//! The cat's stamina, who is still standing on each side of a fight, and the choice of a side.

mod sides;

use bevy::prelude::*;
use game::names::words;
use lucide_icons::Icon;
use sim::valley::{BrawlStatus, VALLEY};

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        gauges::{Gauge, Readout, bar_row},
        layout::{AddToHud, Region},
    },
    text::word,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(sides::plugin).add_to_hud(Region::Vitals, 30, stamina);
    app.add_to_hud(Region::TopRight, 30, || info_card(|game| game.now().part::<BrawlStatus>().map(brawl)));
}

fn stamina() -> impl Bundle {
    const STEEL: Color = Color::srgb_u8(0x4f, 0x8f, 0xf0);
    let gauge = Gauge::new(|game| game.now().player().stamina().unwrap_or(1.0));
    let readout = Readout::unless_full(|game| game.now().player().stamina());
    (readout, bar_row(Icon::Shield, words::BAR_STAMINA, gauge, STEEL))
}

fn brawl(brawl: &BrawlStatus) -> Vec<CardPart> {
    let side = |side: usize| {
        let colony = brawl.sides[side].as_ref().map(|colony| &VALLEY.colonies[colony]);
        let colour = colony.map_or(SPARK, |colony| paint(colony.colour));
        let player = (brawl.ally == Some(side)).then(|| symbol(Icon::Zap, SPARK));
        let cats = std::iter::repeat_n(symbol(Icon::Cat, colour), brawl.standing[side]);
        [CardPart::Words(colony.map_or(word(words::YOU), |colony| &colony.title).to_owned())]
            .into_iter()
            .chain(player)
            .chain(cats)
    };
    side(0).chain([CardPart::Words(word(words::VERSUS).to_owned())]).chain(side(1)).collect()
}
