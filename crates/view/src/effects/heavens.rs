//! The sun, the moon and the stars. They hang between the dome and the far ridges, so clouds and hills pass before them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use level::{heading, noise::smoothstep};

use super::{Ink, SpriteShape, Sprites, hash01};
use crate::{Show, Viewpoint, environment::CurrentEnvironment};

const DISTANCE: f32 = art::sky::RADIUS;
const STARS: i32 = 260;
/// Of the sun and the moon, as a share of their distance.
const RADIUS: f32 = 0.05;
/// The moon's seas: each is a place and a radius on a disc of radius 1.
const SEAS: [Vec3; 4] = [vec3(-0.35, 0.3, 0.26), vec3(0.3, -0.1, 0.18), vec3(-0.1, -0.5, 0.14), vec3(0.3, 0.5, 0.1)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_heavens.in_set(Show::Animate));
}

fn draw_heavens(
    time: Res<Time>,
    environment: Res<CurrentEnvironment>,
    viewpoint: Res<Viewpoint>,
    mut sprites: ResMut<Sprites>,
) {
    let Some(outdoors) = &**environment else { return };
    let (tones, eye) = (outdoors.tones, viewpoint.eye);
    for index in (0..STARS).filter(|_| tones.stars > 0.01) {
        let height = 0.1 + 0.9 * hash01(index, 30).powf(1.4);
        let way = (heading(hash01(index, 31) * 360.0) * (1.0 - height * height).sqrt()).with_y(height);
        let twinkle = 0.8 + 0.2 * (time.elapsed_secs() * 1.7 + hash01(index, 32) * TAU).sin();
        let colour = vec3(1.0, 0.92, 0.7).lerp(vec3(0.75, 0.88, 1.0), hash01(index, 33));
        let radius = DISTANCE * (0.005 + 0.011 * hash01(index, 34).powi(4)) * twinkle;
        sprites.facing(eye + way * DISTANCE, radius, SpriteShape::Star, Ink::light(colour, tones.stars));
    }

    // The light never comes from very low, but what is seen to give it sinks to the hills.
    let source = outdoors.now.sun();
    let at = eye + (source - Vec3::Y * 0.16 * smoothstep(0.7, 0.24, source.y)).normalize() * DISTANCE;
    let radius = DISTANCE * RADIUS;
    let sunshine = tones.sun.max_element();
    if sunshine > 0.01 {
        let colour = tones.sun / sunshine;
        sprites.facing(at, radius * 3.4, SpriteShape::Glow, Ink::light(colour, sunshine * 1.2));
        sprites.facing(at, radius, SpriteShape::Disc, Ink::paint(colour.lerp(Vec3::ONE, 0.45), sunshine));
    }
    if tones.moon > 0.01 {
        sprites.facing(at, radius * 3.0, SpriteShape::Glow, Ink::light(vec3(0.5, 0.62, 1.0), tones.moon * 0.7));
        sprites.facing(at, radius, SpriteShape::Disc, Ink::paint(vec3(1.0, 0.96, 0.8), tones.moon));
        for sea in SEAS {
            let centre = at + sprites.across(sea.xy() * radius);
            sprites.facing(
                centre,
                sea.z * radius,
                SpriteShape::Disc,
                Ink::paint(vec3(0.74, 0.74, 0.72), tones.moon * 0.7),
            );
        }
    }
}
