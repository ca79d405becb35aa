//! Butterflies, birds, drifting leaves, the air's own specks and rising fish. They are functions of the time, and keep no state.

use std::f32::consts::TAU;

use bevy::prelude::*;
use game::Game;
use level::{Air, Colour, heading, noise};

use super::{Ink, Ripple, SpriteShape, Sprites, VisualRng, hash01, near_eye};
use crate::{
    Show, Viewpoint,
    environment::{CurrentEnvironment, Environment, is_living},
    materials::Ambience,
    scenery::Waters,
};

pub(super) fn plugin(app: &mut App) {
    let by_day_outside = |game: Res<Game>| !game.level().indoors && game.level().daylight > 0.4;
    let lives = |game: Res<Game>| is_living(game.level());
    let outside =
        (butterflies, birds, leaves.run_if(not(lives)), rising_fish.run_if(not(lives))).run_if(by_day_outside);
    app.add_systems(Update, (outside, air, fish_near_player.run_if(lives)).in_set(Show::Animate));
}

/// Each index of a flock that is out, with its size. The last to come out grows, so that none appears from nothing.
fn turnout(
    most: i32,
    environment: &CurrentEnvironment,
    share: fn(&Environment) -> f32,
) -> impl Iterator<Item = (i32, f32)> + use<> {
    let count = most as f32 * environment.iter().map(|outdoors| share(outdoors) * outdoors.fairness()).product::<f32>();
    (0..count.ceil() as i32).map(move |index| (index, (count - index as f32).min(1.0)))
}

fn butterflies(
    time: Res<Time>,
    environment: Res<CurrentEnvironment>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    mut sprites: ResMut<Sprites>,
) {
    const RANGE: f32 = 22.0;
    let Some(terrain) = &game.level().terrain else { return };
    let clock = time.elapsed_secs();
    for (index, grown) in turnout(14, &environment, |it| it.growth.butterflies * (1.0 - it.air.dusk)) {
        let home = vec3(hash01(index, 0), 0.0, hash01(index, 1)) * RANGE;
        let wander = |seconds: f32| {
            let along = |layer| noise::flat(vec2(seconds * 0.22, index as f32 * 7.3), layer);
            vec3(along(1) * 3.0, along(2) * 0.3 + (seconds * 5.0 + index as f32).sin() * 0.04, along(3) * 3.0)
        };
        let (spot, size) = near_eye(home, viewpoint.eye.with_y(0.0), Vec3::splat(RANGE));
        let (at, size) = (spot + wander(clock), size * grown);
        let at = at + Vec3::Y * (terrain.height(at.xz()).max(0.0) + 0.7);
        let ahead = (wander(clock + 0.1) - wander(clock)).with_y(0.0).normalize_or(Vec3::Z);
        let flap = Vec2::from_angle(0.6 + 0.75 * (clock * 17.0 + index as f32).sin());
        let colour = Colour::hex([0xfffaf0, 0xffd633, 0x8fc4ff, 0xff9a4f][index as usize % 4]).0 * ambience.light;
        for side in [-1.0, 1.0] {
            let wing = (Vec3::Y.cross(ahead) * side * flap.x + Vec3::Y * flap.y) * 0.034 * size;
            sprites.quad(
                at + wing + ahead * 0.015,
                wing,
                ahead * 0.026 * size,
                SpriteShape::Disc,
                Ink::paint(colour, 1.0),
            );
            sprites.quad(
                at + wing * 0.7 - ahead * 0.02,
                wing * 0.7,
                ahead * 0.02 * size,
                SpriteShape::Disc,
                Ink::paint(colour * 0.8, 1.0),
            );
        }
    }
}

fn birds(
    time: Res<Time>,
    environment: Res<CurrentEnvironment>,
    viewpoint: Res<Viewpoint>,
    mut sprites: ResMut<Sprites>,
) {
    let clock = time.elapsed_secs();
    for (index, grown) in turnout(15, &environment, |it| it.growth.birds) {
        let flock = (index / 5) as f32;
        let bearing = 14.0 + flock * 125.0 + clock * (2.4 + flock * 0.5) - (index % 5) as f32 * 1.7;
        let at = viewpoint.eye + heading(bearing) * 70.0 + Vec3::Y * (19.0 + flock * 3.0 + hash01(index, 2) * 3.5);
        let flap = (clock * 7.0 + hash01(index, 3) * TAU).sin();
        for side in [-1.0, 1.0] {
            let elbow = at + sprites.across(vec2(side * 0.32, 0.16 + flap * 0.1));
            let tip = at + sprites.across(vec2(side * 0.7, flap * 0.32));
            let ink = Ink::paint(Colour::hex(0x4d4a6e).0, 0.9 * grown);
            sprites.line(at, elbow, 0.2, ink);
            sprites.line(elbow, tip, 0.14, ink);
        }
    }
}

