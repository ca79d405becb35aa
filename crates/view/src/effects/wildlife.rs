//! Butterflies, birds, drifting leaves, the air's own specks and rising fish. They are functions of the time, and keep no state.

use std::f32::consts::TAU;

use bevy::prelude::*;
use level::{Air, Colour, heading, noise};

use super::{Chance, Ink, Outline, Sprites};
use crate::{Game, Show, Viewpoint, materials::Ambience, scenery::Ripple};

pub(super) fn plugin(app: &mut App) {
    let by_day_outside = |game: Res<Game>| !game.level().indoors && game.level().daylight > 0.4;
    let outside = (butterflies, birds, leaves, rising_fish).run_if(by_day_outside);
    app.add_systems(Update, (outside, air).in_set(Show::Animate));
}

fn lot(index: i32, which: i32) -> f32 {
    noise::hash(IVec3::new(index, which, 41))
}

/// The copy of a point, repeated every `period` metres, that is nearest to the eye. Its size falls to 0 at the seams.
fn near_eye(point: Vec3, eye: Vec3, period: Vec3) -> (Vec3, f32) {
    let offset = ((point - eye) / period + 0.5).fract_gl() - 0.5;
    (eye + offset * period, noise::smoothstep(0.5, 0.4, offset.abs().max_element()))
}

fn butterflies(
    time: Res<Time>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    mut sprites: ResMut<Sprites>,
) {
    const RANGE: f32 = 22.0;
    let Some(terrain) = &game.level().terrain else { return };
    let clock = time.elapsed_secs();
    for index in 0..14 {
        let home = vec3(lot(index, 0), 0.0, lot(index, 1)) * RANGE;
        let wander = |seconds: f32| {
            let along = |layer| noise::flat(vec2(seconds * 0.22, index as f32 * 7.3), layer);
            vec3(along(1) * 3.0, along(2) * 0.3 + (seconds * 5.0 + index as f32).sin() * 0.04, along(3) * 3.0)
        };
        let (spot, size) = near_eye(home, viewpoint.eye.with_y(0.0), Vec3::splat(RANGE));
        let at = spot + wander(clock);
        let at = at + Vec3::Y * (terrain.height(at.xz()).max(0.0) + 0.7);
        let ahead = (wander(clock + 0.1) - wander(clock)).with_y(0.0).normalize_or(Vec3::Z);
        let flap = Vec2::from_angle(0.6 + 0.75 * (clock * 17.0 + index as f32).sin());
        let colour = Colour::hex([0xfffaf0, 0xffd633, 0x8fc4ff, 0xff9a4f][index as usize % 4]).0 * ambience.light;
        for side in [-1.0, 1.0] {
            let wing = (Vec3::Y.cross(ahead) * side * flap.x + Vec3::Y * flap.y) * 0.034 * size;
            sprites.quad(at + wing + ahead * 0.015, wing, ahead * 0.026 * size, Outline::Disc, Ink::paint(colour, 1.0));
            sprites.quad(
                at + wing * 0.7 - ahead * 0.02,
                wing * 0.7,
                ahead * 0.02 * size,
                Outline::Disc,
                Ink::paint(colour * 0.8, 1.0),
            );
        }
    }
}

fn birds(time: Res<Time>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    let clock = time.elapsed_secs();
    for index in 0..15 {
        let flock = (index / 5) as f32;
        let bearing = 14.0 + flock * 125.0 + clock * (2.4 + flock * 0.5) - (index % 5) as f32 * 1.7;
        let at = viewpoint.eye + heading(bearing) * 70.0 + Vec3::Y * (19.0 + flock * 3.0 + lot(index, 2) * 3.5);
        let flap = (clock * 7.0 + lot(index, 3) * TAU).sin();
        for side in [-1.0, 1.0] {
            let elbow = at + sprites.across(vec2(side * 0.32, 0.16 + flap * 0.1));
            let tip = at + sprites.across(vec2(side * 0.7, flap * 0.32));
            let ink = Ink::paint(Colour::hex(0x4d4a6e).0, 0.9);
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
        let start = vec3(lot(index, 4), lot(index, 5), lot(index, 6)) * RANGE;
        let rock = clock * 2.0 + lot(index, 7) * TAU;
        let (at, size) =
            near_eye(start + vec3(0.55, -0.42, 0.4) * clock + Vec3::X * rock.sin() * 0.2, viewpoint.eye, RANGE);
        let turn = Quat::from_euler(EulerRot::YXZ, rock * 0.6, 0.8, rock.cos());
        let colour = Colour::hex([0xffc24f, 0xe8793a, 0x9ccb4e][index as usize % 3]).0 * ambience.light;
        sprites.quad(
            at,
            turn * Vec3::X * 0.055 * size,
            turn * Vec3::Z * 0.03 * size,
            Outline::Leaf,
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
        let start = vec3(lot(index, 8), lot(index, 9), lot(index, 10));
        let (at, size) =
            near_eye(start * RANGE + (drift + (start.yzx() - 0.55) * 0.2) * time.elapsed_secs(), viewpoint.eye, RANGE);
        match air {
            Air::Calm => sprites.facing(at, 0.022 * size, Outline::Glow, Ink::light(vec3(1.0, 0.9, 0.6), 0.9)),
            Air::Embers => sprites.facing(at, 0.03 * size, Outline::Glow, Ink::light(vec3(1.0, 0.35, 0.06), 2.0)),
            Air::Damp => sprites.line(at, at + Vec3::Y * 0.05, 0.012, Ink::paint(vec3(0.7, 0.95, 1.0), 0.6 * size)),
            Air::Gale => sprites.line(at, at - drift * 0.14, 0.012, Ink::paint(Vec3::ONE, 0.3 * size)),
        }
    }
}

fn rising_fish(time: Res<Time>, game: Res<Game>, mut chance: Local<Chance>, mut ripples: MessageWriter<Ripple>) {
    for water in game.level().waters().filter(|water| water.size.y > 0.5).take(4) {
        if chance.happens(1.1, &time) {
            ripples.write(Ripple { at: water.centre + water.size * chance.scatter() * 0.28, radius: 0.9 });
        }
    }
}
