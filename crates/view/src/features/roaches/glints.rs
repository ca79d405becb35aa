//! Out of doors, a roach is lost in the grass and the dark, so its eyes shine.

use bevy::prelude::*;
use game::Game;

use super::{bodies::OUTDOOR_SIZE, roaches};
use crate::effects::{Ink, SpriteShape, Sprites};

const AMBER: Vec3 = vec3(1.0, 0.42, 0.08);

pub(super) fn shine(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    for roach in roaches(&game).filter_map(|roach| game.shown(roach.id.as_str())) {
        let on_it = |offset: Vec3| roach.at + roach.rotation * offset * OUTDOOR_SIZE;
        let (halo, opacity) = (sprites.nearer(on_it(vec3(0.0, 0.03, 0.04)), 0.3), sprites.near_fade(roach.at));
        sprites.facing(halo, 0.2, SpriteShape::Glow, Ink::light(AMBER, 0.3 * opacity));
        for side in [-0.016, 0.016] {
            let eye = sprites.nearer(on_it(vec3(side, 0.035, 0.07)), 0.3);
            sprites.facing(eye, 0.022, SpriteShape::Disc, Ink::paint(AMBER + 0.35, opacity));
        }
    }
}
