//! Buttons, levers and doors: their cables, their timers and their noises.

mod cables;
mod timers;

use bevy::prelude::*;
use game::names::{bursts, sounds};
use level::Kind;
use sim::Event;

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, cables::lay_cables.in_set(Show::Build));
    app.add_systems(Update, timers::count_down.after(Show::Animate).before(Show::Signs));
}

fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Switched { target, on: true } => {
            show.on(target).wobble().burst(bursts::TWINKLE).everywhere(sounds::SWITCH_ON)
        }
        Event::Switched { target, on: false } => show.on(target).sound(sounds::SWITCH_OFF).wobble(),
        Event::WrongOrder { .. } => show.everywhere(sounds::WRONG),
        Event::Opened { target } | Event::Closed { target } if show.is(target, is_curtain) => {
            show.everywhere(sounds::CURTAIN)
        }
        Event::Opened { target } | Event::Closed { target } => show.on(target).everywhere(sounds::DOOR).jolt(0.2),
        _ => show,
    };
}

fn is_curtain(kind: &Kind) -> bool {
    matches!(kind, Kind::Door(door) if door.material == level::Material::Cloth)
}
