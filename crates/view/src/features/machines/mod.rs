//! Buttons, levers and doors: their cables, their timers and their noises.

mod cables;
mod timers;

use bevy::prelude::*;
use game::names::{bursts, sounds};
use level::Kind;
use sim::machines::MachineEvent;

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, cables::lay_cables.in_set(Show::Build));
    app.add_systems(Update, timers::count_down.after(Show::Animate).before(Show::Signs));
}

fn react(event: &MachineEvent, show: &mut Feedback) {
    match event {
        MachineEvent::Switched { target, on: true } => {
            show.on(target).wobble().burst(bursts::TWINKLE).everywhere(sounds::SWITCH_ON)
        }
        MachineEvent::Switched { target, on: false } => show.on(target).sound(sounds::SWITCH_OFF).wobble(),
        MachineEvent::WrongOrder { .. } => show.everywhere(sounds::WRONG),
        MachineEvent::Opened { target } | MachineEvent::Closed { target } if show.is(target, is_curtain) => {
            show.everywhere(sounds::CURTAIN)
        }
        MachineEvent::Opened { target } | MachineEvent::Closed { target } => {
            show.on(target).everywhere(sounds::DOOR).jolt(0.2)
        }
    };
}

fn is_curtain(kind: &Kind) -> bool {
    matches!(kind, Kind::Door(door) if door.material == level::Material::Cloth)
}
