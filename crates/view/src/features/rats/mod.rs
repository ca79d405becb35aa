//! A rat that has noticed the player.

use bevy::prelude::*;
use game::names::{clips, sounds};
use sim::Event;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &Event, show: &mut Feedback) {
    if let Event::Alarm { target } = event {
        show.on(target).sound(sounds::SQUEAK).gesture(clips::START);
    }
}
