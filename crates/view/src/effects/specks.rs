//! Petals, leaves, spores, fireflies and snow: whatever the environment says is in the air. They keep no state.

use std::f32::consts::TAU;

use art::specks::Sort;
use bevy::prelude::*;
use level::noise::smoothstep;

use super::{Ink, SpriteShape, Sprites, hash01, near_eye};
use crate::{Show, Viewpoint, environment::CurrentEnvironment, materials::Ambience, scene::BuiltScene};

/// They repeat every so many metres.
const RANGE: Vec3 = vec3(14.0, 6.0, 14.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_specks.in_set(Show::Animate));
}

fn draw_specks(
    time: Res<Time>,
    scene: Res<BuiltScene>,
    environment: Res<CurrentEnvironment>,
    viewpoint: Res<Viewpoint>,
    ambience: Res<Ambience>,
    mut sprites: ResMut<Sprites>,
) {
    let (clock, ahead) = (time.elapsed_secs(), viewpoint.rotation * Vec3::NEG_Z);
    // Most of the box lies before the camera, where it is seen.
    let centre = viewpoint.eye + ahead.with_y(0.0) * RANGE * 0.25;
    for (specks, share) in environment.iter().flat_map(|outdoors| &outdoors.specks) {
        let (count, salt) = (specks.count as f32 * share, specks.count as i32 * 8);
        for index in 0..count.ceil() as i32 {
            let roll = |which| hash01(index, salt + which);
            let phase = clock * (0.5 + roll(3) * 0.6) + roll(4) * TAU;
            let stray = vec3(phase.sin(), (phase * 1.7).sin() * 0.3, (phase * 0.8).cos()) * specks.wander;
            let start = vec3(roll(0), roll(1), roll(2)) * RANGE + specks.drift * clock + stray;
            let (mut at, size) =
                near_eye(if specks.hover.is_some() { start.with_y(centre.y) } else { start }, centre, RANGE);
            if let (Some(hover), Some(terrain)) = (specks.hover, &scene.level.terrain) {
                at.y = terrain.height(at.xz()) + hover * (0.25 + 0.75 * roll(1)) + stray.y * 0.5;
            }
            // The last to come out grows, so that none appears from nothing.
            let radius = specks.radius * size * (count - index as f32).min(1.0) * sprites.near_fade(at);
            let colour = specks.colours[0].0.lerp(specks.colours[1].0, roll(5));
            let lit = Ink::paint(colour * ambience.light.max(ambience.shade * 1.3).min(Vec3::ONE), 0.95);
            match specks.sort {
                Sort::Fluff => sprites.facing(at, radius, SpriteShape::Disc, lit),
                Sort::Leaf => {
                    let turn = Quat::from_euler(EulerRot::YXZ, phase * 1.5, 0.8, (phase * 2.5).cos());
                    sprites.quad(at, turn * Vec3::X * radius, turn * Vec3::Z * radius * 0.55, SpriteShape::Leaf, lit);
                }
                Sort::Spark => {
                    let wink = 0.25 + smoothstep(-0.5, 0.6, (phase * 2.3).sin()) * 1.9;
                    sprites.facing(at, radius, SpriteShape::Glow, Ink::light(colour, wink));
                }
            }
        }
    }
}
