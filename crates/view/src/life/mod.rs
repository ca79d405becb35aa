//! The signs that make life in the valley readable: what prey has noticed, what a fighter is about to do, and whose land it is.

mod borders;
mod fighting;
mod hunting;

use bevy::prelude::*;
use level::Colour;

use crate::{
    Game, PhotoMode, Show,
    effects::{Ink, Outline, Sprites},
};

pub(crate) fn plugin(app: &mut App) {
    let out_of_photos = |photo: Res<PhotoMode>| photo.0.is_none();
    let guides = (hunting::show_alertness, hunting::show_mark, fighting::show_tells, fighting::show_health)
        .run_if(out_of_photos);
    let signs = (borders::fly_pennants, borders::mark_grounds, hunting::dig_burrows, guides).chain();
    app.add_systems(Update, signs.after(Show::Animate).before(Show::Draw));
}

const INK: u32 = 0x3d2633;
const CREAM: u32 = 0xfff5e3;
const GOLD: u32 = 0xffc933;
const RED: u32 = 0xff3b30;

fn paint(srgb: u32, opacity: f32) -> Ink {
    Ink::paint(Colour::hex(srgb).0, opacity)
}

fn colour_of(colony: &str) -> Vec3 {
    sim::tuning::LIFE.colonies[colony].colour.0
}

/// A point lifted to the height of the grass over the ground there.
fn over_grass(game: &Game, at: Vec3) -> Vec3 {
    const LIFT: f32 = 0.16;
    let ground = game.sim().ray(at + Vec3::Y, Vec3::NEG_Y, 3.0).map_or(at.y, |hit| hit.point.y);
    at.with_y(game.sim().water_level(at, 0.2).map_or(ground + LIFT, |surface| surface + 0.02))
}

/// Dots round a circle on the ground.
fn dotted_ring(game: &Game, sprites: &mut Sprites, (middle, radius): (Vec3, f32), dot: f32, ink: Ink) {
    let dots = (radius * std::f32::consts::TAU / (dot * 3.0)).round();
    for index in 0..dots as u32 {
        let at = over_grass(game, middle + level::heading(index as f32 * -360.0 / dots) * radius);
        sprites.facing(at, dot, Outline::Disc, ink);
    }
}
