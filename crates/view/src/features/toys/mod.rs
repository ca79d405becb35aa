//! The sights and sounds that a level gives the parts of its toys.

mod marks;

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use level::{Kind, kinds::Sense};
use sim::toys::ToyEvent;

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, (marks::mark_sensors, marks::mark_wanted_props).in_set(Show::Signs));
}

fn react(event: &ToyEvent, show: &mut Feedback) {
    let (ToyEvent::Sensed { target: id, .. }
    | ToyEvent::Fumbled { target: id }
    | ToyEvent::Reached { target: id, .. }
    | ToyEvent::Sprung { source: id, .. }
    | ToyEvent::ToyDone { target: id }) = event;
    let level = show.game.level().clone();
    let Some(thing) = level.thing(id.as_str()) else { return };
    show.on(id);
    match (event, &thing.kind) {
        (ToyEvent::Sensed { on: false, .. }, Kind::Sensor(sensor)) if sensor.senses == Sense::Sequence => show,
        // Each time is a little higher than the last, so that a count can be heard to grow.
        (ToyEvent::Sensed { count, .. }, Kind::Sensor(sensor)) => {
            let rise = if sensor.senses == Sense::Sequence { 0.0 } else { f32::from(count - 1).min(12.0) };
            show.note(sensor.sound.as_ref(), sensor.pitch + rise).named_burst(sensor.burst.as_ref())
        }
        (ToyEvent::Fumbled { .. }, _) => show.sound(sounds::SWITCH_OFF),
        (ToyEvent::Reached { key, .. }, Kind::Mover(mover)) => {
            show.note(mover.keys[*key].sound.as_ref(), 0.0).named_burst(mover.keys[*key].burst.as_ref())
        }
        (ToyEvent::Sprung { target, .. }, Kind::Spring(spring)) => {
            show.on(target).gesture(clips::SPRING).underfoot(bursts::AIR);
            if spring.sound.is_some() { show.note(spring.sound.as_ref(), 0.0) } else { show.sound(sounds::BOING) }
        }
        (ToyEvent::ToyDone { .. }, _) => show.on_player().burst(bursts::CONFETTI).gesture(clips::CHEER),
        _ => show,
    };
}
