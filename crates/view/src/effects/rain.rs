//! Rain round the camera: streaks, splashes on the ground and rings on the water.

use bevy::prelude::*;
use game::Game;

use super::{Ink, SpriteShape, Sprites, hash01, near_eye};
use crate::{Show, Viewpoint, environment::CurrentEnvironment, materials::Ambience, scenery::Waters};

const STREAKS: f32 = 420.0;
const SPLASHES: f32 = 90.0;
/// Metres a second, and the seconds of its fall that a streak shows.
const FALL: Vec3 = vec3(1.3, -8.0, 1.0);
const BLUR: f32 = 0.04;
const SPLASH_SECONDS: f32 = 0.55;
/// Streaks and splashes repeat every so many metres.
const RANGE: Vec3 = vec3(11.0, 6.0, 11.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_rain.in_set(Show::Animate));
}

fn draw_rain(
    time: Res<Time>,
    game: Res<Game>,
    environment: Res<CurrentEnvironment>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    waters: Res<Waters>,
    mut sprites: ResMut<Sprites>,
) {
    let Some(rain) = environment.iter().map(|outdoors| outdoors.weather.rain).next() else { return };
    let clock = time.elapsed_secs_wrapped();
    let centre = viewpoint.eye + (viewpoint.rotation * Vec3::NEG_Z).with_y(0.0) * RANGE * 0.35;
    let colour = vec3(0.8, 0.9, 1.0) * (ambience.light + 0.35).min(Vec3::ONE);
    for index in 0..(STREAKS * rain) as i32 {
        let start = vec3(hash01(index, 20), hash01(index, 21), hash01(index, 22)) * RANGE;
        let (at, size) = near_eye(start + FALL * clock * (0.85 + 0.3 * hash01(index, 23)), centre, RANGE);
        let ink = Ink::paint(colour, 0.5 * size * sprites.near_fade(at));
        sprites.line(at, at - FALL * BLUR, 0.012, ink);
    }

    let Some(terrain) = &game.level().terrain else { return };
    for index in 0..(SPLASHES * rain) as i32 {
        let splashes = clock / SPLASH_SECONDS + hash01(index, 24);
        let (roll, age) = (|which| hash01(index, splashes as i32 * 2 + which), splashes.fract());
        let (spot, size) = near_eye(vec3(roll(0) * RANGE.x, centre.y, roll(1) * RANGE.z), centre, RANGE);
        let (ground, ink) = (terrain.ground(spot.xz()), Ink::paint(colour, (1.0 - age) * size));
        if let Some(surface) = waters.surface_over(ground, &game) {
            sprites.flat(ground.with_y(surface + 0.01), Vec3::Z * (0.04 + age * 0.26), SpriteShape::Ring, ink);
            continue;
        }
        sprites.flat(ground + Vec3::Y * 0.02, Vec3::Z * (0.02 + age * 0.08), SpriteShape::Ring, ink);
        for side in [-1.0, 1.0] {
            let drop = ground + sprites.across(Vec2::X * side * age * 0.09) + Vec3::Y * age * (1.0 - age) * 0.6;
            sprites.facing(drop, 0.011, SpriteShape::Disc, ink);
        }
    }
}
