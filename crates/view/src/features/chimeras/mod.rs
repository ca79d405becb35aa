//! The Owlwolf, its taming, and grafting.

mod taming;

use bevy::prelude::*;
use game::names::{bursts, sounds};
use sim::{ThingState, chimeras::ChimeraEvent};

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, (taming::show_suspicion, taming::show_care).in_set(Show::Signs));
}

fn react(event: &ChimeraEvent, show: &mut Feedback) {
    match event {
        ChimeraEvent::Stirred { source, state } => match (show.on(source), *state) {
            (show, ThingState::HOOT) => show.sound(sounds::YAWNY_HOOT),
            (show, ThingState::WIND_UP) => show.everywhere(sounds::YAWNY_SCREECH),
            (show, ThingState::SWOOP) => show.sound(sounds::YAWNY_SWOOP).burst(bursts::OWL_FEATHERS).jolt(0.2),
            (show, ThingState::EAT) => show.sound(sounds::YAWNY_GULP).burst(bursts::CRUMBS),
            (show, ThingState::YAWN) => show.everywhere(sounds::YAWNY_YAWN),
            (show, ThingState::DOZE) => show.sound(sounds::YAWNY_SNORE).burst(bursts::WELCOME),
            (show, _) => show.sound(sounds::YAWNY_GROWL),
        },
        ChimeraEvent::Grafted { target } => show
            .on(target)
            .everywhere(sounds::GRAFT_ALIVE)
            .sound(sounds::CHIMERA_CRY)
            .burst(bursts::POOF)
            .burst(bursts::SPELL)
            .jolt(0.5),
    };
}
