//! The sun, the moon and the stars. They hang between the dome and the far ridges, so clouds and hills pass before them.

use std::f32::consts::TAU;

use bevy::prelude::*;
use level::{heading, noise::smoothstep};

use super::{Ink, Outline, Sprites, lot};
use crate::{Show, Viewpoint, outlook::Outlook};

const DISTANCE: f32 = art::sky::RADIUS;
const STARS: i32 = 260;
/// Of the sun and the moon, as a share of their distance.
const RADIUS: f32 = 0.05;
/// The moon's seas: each is a place and a radius on a disc of radius 1.
const SEAS: [Vec3; 4] = [vec3(-0.35, 0.3, 0.26), vec3(0.3, -0.1, 0.18), vec3(-0.1, -0.5, 0.14), vec3(0.3, 0.5, 0.1)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hang.in_set(Show::Animate));
}

fn hang(time: Res<Time>, outlook: Res<Outlook>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    let Some(prospect) = &**outlook else { return };
    let (tones, eye) = (prospect.tones, viewpoint.eye);
    for index in (0..STARS).filter(|_| tones.stars > 0.01) {
        let height = 0.1 + 0.9 * lot(index, 30).powf(1.4);
        let way = (heading(lot(index, 31) * 360.0) * (1.0 - height * height).sqrt()).with_y(height);
        let twinkle = 0.8 + 0.2 * (time.elapsed_secs() * 1.7 + lot(index, 32) * TAU).sin();
        let colour = vec3(1.0, 0.92, 0.7).lerp(vec3(0.75, 0.88, 1.0), lot(index, 33));
        let radius = DISTANCE * (0.005 + 0.011 * lot(index, 34).powi(4)) * twinkle;
        sprites.facing(eye + way * DISTANCE, radius, Outline::Star, Ink::light(colour, tones.stars));
    }

    // The light never comes from very low, but what is seen to give it sinks to the hills.
    let source = prospect.now.sun();
    let at = eye + (source - Vec3::Y * 0.16 * smoothstep(0.7, 0.24, source.y)).normalize() * DISTANCE;
    let radius = DISTANCE * RADIUS;
    let sunshine = tones.sun.max_element();
    if sunshine > 0.01 {
        let colour = tones.sun / sunshine;
        sprites.facing(at, radius * 3.4, Outline::Glow, Ink::light(colour, sunshine * 1.2));
        sprites.facing(at, radius, Outline::Disc, Ink::paint(colour.lerp(Vec3::ONE, 0.45), sunshine));
    }
    if tones.moon > 0.01 {
        sprites.facing(at, radius * 3.0, Outline::Glow, Ink::light(vec3(0.5, 0.62, 1.0), tones.moon * 0.7));
        sprites.facing(at, radius, Outline::Disc, Ink::paint(vec3(1.0, 0.96, 0.8), tones.moon));
        for sea in SEAS {
            let centre = at + sprites.across(sea.xy() * radius);
            sprites.facing(centre, sea.z * radius, Outline::Disc, Ink::paint(vec3(0.74, 0.74, 0.72), tones.moon * 0.7));
        }
    }
}
