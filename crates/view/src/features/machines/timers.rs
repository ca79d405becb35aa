//! Shows how long a timed button has left.

use std::f32::consts::TAU;

use bevy::prelude::*;
use game::{Game, names::sounds};
use level::Colour;
use sim::{ThingSnapshot, ThingState, machines::TimeLeft};

use crate::{
    Sound,
    effects::{Ink, SpriteShape, Sprites},
};

/// A timed button wears a ring of beads that go out one by one, each with a tick.
pub(super) fn count_down(
    game: Res<Game>,
    mut sprites: ResMut<Sprites>,
    mut sounds: MessageWriter<Sound>,
    mut beads_before: Local<u32>,
) {
    const BEADS: f32 = 12.0;
    let timed = game.now().things_with().filter(|(button, _)| button.state == ThingState::ON);
    let mut fewest = None;
    for (&ThingSnapshot { middle, .. }, TimeLeft(left)) in timed {
        let beads = (left * BEADS).ceil() as u32;
        fewest = Some(fewest.unwrap_or(beads).min(beads));
        for bead in 0..beads {
            let at = middle + Vec3::Y * 0.1 + sprites.across(Vec2::from_angle(bead as f32 / BEADS * TAU).perp() * 0.42);
            sprites.facing(at, 0.055, SpriteShape::Disc, Ink::paint(Colour::hex(0xffe27a).0, 1.0));
        }
    }
    if fewest.is_some_and(|beads| beads < *beads_before) {
        sounds.write(Sound::here(sounds::TICK));
    }
    *beads_before = fewest.unwrap_or(0);
}
