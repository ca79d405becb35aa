//! Taming the Owlwolf, the grafting bench, and what a chimera senses.

pub(super) mod bench;
mod senses;

use bevy::prelude::*;
use game::names::words;
use lucide_icons::Icon;
use sim::chimeras::{TamingStatus, Trust};

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
    },
    text::{phrase, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((bench::plugin, senses::plugin));
    app.add_to_hud(Region::TopRight, 60, || info_card(|game| game.now().part::<TamingStatus>().and_then(taming)));
}

/// A heart for each step that is done, and the next step.
fn taming(taming: &TamingStatus) -> Option<Vec<CardPart>> {
    let step = match taming.trust {
        Trust::Tame => return None,
        Trust::Fed => word(words::TAMING_PURR).to_owned(),
        _ if taming.is_asleep => word(words::TAMING_WAIT).to_owned(),
        Trust::Watched => word(words::TAMING_FEED).to_owned(),
        Trust::Wild => phrase(words::TAMING_WATCH, &[&(taming.watched * 100.0).floor()]),
    };
    let heart = |won| if taming.trust >= won { symbol(Icon::Heart, BERRY) } else { symbol(Icon::CircleDashed, INK) };
    Some([Trust::Watched, Trust::Fed, Trust::Tame].map(heart).into_iter().chain([CardPart::Words(step)]).collect())
}
