//! A rat that has noticed the player.

use bevy::prelude::*;
use game::names::{clips, sounds};
use sim::rats::RatEvent;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &RatEvent, show: &mut Feedback) {
    match event {
        RatEvent::Alarm { target } => show.on(target).sound(sounds::SQUEAK).gesture(clips::START),
        RatEvent::Threw { source } => show.on(source).sound(sounds::SWAT),
    };
}
