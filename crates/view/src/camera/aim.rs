//! What is under the crosshair.

use bevy::prelude::*;
use game::Game;
use sim::PLAYER;

use super::{Orbit, Viewpoint};

/// Degrees above the middle of the screen at which the laser fires from the hip, since the middle is the ground.
const HIP_LIFT: f32 = 14.0;
/// Degrees, sideways and up, within which a target draws the aim to itself.
const HIP_ASSIST: Vec2 = Vec2::new(13.0, 24.0);
const AIMED_ASSIST: Vec2 = Vec2::new(2.0, 2.0);

#[derive(Resource, Debug, Clone, Copy, Default)]
pub struct Crosshair {
    pub point: Vec3,
    /// Whether it has settled on something that the laser would affect.
    pub on_target: bool,
    /// A script's aim, which takes the place of the camera's.
    pub scripted: Option<Vec3>,
}

pub(super) fn find_target(
    game: Res<Game>,
    orbit: Res<Orbit>,
    viewpoint: Res<Viewpoint>,
    mut crosshair: ResMut<Crosshair>,
) {
    let (sim, player) = (game.sim(), game.player());
    let (lift, assist) =
        if orbit.aiming && !orbit.is_overhead() { (0.0, AIMED_ASSIST) } else { (HIP_LIFT, HIP_ASSIST) };
    let sight = orbit.sight() * Quat::from_rotation_x(f32::to_radians(lift));
    let miss = |point: Vec3| {
        let local = sight.inverse() * (point - viewpoint.eye);
        (Vec2::new(local.x.atan2(-local.z), local.y.atan2(-local.z)).map(f32::to_degrees) / assist).length()
    };
    let ahead = sight * Vec3::NEG_Z;
    let eyes = player.eyes;
    let candidates =
        sim.sightings(eyes).map(|sighting| sighting.middle).filter(|middle| (middle - eyes).dot(ahead) > 0.0);
    let target = candidates.filter(|middle| miss(*middle) < 1.0).min_by(|a, b| miss(*a).total_cmp(&miss(*b)));

    // Nothing between the camera and the cat can be aimed at.
    let start = viewpoint.eye + ahead * ((eyes - viewpoint.eye).dot(ahead) + 0.3);
    crosshair.on_target = target.is_some() && crosshair.scripted.is_none();
    crosshair.point = crosshair.scripted.or(target).unwrap_or_else(|| sim.beam_end(start, ahead, PLAYER.laser.range));
}
