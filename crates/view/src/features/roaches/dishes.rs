//! A sign over each food that is there to be saved: an alarm while roaches may have it, and a star while they are kept off.

use std::f32::consts::TAU;

use bevy::prelude::*;
use game::Game;
use level::Kind;
use sim::{ThingState, roaches::FoodStatus};

use crate::{
    effects::{SpriteShape, Sprites},
    rooms::Rooms,
    signs::{INK, paint},
};

const BEADS: f32 = 12.0;

pub(super) fn mark(time: Res<Time>, game: Res<Game>, rooms: Res<Rooms>, mut sprites: ResMut<Sprites>) {
    let is_of_a_course = |id: &str| matches!(game.kind_of(id), Some(Kind::Food(food)) if food.course.is_some());
    let foods = game.now().things.iter().filter(|it| it.state == ThingState::WHOLE);
    for (food, dish) in foods.filter_map(|food| Some((food, food.part::<FoodStatus>()?))) {
        if !is_of_a_course(food.id.as_str()) || !rooms.shows(food.at) {
            continue;
        }
        let at = food.at + Vec3::Y * (0.52 + (time.elapsed_secs_wrapped() * 3.0).sin() * 0.015);
        let (outline, srgb) =
            if dish.is_guarded { (SpriteShape::Star, 0x7ff5a4) } else { (SpriteShape::Alarm, 0xff6a55) };
        let opacity = sprites.near_fade(at);
        sprites.facing(at, 0.13, SpriteShape::Disc, paint(INK, 0.8 * opacity));
        sprites.facing(at, 0.11, outline, paint(srgb, opacity));
        for bead in 0..(dish.saving * BEADS).ceil() as u32 {
            let round = sprites.across(Vec2::from_angle(-(bead as f32) / BEADS * TAU).perp() * 0.19);
            sprites.facing(at + round, 0.03, SpriteShape::Disc, paint(0xffe27a, opacity));
        }
    }
}
