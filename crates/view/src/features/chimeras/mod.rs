//! The Owlwolf, its taming, and grafting.

mod taming;

use bevy::prelude::*;
use game::names::{bursts, sounds};
use sim::{Event, State};

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, (taming::show_suspicion, taming::show_care).in_set(Show::Signs));
}

fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Stirred { source, state } => match (show.on(source), state) {
            (show, State::Hoot) => show.sound(sounds::YAWNY_HOOT),
            (show, State::WindUp) => show.everywhere(sounds::YAWNY_SCREECH),
            (show, State::Swoop) => show.sound(sounds::YAWNY_SWOOP).burst(bursts::OWL_FEATHERS).jolt(0.2),
            (show, State::Eat) => show.sound(sounds::YAWNY_GULP).burst(bursts::CRUMBS),
            (show, State::Yawn) => show.everywhere(sounds::YAWNY_YAWN),
            (show, State::Doze) => show.sound(sounds::YAWNY_SNORE).burst(bursts::WELCOME),
            (show, _) => show.sound(sounds::YAWNY_GROWL),
        },
        Event::Grafted { target } => show
            .on(target)
            .everywhere(sounds::GRAFT_ALIVE)
            .sound(sounds::CHIMERA_CRY)
            .burst(bursts::POOF)
            .burst(bursts::SPELL)
            .jolt(0.5),
        _ => show,
    };
}
