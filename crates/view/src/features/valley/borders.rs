//! Pennants along the borders, and smoke over a skirmish.

use bevy::prelude::*;
use game::Game;
use level::noise::smoothstep;

use crate::{
    Viewpoint,
    effects::{Ink, SpriteShape, Sprites},
    materials::Ambience,
    signs::colony_colour,
};

/// Metres. A post grows from nothing over the last fifth of this.
const POSTS_SEEN_WITHIN: f32 = 42.0;
const POST_HEIGHT: f32 = 0.95;
/// Metres from the border at which each side plants its own.
const SET_BACK: f32 = 0.6;
/// The height of the smoke over a skirmish, in metres.
const SIGNAL: f32 = 38.0;

fn pennant(sprites: &mut Sprites, foot: Vec3, height: f32, colour: Vec3, ambience: &Ambience) {
    let (top, light) = (foot + Vec3::Y * height, ambience.light.max(Vec3::splat(0.4)));
    sprites.line(foot, top, height * 0.05, Ink::paint(vec3(0.2, 0.1, 0.05) * light, 1.0));
    let flutter = (ambience.seconds * 5.0 + foot.x + foot.z).sin();
    let out = sprites.across(vec2(0.24 + flutter * 0.02, flutter * 0.03)) * height;
    sprites.quad(
        top - Vec3::Y * height * 0.14 + out * 0.6,
        Vec3::Y * height * 0.22,
        out,
        SpriteShape::Flame,
        Ink::paint(colour * light, 1.0),
    );
}

pub(super) fn fly_pennants(
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    mut sprites: ResMut<Sprites>,
) {
    let (level, colonies) = (game.level(), &game.sim().life().colonies);
    let Some(terrain) = &level.terrain else { return };
    for post in level.land.posts.iter().filter(|post| post.at.distance(viewpoint.eye) < POSTS_SEEN_WITHIN) {
        let holders = post.between.map(|territory| colonies.holder(territory, level));
        let height = POST_HEIGHT * smoothstep(1.0, 0.8, post.at.distance(viewpoint.eye) / POSTS_SEEN_WITHIN);
        let is_dry = game.sim().water_level(post.at, 0.1).is_none();
        for (territory, holder) in post.between.into_iter().zip(holders).filter(|_| holders[0] != holders[1] && is_dry)
        {
            let foot = terrain.ground(post.at.move_towards(level.land.territories[territory].at, SET_BACK).xz());
            holder.into_iter().for_each(|colony| pennant(&mut sprites, foot, height, colony_colour(colony), &ambience));
        }
    }
}

/// Two columns of smoke, in the two sides' colours, call the player to a skirmish from anywhere in the valley.
pub(super) fn signal_skirmish(
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    mut sprites: ResMut<Sprites>,
) {
    const PUFFS: u32 = 22;
    let Some(skirmish) = &game.sim().life().colonies.skirmish else { return };
    let Some(ground) = game.level().thing(&skirmish.territory) else { return };
    let near_fade = smoothstep(12.0, 30.0, ground.at.distance(viewpoint.eye));
    for (side, colony) in [-1.0, 1.0].into_iter().zip(&skirmish.sides) {
        let colour = colony_colour(colony).lerp(Vec3::ONE, 0.12) * ambience.light.max(Vec3::splat(0.5));
        for puff in 0..PUFFS {
            let risen = (puff as f32 / PUFFS as f32 + ambience.seconds * 0.03).fract();
            let drift = sprites.across(Vec2::X * (side * (1.0 + risen * 3.0) + (risen * 9.0 + side).sin() * risen));
            let ink = Ink::paint(colour, 0.7 * near_fade * smoothstep(1.0, 0.6, risen));
            sprites.facing(
                ground.at + Vec3::Y * (1.0 + risen * SIGNAL) + drift,
                0.8 + risen * 1.8,
                SpriteShape::Disc,
                ink,
            );
        }
    }
}
