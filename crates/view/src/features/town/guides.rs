//! What guides a founder: the edge of the town's land, and a badge over the strays.

use bevy::prelude::*;
use game::{Game, Screen};
use level::noise::smoothstep;
use sim::town::TownStatus;

use crate::{
    effects::{SpriteShape, Sprites},
    signs::{CREAM, GOLD, INK, badge, paint},
};

/// Metres from the player between which a stray has a badge.
const MARKED_BETWEEN: [f32; 2] = [4.0, 70.0];

/// Dots along each edge of the land that does not lie within more of it, while the player builds or brings strays.
pub(super) fn mark_border(game: Res<Game>, screen: Res<State<Screen>>, mut sprites: ResMut<Sprites>) {
    let is_leading = game.now().part::<TownStatus>().is_some_and(|town| town.leading.following > 0);
    let Some(terrain) = game.level().terrain.as_ref().filter(|_| is_leading || **screen == Screen::Building) else {
        return;
    };
    let plots: Vec<_> = game.level().town_land().collect();
    for plot in &plots {
        let corners = plot.corners();
        for [from, to] in [0, 1, 5, 4, 0].map(|index| corners[index]).array_windows() {
            let dots = from.distance(*to) as u16;
            for at in (0..dots).map(|dot| from.lerp(*to, f32::from(dot) / f32::from(dots))) {
                if !plots.iter().any(|other| other != plot && other.grown(-0.1).contains(at.with_y(other.centre.y))) {
                    let at = terrain.ground(at.xz()) + Vec3::Y * 0.3;
                    let radius = (0.05 + 0.004 * sprites.distance_to(at)).min(0.25);
                    sprites.facing(at, radius * 1.4, SpriteShape::Disc, paint(INK, 0.8));
                    sprites.facing(at, radius, SpriteShape::Disc, paint(GOLD, 1.0));
                }
            }
        }
    }
}

/// A cat in long grass is hard to see from where the map brings the player.
pub(super) fn mark_strays(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    if game.now().part::<TownStatus>().is_none_or(|town| town.leading.following > 0) {
        return;
    }
    let [nearest, furthest] = MARKED_BETWEEN;
    for (at, _) in game.sim().town().droves() {
        let gap = at.distance(game.player().at);
        let size = smoothstep(nearest, nearest * 1.5, gap) * smoothstep(furthest, furthest * 0.8, gap);
        if size > 0.0 {
            let (at, radius) = (at + Vec3::Y * (1.0 + 0.02 * gap), (0.13 + 0.014 * gap) * size);
            badge(&mut sprites, at, radius, SpriteShape::Paw, CREAM);
        }
    }
}
