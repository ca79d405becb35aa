//! A sheep's bleat.

use bevy::prelude::*;
use game::names::{clips, sounds};
use sim::sheep::SheepEvent;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(SheepEvent::Bleated { source }: &SheepEvent, show: &mut Feedback) {
    show.on(source).sound(sounds::BLEAT).gesture(clips::MEOW);
}
