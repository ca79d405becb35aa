//! Says when the cat is hidden from prey.

use bevy::prelude::*;
use game::{Game, names::words};
use lucide_icons::Icon;
use sim::hunting::Stalking;

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
    },
    text::word,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopLeft, 20, || info_card(hidden));
}

fn hidden(game: &Game) -> Option<Vec<CardPart>> {
    game.now()
        .part::<Stalking>()?
        .is_hidden
        .then(|| vec![symbol(Icon::EyeOff, INK), CardPart::Words(word(words::HIDDEN).to_owned())])
}
