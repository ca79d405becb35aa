//! What the events of the farmhouse look and sound like.

use sim::{Event, Id, Scream};

use super::stagehand::Feedback;

pub(super) fn react(event: &Event, cat: &Id, show: &mut Feedback) {
    match event {
        // The player's own voice needs no help, and the cat's would be heard by the microphone.
        Event::Scream { cause: Scream::Microphone } => show.on(cat).gesture("scream").jolt(0.4),
        Event::Scream { .. } => show.on(cat).sound("scream").gesture("scream").jolt(0.4),
        Event::TookWing { source, .. } if show.has_dust_bunnies() => show.on(source).sound("boing"),
        Event::TookWing { source, charging: false } => show.on(source).sound("wings"),
        Event::Touched { .. } => show.on(cat).sound("shudder").gesture("shudder").jolt(0.3),
        Event::Gag => show.on(cat).burst("bubbles").jolt(1.0),
        Event::Eaten { target } => show.on(target).sound("gulp").burst("crumbs"),
        Event::Saved { target } => show.on(target).sound("cloche").burst("twinkle"),
        _ => show,
    };
}
