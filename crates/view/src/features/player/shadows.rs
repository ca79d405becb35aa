//! The player's own shadows, which every preset has.

use bevy::prelude::*;
use game::Game;

use crate::{Staging, materials::Ambience};

/// The player always has a shadow straight below, to land by.
pub(super) fn drop_blob(game: Res<Game>, staging: Res<Staging>, mut ambience: ResMut<Ambience>) {
    const DEPTH: f32 = 40.0;
    let player = staging.player(&game);
    let middle = player.middle;
    let drop = game.sim().ray(middle, Vec3::NEG_Y, DEPTH).map_or(DEPTH, |ground| ground.distance);
    ambience.blob = (middle - Vec3::Y * drop).extend(0.26 - (drop * 0.02).min(0.07));
    ambience.airborne = level::noise::smoothstep(0.1, 0.5, drop - (middle.y - player.at.y));
}

/// Rump, chest, head, ears and tail, for a cat of any height.
pub(super) fn cut_silhouette(game: Res<Game>, mut ambience: ResMut<Ambience>) {
    const BALLS: [Vec4; 6] = [
        vec4(0.0, 0.22, -0.11, 0.17),
        vec4(0.0, 0.22, 0.07, 0.16),
        vec4(0.0, 0.4, 0.19, 0.15),
        vec4(0.11, 0.55, 0.19, 0.05),
        vec4(-0.11, 0.55, 0.19, 0.05),
        vec4(0.0, 0.42, -0.28, 0.06),
    ];
    let player = game.player();
    let stature = vec3(1.0, (player.middle.y - player.at.y) / 0.25, 1.0);
    ambience.silhouette = BALLS.map(|ball| (player.at + player.rotation * (ball.xyz() * stature)).extend(ball.w));
}
