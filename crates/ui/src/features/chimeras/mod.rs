//! Taming the Owlwolf, the grafting bench, and what a chimera senses.

pub(super) mod bench;
mod senses;

use bevy::prelude::*;
use game::names::words;
use lucide_icons::Icon;
use sim::{Courtship, Trust};

use crate::{
    hud::{
        cards::{Piece, info_card, symbol},
        layout::{AddToHud, Region},
    },
    text::{phrase, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((bench::plugin, senses::plugin));
    app.add_to_hud(Region::TopRight, 60, || info_card(|game| game.now().courtship.as_ref().and_then(taming)));
}

/// A heart for each step that is done, and the next step.
fn taming(courtship: &Courtship) -> Option<Vec<Piece>> {
    let step = match courtship.trust {
        Trust::Tame => return None,
        Trust::Fed => word(words::TAMING_PURR).to_owned(),
        _ if courtship.is_asleep => word(words::TAMING_WAIT).to_owned(),
        Trust::Watched => word(words::TAMING_FEED).to_owned(),
        Trust::Wild => phrase(words::TAMING_WATCH, &[&(courtship.watched * 100.0).floor()]),
    };
    let heart = |won| if courtship.trust >= won { symbol(Icon::Heart, BERRY) } else { symbol(Icon::CircleDashed, INK) };
    Some([Trust::Watched, Trust::Fed, Trust::Tame].map(heart).into_iter().chain([Piece::Words(step)]).collect())
}
