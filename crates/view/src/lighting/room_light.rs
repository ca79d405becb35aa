//! The light of the room that the player is in, which fades into that of the next.

use bevy::prelude::*;

use crate::{camera::share, rooms::Rooms};

/// How fast a room's light is taken up.
const RATE: f32 = 3.0;
/// Further than this in a frame, in metres, is a leap, and nothing is eased across it.
const LEAP: f32 = 3.0;

#[derive(Default)]
pub(super) struct RoomLight {
    player: Vec3,
    colours: [Vec3; 3],
}

impl RoomLight {
    /// The light, the shade and the haze. A room has those `of_level` unless it has its own.
    pub fn follow(&mut self, player: Vec3, rooms: &Rooms, of_level: [Vec3; 3], seconds: f32) -> [Vec3; 3] {
        let own = rooms.holding(player).map_or([None; 3], |room| [room.light, room.shade, room.haze]);
        let has_leapt = std::mem::replace(&mut self.player, player).distance(player) > LEAP;
        let step = if has_leapt { 1.0 } else { share(RATE, seconds) };
        for (colour, (own, usual)) in self.colours.iter_mut().zip(own.into_iter().zip(of_level)) {
            *colour = colour.lerp(own.map_or(usual, |own| own.0), step);
        }
        self.colours
    }
}
