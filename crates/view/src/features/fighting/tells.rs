//! What each fighter is about to do, and how much fight it has left.

use bevy::prelude::*;
use game::Game;
use level::{Kind, heading};
use sim::{
    ThingSnapshot, ThingState,
    fighting::{Blow, FIGHTING, FighterStatus, Telegraph},
};

use crate::{
    effects::{Ink, SpriteShape, Sprites},
    signs::{CREAM, GOLD, PINK, RED, bar, colony_colour, dizziness, dotted_ring, over_grass, paint, warning},
};

/// Metres from the player within which a fight is marked up.
const WATCHED_WITHIN: f32 = 16.0;

fn fighters(game: &Game) -> impl Iterator<Item = ThingSnapshot> {
    let is_near = |thing: &&ThingSnapshot| thing.at.distance(game.now().player().at) < WATCHED_WITHIN;
    game.now()
        .things
        .iter()
        .filter(|thing| thing.target.is_some() && thing.has::<FighterStatus>())
        .filter(is_near)
        .filter_map(|it| game.shown(it.id.as_str()))
}

/// Arrows fill the ground that a blow at the player will cover: a fan for a swipe, and a lane for a spring.
pub(super) fn show_tells(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    const APART: f32 = 0.36;
    for cat in fighters(&game).filter(|cat| cat.target.as_ref().is_some_and(|target| target.is_player())) {
        if cat.state == ThingState::HISS {
            dotted_ring(&game, &mut sprites, (cat.at, FIGHTING.hiss_range), 0.06, paint(0xc080ff, 0.95));
        }
        let telegraph = cat.part::<FighterStatus>().and_then(|fighter| fighter.telegraph);
        // Off balance, and open to a swat.
        if cat.state == ThingState::ATTACK && telegraph.is_none() {
            dizziness(&mut sprites, cat.at + Vec3::Y * 0.62, 0.2, time.elapsed_secs_wrapped());
        }
        let Some(Telegraph { blow, wound, reach }) = telegraph else {
            continue;
        };
        warning(&mut sprites, cat.at + Vec3::Y * 1.05, 0.17 + 0.05 * wound, if wound < 0.6 { GOLD } else { RED });
        let turns: &[f32] = if blow == Blow::Swipe { &[-38.0, 0.0, 38.0] } else { &[0.0] };
        for way in turns.iter().map(|turn| heading(cat.facing + turn)) {
            for along in (1..=(reach / APART) as u32).map(|step| step as f32 * APART) {
                let (at, is_lit) = (over_grass(&game, cat.at + way * along), along / reach <= wound + 0.05);
                let size = if blow == Blow::Swipe { 0.08 + along * 0.13 } else { 0.26 };
                sprites.flat(
                    at,
                    way * size,
                    SpriteShape::Arrow,
                    if is_lit { paint(RED, 0.95) } else { paint(CREAM, 0.6) },
                );
            }
        }
    }
}

fn colony_of<'a>(game: &'a Game, cat: &'a ThingSnapshot) -> Option<&'a str> {
    match cat.appearance() {
        Some(appearance) => appearance.colony.as_deref(),
        None if let Kind::Cat(placed) = &game.level().thing(cat.id.as_str())?.kind => placed.colony.as_deref(),
        None => None,
    }
}

/// A bar and a ring in its colony's colour, with a heart for a cat that is on the player's side.
pub(super) fn show_health(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    const HALF: Vec2 = Vec2::new(0.24, 0.03);
    let is_ally = |cat: &ThingSnapshot| cat.is_friendly;
    for cat in fighters(&game) {
        let (at, share) = (cat.at + Vec3::Y * 0.78, cat.health_share.unwrap_or(0.0));
        let colour = colony_of(&game, &cat).map_or(level::Colour::hex(RED).0, colony_colour);
        sprites.flat(
            over_grass(&game, cat.at),
            Vec3::Z * 0.46,
            SpriteShape::Ring,
            Ink::paint(colour.lerp(Vec3::ONE, 0.15), 1.0),
        );
        bar(&mut sprites, at, HALF, share, Ink::paint(colour, 1.0));
        if is_ally(&cat) {
            let beside = at - sprites.across(Vec2::X * (HALF.x + 0.12));
            sprites.facing(beside, 0.1, SpriteShape::Heart, paint(PINK, 1.0));
        }
    }
}
