//! A talker's arrival.

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use sim::talk::TalkEvent;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &TalkEvent, show: &mut Feedback) {
    if let TalkEvent::Appeared { target } = event {
        show.on(target).sound(sounds::SHIMMER).burst(bursts::POOF).burst(bursts::TWINKLE).gesture(clips::FLOURISH);
    }
}
