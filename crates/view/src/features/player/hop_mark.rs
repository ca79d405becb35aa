//! Shows where an aimed hop would land, and the arc that it would take.

use bevy::prelude::*;
use game::Game;
use sim::{HopMark, PLAYER};

use crate::{
    effects::{SpriteShape, Sprites},
    signs::{CREAM, GOLD, INK, paint},
};

pub(super) fn draw(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    const BEADS: f32 = 9.0;
    let Some(&HopMark(Some(to))) = game.now().part() else { return };
    let (from, mark) = (game.player().at, to + Vec3::Y * 0.03);
    let ahead = (to - from).with_y(0.0).normalize_or(Vec3::Z);
    sprites.flat(mark, ahead * 0.27, SpriteShape::Ring, paint(GOLD, 1.0));
    // From below, what lies on the ledge cannot be seen.
    sprites.facing(mark + Vec3::Y * 0.2, 0.17, SpriteShape::Disc, paint(INK, 0.7));
    sprites.facing(mark + Vec3::Y * 0.2, 0.13, SpriteShape::Paw, paint(GOLD, 1.0));
    for bead in 1..BEADS as u32 {
        let share = (bead as f32 + time.elapsed_secs_wrapped().fract()) / (BEADS + 1.0);
        let arch = (PLAYER.hop.arch + (to.y - from.y).abs() / 2.0) * 4.0 * share * (1.0 - share);
        sprites.facing(from.lerp(to, share) + Vec3::Y * arch, 0.028, SpriteShape::Disc, paint(CREAM, 0.9));
    }
}
