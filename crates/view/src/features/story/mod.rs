//! The storm of the opening, and the turns of the story.

mod storm;

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use sim::Event;

use crate::{
    effects::BoltKind,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_plugins(storm::plugin);
}

fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Lightning => show
            .on_player()
            .everywhere(sounds::THUNDER)
            .burst(bursts::SPARKS)
            .underfoot(bursts::POOF)
            .light_eyes()
            .jolt(1.0),
        Event::SparkSpent { target } => {
            let to = show.on(target).burst(bursts::SPARKS).middle();
            show.on_player().everywhere(sounds::THUNDER).gesture(clips::SHOCKWAVE).light_eyes().jolt(1.0);
            show.bolt(BoltKind::Laser { to }).bolt(BoltKind::Arc { to }).burst(bursts::SMOKE)
        }
        Event::SparkRegained => {
            show.on_player().sound(sounds::SHOCKWAVE).gesture(clips::SHOCKWAVE).burst(bursts::SPARKS).light_eyes()
        }
        Event::Sighted { .. } => show.everywhere(sounds::DISCOVERY),
        Event::Named { .. } => show.on_player().sound(sounds::MEOW).gesture(clips::MEOW),
        _ => show,
    };
}
