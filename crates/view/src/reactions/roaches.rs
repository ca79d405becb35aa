//! What the events of the farmhouse look and sound like.

use game::names::{bursts, clips, sounds};
use sim::{Event, Id, Scream};

use super::stagehand::Feedback;

pub(super) fn react(event: &Event, cat: &Id, show: &mut Feedback) {
    match event {
        // The player's own voice needs no help, and the cat's would be heard by the microphone.
        Event::Scream { cause: Scream::Microphone } => show.on(cat).gesture(clips::SCREAM).jolt(0.4),
        Event::Scream { .. } => show.on(cat).sound(sounds::SCREAM).gesture(clips::SCREAM).jolt(0.4),
        Event::TookWing { source, .. } if show.has_dust_bunnies() => show.on(source).sound(sounds::BOING),
        Event::TookWing { source, charging: false } => show.on(source).sound(sounds::WINGS),
        Event::Touched { .. } => show.on(cat).sound(sounds::SHUDDER).gesture(clips::SHUDDER).jolt(0.3),
        Event::Gag => show.on(cat).burst(bursts::BUBBLES).jolt(1.0),
        Event::Eaten { target } => show.on(target).sound(sounds::GULP).burst(bursts::CRUMBS),
        Event::Saved { target } => show.on(target).sound(sounds::CLOCHE).burst(bursts::TWINKLE),
        _ => show,
    };
}
