//! The colours and shapes in which rules are marked up in the world.

use bevy::prelude::*;
use game::Game;
use level::Colour;

use crate::{
    PhotoMode,
    effects::{Ink, SpriteShape, Sprites},
};

pub(crate) const INK: u32 = 0x3d2633;
pub(crate) const CREAM: u32 = 0xfff5e3;
pub(crate) const GOLD: u32 = 0xffc933;
pub(crate) const PINK: u32 = 0xff7aa0;
pub(crate) const RED: u32 = 0xff3b30;

pub(crate) fn paint(srgb: u32, opacity: f32) -> Ink {
    Ink::paint(Colour::hex(srgb).0, opacity)
}

/// A point lifted to the height of the grass over the ground there.
pub(crate) fn over_grass(game: &Game, at: Vec3) -> Vec3 {
    const LIFT: f32 = 0.16;
    let ground = game.sim().ray(at + Vec3::Y, Vec3::NEG_Y, 3.0).map_or(at.y, |hit| hit.point.y);
    at.with_y(game.sim().water_level(at, 0.2).map_or(ground + LIFT, |surface| surface + 0.02))
}

/// Dots round a circle on the ground.
pub(crate) fn dotted_ring(game: &Game, sprites: &mut Sprites, (middle, radius): (Vec3, f32), dot: f32, ink: Ink) {
    let dots = (radius * std::f32::consts::TAU / (dot * 3.0)).round();
    for index in 0..dots as u32 {
        let at = over_grass(game, middle + level::heading(index as f32 * -360.0 / dots) * radius);
        sprites.facing(at, dot, SpriteShape::Disc, ink);
    }
}

/// Photos are taken without them.
pub(crate) fn are_wanted(photo: Res<PhotoMode>) -> bool {
    photo.0.is_none()
}

/// A shape on a dark disc.
pub(crate) fn badge(sprites: &mut Sprites, at: Vec3, radius: f32, shape: SpriteShape, colour: u32) {
    sprites.facing(at, radius * 1.25, SpriteShape::Disc, paint(INK, 0.72));
    sprites.facing(at, radius, shape, paint(colour, 1.0));
}

/// The mark over one who is about to attack.
pub(crate) fn warning(sprites: &mut Sprites, at: Vec3, radius: f32, colour: u32) {
    sprites.facing(at, radius, SpriteShape::Disc, paint(colour, 1.0));
    sprites.facing(at, radius * 0.77, SpriteShape::Alarm, paint(INK, 1.0));
}

/// A dark badge, with beads round a share of its rim.
pub(crate) fn gauge(sprites: &mut Sprites, at: Vec3, size: f32, share: f32, colour: u32) {
    const BEADS: f32 = 20.0;
    sprites.facing(at, size * 1.3, SpriteShape::Disc, paint(INK, 0.72));
    for bead in 0..(share * BEADS) as u32 {
        let way = Vec2::from_angle(-(bead as f32) / BEADS * std::f32::consts::TAU).perp() * 1.15;
        sprites.facing(at + sprites.across(way * size), size * 0.26, SpriteShape::Disc, paint(colour, 1.0));
    }
}

/// An eye, open or shut, in a gauge of alarm.
pub(crate) fn eye(sprites: &mut Sprites, at: Vec3, size: f32, alarm: f32, is_open: bool) {
    gauge(sprites, at, size, alarm, if alarm < 0.65 { GOLD } else { RED });
    let [right, up] =
        [vec2(0.75, 0.0), vec2(0.0, if is_open { 0.52 } else { 0.13 })].map(|way| sprites.across(way * size));
    sprites.quad(at, right, up, SpriteShape::Leaf, paint(CREAM, 1.0));
    if is_open {
        sprites.facing(at, size * 0.28, SpriteShape::Disc, paint(INK, 1.0));
    }
}

/// A bar that faces the camera, filled from the left. `half` is half of its size.
pub(crate) fn bar(sprites: &mut Sprites, at: Vec3, half: Vec2, share: f32, ink: Ink) {
    let [right, up] = [Vec2::X, Vec2::Y].map(|axis| sprites.across(axis));
    let edge = half + half.y * 0.45;
    sprites.quad(at, right * edge.x, up * edge.y, SpriteShape::Chip, paint(INK, 0.9));
    sprites.quad(at - right * half.x * (1.0 - share), right * half.x * share, up * half.y, SpriteShape::Chip, ink);
}

/// Stars that circle the head of one who is off balance.
pub(crate) fn dizziness(sprites: &mut Sprites, over: Vec3, radius: f32, seconds: f32) {
    for star in 0..3 {
        let at = over + level::heading(star as f32 * 120.0 + seconds * 400.0) * radius;
        sprites.facing(at, radius * 0.45, SpriteShape::Star, paint(GOLD, 1.0));
    }
}

/// Whether the debug overlay is drawn.
#[derive(Resource, Default)]
pub struct DebugOverlay(pub bool);

/// A level may make up colonies of its own, and those are red.
pub(crate) fn colony_colour(colony: &str) -> Vec3 {
    sim::valley::VALLEY.colonies.get(colony).map_or(level::Colour::hex(RED), |colony| colony.colour).0
}
