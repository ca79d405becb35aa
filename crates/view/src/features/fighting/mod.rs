//! Fights between cats.

mod tells;

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use sim::fighting::FightEvent;

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, (tells::show_tells, tells::show_health).in_set(Show::Signs));
}

fn react(event: &FightEvent, show: &mut Feedback) {
    match event {
        FightEvent::WindUp { source } => show.on(source).sound(sounds::GROWL).burst(bursts::ANGER),
        FightEvent::Strike { source } => show.on(source).sound(sounds::SWAT).underfoot(bursts::DUST),
        FightEvent::Feint { source, .. } => show.on(source).sound(sounds::TRILL).underfoot(bursts::DUST),
        FightEvent::Hiss { source } => show.on(source).sound(sounds::CAT_HISS).burst(bursts::ANGER),
        FightEvent::CallForHelp { source } => show.on(source).sound(sounds::CATERWAUL),
        FightEvent::Parried { target } => {
            show.on(target).sound(sounds::PING).gesture(clips::SWAT).burst(bursts::SPARKS)
        }
        FightEvent::Beaten { target } => {
            show.on(target).sound(sounds::YELP).burst(bursts::STARS).burst(bursts::TUFTS).jolt(0.3)
        }
    };
}
