//! Stalking and pouncing, and what prey leaves about.

mod stalking;
mod traces;

use bevy::prelude::*;
use game::names::{bursts, sounds};
use sim::hunting::HuntEvent;

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
    app.add_systems(
        Update,
        (traces::place_burrows, traces::shed_tails, traces::wriggle).chain().after(Show::Animate).before(Show::Signs),
    );
    app.add_systems(Update, (stalking::show_alertness, stalking::show_mark).in_set(Show::Signs));
}

fn react(event: &HuntEvent, show: &mut Feedback) {
    match event {
        HuntEvent::Pounce { source } => show.on(source).sound(sounds::POUNCE).underfoot(bursts::DUST),
        HuntEvent::Bolted { target } => {
            let cry = show.on(target).cry();
            show.with(cry, Feedback::sound).underfoot(bursts::DUST)
        }
        HuntEvent::Shed { target } => show.on(target).sound(sounds::BOING).burst(bursts::LEAVES),
        HuntEvent::Charred { target } => show.on(target).sound(sounds::SIZZLE).burst(bursts::POOF).burst(bursts::SMOKE),
        HuntEvent::Caught { target, .. } => {
            show.on(target).sound(sounds::CAUGHT).burst(bursts::POOF).burst(bursts::TWINKLE).jolt(0.2)
        }
    };
}
