//! Power made visible: sparks that run along cables, a mark on each jar that wants filling, and the overlay.

use bevy::prelude::*;
use game::Game;
use level::{Colour, town::Piece};
use sim::town::TownStatus;

use super::Blueprint;
use crate::{
    Viewpoint,
    effects::{Ink, SpriteShape, Sprites},
    signs::{CREAM, INK, RED, gauge, paint},
};

const SPARK: u32 = 0x7ff5e4;
const DEAD: u32 = 0x8a7f94;

fn top_of(piece: &Piece) -> Vec3 {
    piece.middle().with_y(piece.volume().top().min(piece.at.y + 3.0))
}

pub(super) fn run_along_cables(
    time: Res<Time>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    mut sprites: ResMut<Sprites>,
) {
    /// Metres a second, between two sparks, and from the eye.
    const SPEED: f32 = 2.5;
    const APART: f32 = 2.5;
    const SEEN: f32 = 45.0;
    let (Some(status), Some(terrain)) = (game.now().part::<TownStatus>(), &game.level().terrain) else { return };
    let live = status.power.working.iter().filter_map(|number| game.sim().town().pieces.get(number));
    for cable in live.filter(|it| it.kind.conducts && it.at.distance(viewpoint.eye) < SEEN) {
        let first = (time.elapsed_secs_wrapped() * SPEED).rem_euclid(APART);
        for metres in (0..).map(|index| first + index as f32 * APART).take_while(|metres| *metres < cable.length()) {
            let at = cable.along(metres / cable.length(), terrain);
            sprites.facing(at, 0.2, SpriteShape::Glow, Ink::light(Colour::hex(SPARK).0, 0.9));
            sprites.facing(at, 0.09, SpriteShape::Star, paint(CREAM, 1.0));
        }
    }
}

/// A jar near the player that is running low wears the laser's mark, within a gauge.
pub(super) fn mark_jars(game: Res<Game>, blueprint: Res<Blueprint>, mut sprites: ResMut<Sprites>) {
    const SEEN: f32 = 14.0;
    const LOW: f32 = 0.5;
    let (town, player) = (game.sim().town(), game.now().player().at);
    if !game.now().part::<TownStatus>().is_some_and(|status| status.is_here) {
        return;
    }
    for (number, jar) in town.pieces.iter().filter(|(_, piece)| piece.kind.stores > 0) {
        let (fullness, at) = (town.fullness(*number), top_of(jar) + Vec3::Y * 0.3);
        let radius = 0.1 + 0.008 * sprites.distance_to(at);
        if blueprint.shows_power {
            gauge(&mut sprites, at, radius * 1.8, fullness, SPARK);
        } else if fullness < LOW && at.distance(player) < SEEN {
            gauge(&mut sprites, at, radius * 1.5, fullness, SPARK);
            sprites.facing(at, radius * 0.8, SpriteShape::Ring, paint(RED, 1.0));
            sprites.facing(at, radius * 0.25, SpriteShape::Disc, paint(RED, 1.0));
        }
    }
}

/// Joins what shares power, and marks what is short of it.
pub(super) fn show_overlay(time: Res<Time>, game: Res<Game>, blueprint: Res<Blueprint>, mut sprites: ResMut<Sprites>) {
    let Some(TownStatus { power, .. }) = game.now().part().filter(|_| blueprint.shows_power) else { return };
    let piece = |number: &u32| game.sim().town().pieces.get(number);
    for ends in &power.links {
        let [Some(one), Some(other)] = ends.each_ref().map(piece) else { continue };
        let to = other.nearest(one.middle());
        let [from, to] = [one.nearest(to), to].map(|at| at + Vec3::Y * 0.5);
        let colour = if ends.iter().any(|end| power.working.contains(end)) { SPARK } else { DEAD };
        sprites.line(from, to, 0.14, paint(colour, 0.9));
    }
    let pulse = 1.0 + 0.12 * (time.elapsed_secs_wrapped() * 5.0).sin();
    for (number, wanting) in game.sim().town().pieces.iter().filter(|(_, piece)| piece.kind.draws > 0) {
        // By day a lamp wants nothing, but one that is joined to nothing will by night.
        let is_alone = || wanting.kind.is_a_lamp() && power.links.iter().all(|ends| !ends.contains(number));
        if power.short.contains(number) || is_alone() {
            let at = top_of(wanting) + Vec3::Y * 0.4;
            let radius = (0.14 + 0.012 * sprites.distance_to(at)) * pulse;
            sprites.facing(at, radius * 1.2, SpriteShape::Disc, paint(INK, 0.8));
            sprites.facing(at, radius, SpriteShape::Disc, paint(RED, 1.0));
            sprites.facing(at, radius * 0.8, SpriteShape::Alarm, paint(CREAM, 1.0));
        }
    }
}
