//! The cone from the cat's eyes. Its shadows come from the simulation's own rays, so that they are the same at every
//! preset, and what looks lit is what creatures and buttons sense as lit.

use bevy::prelude::*;
use game::Game;
use level::terrain::grid;
use sim::PLAYER;

use crate::{
    creatures::Creature,
    effects::{Ink, SpriteShape, Sprites},
    lighting::Lamps,
    materials::{Ambience, BEAM_RAYS, Texels},
};

pub(super) fn shine(
    game: Res<Game>,
    creatures: Query<(&Creature, &Transform)>,
    (mut ambience, mut texels): (ResMut<Ambience>, ResMut<Texels>),
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    let (player, beam) = (game.player(), &mut ambience.beam);
    beam.range = 0.0;
    let (Some(axis), Some((cat, placed))) = (player.flashlight(), creatures.iter().find(|(it, _)| it.id.is_player()))
    else {
        return;
    };
    let lens = Transform::from_translation(player.eyes).looking_to(axis, Vec3::Y);
    let (range, spread) = (PLAYER.flashlight.range, (PLAYER.flashlight.cone / 2.0).to_radians().tan());
    let way = |across: Vec2| lens.rotation * (across * spread).extend(-1.0).normalize();
    let reach = |across: Vec2| game.sim().light_reach(player.eyes, way(across), range);
    let rays = grid(IVec2::ZERO, IVec2::splat(BEAM_RAYS - 1));
    let share_reached = |ray: IVec2| {
        let across = ray.as_vec2() / (BEAM_RAYS - 1) as f32 * 2.0 - 1.0;
        if across.length() < 1.1 { (reach(across) / range * 255.0).ceil() as u8 } else { u8::MAX }
    };
    let reaches: Vec<_> = rays.clone().map(share_reached).collect();
    let at = |ray: IVec2| reaches[ray.min(IVec2::splat(BEAM_RAYS - 1)).dot(ivec2(1, BEAM_RAYS)) as usize];
    texels.beam_reach =
        rays.map(|ray| [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| at(ray + step))).collect();
    let colour = cat.eye_colours()[0].lerp(Vec3::ONE, 0.62);
    (beam.from_world, beam.origin, beam.range, beam.spread) = (lens.to_matrix().inverse(), player.eyes, range, spread);
    let daylight = game.now().sky().map_or(game.level().daylight, |sky| sky.now.daylight());
    beam.colour = colour * (1.25 - 0.8 * daylight);

    // What spills lights the cat itself, and hangs in the air.
    lamps.shine(player.eyes + Vec3::Y * 0.5 + axis * 0.2, 2.4, colour.lerp(vec3(1.0, 0.85, 0.7), 0.7) * 0.5);
    let eyes = cat.eyes(placed);
    eyes.into_iter()
        .for_each(|eye| sprites.facing(eye + axis * 0.03, 0.09, SpriteShape::Glow, Ink::light(colour, 0.8)));
    for (shaft, eye) in (0..12).zip(eyes.into_iter().cycle()) {
        let across = Vec2::from_angle(shaft as f32 * std::f32::consts::TAU / 12.0) * 0.85;
        let length = reach(across).min(2.6);
        let (half, side) = (way(across) * length / 2.0, lens.rotation * across.perp().extend(0.0) * length * 0.2);
        sprites.quad(eye + half * 0.9, half, side, SpriteShape::Glow, Ink::light(colour, 0.1));
    }
}
