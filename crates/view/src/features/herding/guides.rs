//! Chalk marks on the ground: how near is too near, which way each stray would run, and where the pen is.

use bevy::prelude::*;
use game::Game;
use level::{Colour, Kind, KindName, Thing, heading};
use sim::{
    ThingSnapshot, ThingState,
    herding::{Round, STRAYS},
};

use crate::{
    Canvas, Viewpoint,
    effects::{Ink, SpriteShape, Sprites},
    meshes::SceneBuilder,
    signs,
};

/// Marks float this high, so that grass does not hide them.
const LIFT: Vec3 = Vec3::new(0.0, 0.2, 0.0);
/// Metres between the dots of the ring.
const DOT_SPACING: f32 = 0.5;
/// A stray shows its line this many metres before it would bolt.
const WARNING: f32 = 1.2;
/// With no more than this many at large, those that are out of the picture are pointed to.
const LAST_FEW: usize = 8;

pub(super) fn draw(game: Res<Game>, viewpoint: Res<Viewpoint>, canvas: Res<Canvas>, mut sprites: ResMut<Sprites>) {
    let Some(round) = game.now().part::<Round>().copied().filter(|round| !round.is_won()) else { return };
    let (player, things) = (game.player(), &game.level().things);
    let (centre, radius) = (player.at + LIFT, STRAYS.nerve(round.is_stampede));
    let [chalk, ink, gold] = [signs::CREAM, signs::INK, 0xffb24d].map(|srgb| Colour::hex(srgb).0);

    // From this height Pip is a speck.
    let halo = level::noise::smoothstep(5.0, 9.0, viewpoint.eye.distance(player.at));
    sprites.flat(player.at + Vec3::Y * 0.05, Vec3::Z * 0.5, SpriteShape::Glow, Ink::light(chalk, halo));
    sprites.flat(player.at + LIFT / 2.0, Vec3::Z * 0.46, SpriteShape::Ring, Ink::paint(chalk, halo));
    let dots = (radius * std::f32::consts::TAU / DOT_SPACING).round();
    for dot in 0..dots as u32 {
        sprites.flat(
            centre + heading(dot as f32 * 360.0 / dots) * radius,
            Vec3::Z * 0.065,
            SpriteShape::Disc,
            Ink::paint(chalk, 0.8),
        );
    }
    let is_loose = |stray: &&ThingSnapshot| stray.state != ThingState::PENNED;
    let steerable = game
        .now()
        .of_kind(KindName::Stray)
        .filter(is_loose)
        .filter(|stray| !matches!(stray.state, ThingState::SIT | ThingState::ROLL | ThingState::CHASE));
    for stray in steerable.filter(|stray| !round.is_stampede && stray.at.distance(player.at) < radius + WARNING) {
        let at = game.shown(stray.id.as_str()).map_or(stray.at, |shown| shown.at);
        let (away, distance) = (at - player.at).with_y(0.0).normalize_and_length();
        let strength = ((radius + WARNING - distance) * 2.0).clamp(0.0, 1.0);
        for (ahead, opacity) in [(0.75, 1.0), (1.2, 0.7)] {
            sprites.flat(
                at + LIFT + away * ahead,
                away * 0.24,
                SpriteShape::Arrow,
                Ink::paint(chalk, opacity * strength),
            );
        }
    }

    let mut point_to = |at: Vec3, outline, colour| {
        let way = (at - centre).with_y(0.0).normalize_or_zero();
        if viewpoint.on_screen(at, canvas.size).is_none() {
            sprites.flat(centre + way * 2.4, way * 0.3, SpriteShape::Disc, Ink::paint(ink, 0.75));
            sprites.flat(centre + way * 2.4, way * 0.2, outline, Ink::paint(colour, 1.0));
        }
    };
    things
        .iter()
        .filter(|thing| matches!(thing.kind, Kind::Pen(_)))
        .for_each(|pen| point_to(pen.at, SpriteShape::Arrow, gold));
    if round.total - round.penned <= LAST_FEW {
        game.now()
            .of_kind(KindName::Stray)
            .filter(is_loose)
            .for_each(|stray| point_to(stray.at, SpriteShape::Paw, chalk));
    }
}

/// A pen is only a zone, so flags show where it is, fenced or not.
pub(super) fn flag_pens(mut builder: SceneBuilder, game: Res<Game>) {
    for pen in game.level().things.iter().filter(|thing| matches!(thing.kind, Kind::Pen(_))).map(Thing::volume) {
        for corner in pen.corners().into_iter().filter(|corner| corner.y > pen.centre.y) {
            let ground = game.sim().ray(corner.move_towards(pen.centre, 0.4), Vec3::NEG_Y, pen.size.y + 1.0);
            builder.fine_prop(
                "pen_flag",
                Transform::from_translation(corner.with_y(ground.map_or(pen.bottom(), |hit| hit.point.y))),
            );
        }
    }
}
