//! The cat's stamina, and who is still standing on each side of a fight.

use bevy::prelude::*;
use game::names::words;
use lucide_icons::Icon;
use sim::{Fray, tuning::LIFE};

use crate::{
    hud::{
        cards::{Piece, info_card, symbol},
        gauges::{Gauge, Readout, bar_row},
        layout::{AddToHud, Region},
    },
    text::word,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::Vitals, 30, stamina);
    app.add_to_hud(Region::TopRight, 30, || info_card(|game| game.now().fray.as_ref().map(fray)));
}

fn stamina() -> impl Bundle {
    const STEEL: Color = Color::srgb_u8(0x4f, 0x8f, 0xf0);
    let gauge = Gauge::new(|game| game.now().player().stamina.unwrap_or(1.0));
    let readout = Readout::shown_if(|game| game.now().player().stamina.is_some() || game.now().bout.is_some());
    (readout, bar_row(Icon::Shield, STEEL, gauge, STEEL))
}

fn fray(fray: &Fray) -> Vec<Piece> {
    let side = |side: usize| {
        let colony = fray.sides[side].as_ref().map(|colony| &LIFE.colonies[colony]);
        let colour = colony.map_or(SPARK, |colony| paint(colony.colour));
        let player = (fray.ally == Some(side)).then(|| symbol(Icon::Zap, SPARK));
        let cats = std::iter::repeat_n(symbol(Icon::Cat, colour), fray.standing[side]);
        [Piece::Words(colony.map_or(word(words::YOU), |colony| &colony.title).to_owned())]
            .into_iter()
            .chain(player)
            .chain(cats)
    };
    side(0).chain([Piece::Words(word(words::VERSUS).to_owned())]).chain(side(1)).collect()
}
