//! What taking on an errand, and getting on with it, sound like.

use bevy::prelude::*;
use game::names::{bursts, sounds};
use sim::errands::ErrandEvent;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &ErrandEvent, show: &mut Feedback) {
    match event {
        ErrandEvent::ReadNotices | ErrandEvent::ErrandTaken { .. } => show.everywhere(sounds::PAGE),
        ErrandEvent::ErrandAdvanced { .. } => show.everywhere(sounds::SCORE),
        ErrandEvent::ErrandDone { .. } => show.on_player().burst(bursts::TWINKLE),
    };
}