fn leaves(
    time: Res<Time>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    mut sprites: ResMut<Sprites>,
) {
    const RANGE: Vec3 = vec3(18.0, 7.0, 18.0);
    let clock = time.elapsed_secs();
    for index in (0..36).filter(|_| game.level().terrain.is_some()) {
        let start = vec3(hash01(index, 4), hash01(index, 5), hash01(index, 6)) * RANGE;
        let rock = clock * 2.0 + hash01(index, 7) * TAU;
        let (at, size) =
            near_eye(start + vec3(0.55, -0.42, 0.4) * clock + Vec3::X * rock.sin() * 0.2, viewpoint.eye, RANGE);
        let turn = Quat::from_euler(EulerRot::YXZ, rock * 0.6, 0.8, rock.cos());
        let colour = Colour::hex([0xffc24f, 0xe8793a, 0x9ccb4e][index as usize % 3]).0 * ambience.light;
        sprites.quad(
            at,
            turn * Vec3::X * 0.055 * size,
            turn * Vec3::Z * 0.03 * size,
            SpriteShape::Leaf,
            Ink::paint(colour, 1.0),
        );
    }
}

fn air(time: Res<Time>, game: Res<Game>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    const RANGE: Vec3 = vec3(9.0, 5.0, 9.0);
    let air = game.level().mood.air;
    let (count, drift) = match air {
        Air::Calm => (60 * i32::from(game.level().indoors), Vec3::ZERO),
        Air::Damp => (26, Vec3::NEG_Y * 2.6),
        Air::Embers => (70, vec3(0.1, 0.4, 0.05)),
        Air::Gale => (9, vec3(4.0, 0.0, 3.0)),
    };
    for index in 0..count {
        let start = vec3(hash01(index, 8), hash01(index, 9), hash01(index, 10));
        let (at, size) =
            near_eye(start * RANGE + (drift + (start.yzx() - 0.55) * 0.2) * time.elapsed_secs(), viewpoint.eye, RANGE);
        match air {
            Air::Calm => sprites.facing(at, 0.022 * size, SpriteShape::Glow, Ink::light(vec3(1.0, 0.9, 0.6), 0.9)),
            Air::Embers => sprites.facing(at, 0.03 * size, SpriteShape::Glow, Ink::light(vec3(1.0, 0.35, 0.06), 2.0)),
            Air::Damp => sprites.line(at, at + Vec3::Y * 0.05, 0.012, Ink::paint(vec3(0.7, 0.95, 1.0), 0.6 * size)),
            Air::Gale => sprites.line(at, at - drift * 0.14, 0.012, Ink::paint(Vec3::ONE, 0.3 * size)),
        }
    }
}

fn rising_fish(time: Res<Time>, waters: Res<Waters>, mut rng: Local<VisualRng>, mut ripples: MessageWriter<Ripple>) {
    for water in waters.when_full().filter(|water| water.size.y > 0.5).take(4) {
        if rng.happens(1.1, &time) {
            ripples.write(Ripple {
                at: (water.centre + water.size * rng.scatter() * 0.28).with_y(water.top()),
                radius: 0.9,
            });
        }
    }
}

/// In wide water, a fish that rose just anywhere would never be seen.
fn fish_near_player(
    time: Res<Time>,
    game: Res<Game>,
    waters: Res<Waters>,
    mut rng: Local<VisualRng>,
    mut ripples: MessageWriter<Ripple>,
) {
    const WITHIN: f32 = 12.0;
    const LEAST_DEPTH: f32 = 0.4;
    let Some(terrain) = game.level().terrain.as_ref().filter(|_| rng.happens(2.5, &time)) else { return };
    let bed = terrain.ground((game.now().player().at + rng.scatter() * WITHIN).xz());
    let surface = waters.surface_over(bed, &game).filter(|surface| surface - bed.y > LEAST_DEPTH);
    ripples.write_batch(surface.map(|surface| Ripple { at: bed.with_y(surface), radius: 0.9 }));
}
