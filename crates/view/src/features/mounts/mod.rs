//! Getting on and off, and the calls of mounts.

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use sim::mounts::MountEvent;

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &MountEvent, show: &mut Feedback) {
    match event {
        MountEvent::Mounted { source, target } => {
            let calls = show.calls(target);
            show.on(source)
                .gesture(clips::LAND)
                .underfoot(bursts::DUST)
                .on(target)
                .gesture(clips::LAND)
                .with(calls, |show, calls| show.sound(calls.voice))
        }
        MountEvent::Dismounted { source, .. } => show.on(source).sound(sounds::JUMP).gesture(clips::SPRING),
        MountEvent::Leapt { target } => {
            let calls = show.calls(target);
            show.on(target)
                .gesture(clips::FLAP)
                .with(calls, |show, calls| show.sound(calls.leap).underfoot(calls.burst))
        }
    };
}
