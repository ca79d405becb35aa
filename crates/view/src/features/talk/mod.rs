//! A talker's arrival, and the sounds and bursts that a scene asks for.

use bevy::prelude::*;
use game::names::{SoundId, bursts, clips, sounds};
use sim::talk::TalkEvent;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &TalkEvent, show: &mut Feedback) {
    match event {
        TalkEvent::Appeared { target } => {
            show.on(target).sound(sounds::SHIMMER).burst(bursts::POOF).burst(bursts::TWINKLE).gesture(clips::FLOURISH)
        }
        TalkEvent::Sounded { name } => show.with(SoundId::named(name), Feedback::everywhere),
        TalkEvent::Burst { name, at } => show.at(*at).named_burst(Some(name)),
        _ => show,
    };
}
