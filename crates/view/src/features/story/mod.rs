//! The storm of the opening, and the turns of the story.

mod storm;

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use sim::story::StoryEvent;

use crate::{
    effects::BoltKind,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_plugins(storm::plugin);
}

fn react(event: &StoryEvent, show: &mut Feedback) {
    match event {
        StoryEvent::SparkSpent { target, .. } => {
            let to = show.on(target).burst(bursts::SPARKS).middle();
            show.on_player().everywhere(sounds::THUNDER).gesture(clips::SHOCKWAVE).light_eyes().jolt(1.0);
            show.bolt(BoltKind::Laser { to }).bolt(BoltKind::Arc { to }).burst(bursts::SMOKE)
        }
        StoryEvent::SparkRegained { .. } => {
            show.on_player().sound(sounds::SHOCKWAVE).gesture(clips::SHOCKWAVE).burst(bursts::SPARKS).light_eyes()
        }
        StoryEvent::Sighted { .. } => show.everywhere(sounds::DISCOVERY),
        _ => show,
    };
}
