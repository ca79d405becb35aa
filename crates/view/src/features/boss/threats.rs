//! The floor shows what each of Ninja's moves will cover, and fills with red as it winds up.

use bevy::prelude::*;
use game::Game;
use level::{Kind, heading};
use sim::{
    ThingSnapshot, ThingState,
    boss::{BOSS, BossFight, Move, NinjaStatus, Threat, pillar_shadow},
};

use crate::{
    effects::{SpriteShape, Sprites},
    signs::{CREAM, RED, dizziness, paint},
};

/// Metres. Marks are lifted over the floor's own relief, and drawn no further than across a hall.
const LIFT: f32 = 0.05;
const FURTHEST: f32 = 26.0;
const SAFE: u32 = 0x2fd6a0;

pub(super) fn mark_floor(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let Some(ninja) = game.now().part::<BossFight>().and_then(|fight| game.shown(fight.ninja.as_str())) else { return };
    let (floor, sprites) = (ninja.at + Vec3::Y * LIFT, &mut *sprites);
    if ninja.state == ThingState::STUNNED {
        let over_head = ninja.at + heading(ninja.facing) * 1.9 + Vec3::Y * 2.0;
        dizziness(sprites, over_head, 0.6, time.elapsed_secs_wrapped() * 0.6);
    }
    let Some(Threat { name, wound }) = ninja.part::<NinjaStatus>().and_then(|status| status.threat) else { return };
    let wound = wound.max(0.0);
    match name {
        Move::Snap if wound < 1.0 => fan(sprites, floor, ninja.facing, wound),
        Move::Stomp if wound < 1.0 => target(sprites, game.player().at + Vec3::Y * LIFT, wound),
        Move::Charge => lane(sprites, &game, &ninja, wound),
        Move::Rumble if ninja.state == ThingState::WIND_UP => shadows(sprites, &game, floor, wound),
        _ => {}
    }
}

fn fan(sprites: &mut Sprites, floor: Vec3, facing: f32, wound: f32) {
    const BLADES: i8 = 5;
    let snap = &BOSS.ninja.snap;
    let way = |blade: i8| heading(facing + snap.spread * f32::from(blade) / f32::from(BLADES));
    for (reach, ink) in [(snap.reach, paint(RED, 0.22)), (BOSS.ninja.radius.lerp(snap.reach, wound), paint(RED, 0.5))] {
        for blade in -BLADES..BLADES {
            sprites.patch([floor, floor, floor + way(blade) * reach, floor + way(blade + 1) * reach], ink);
        }
    }
}

/// A ring that closes on the tank.
fn target(sprites: &mut Sprites, floor: Vec3, wound: f32) {
    sprites.flat(floor, Vec3::Z * 0.6, SpriteShape::Disc, paint(RED, 0.3 + 0.3 * wound));
    sprites.flat(floor, Vec3::Z * (2.0 - 1.4 * wound), SpriteShape::Ring, paint(RED, 1.0));
}

fn lane(sprites: &mut Sprites, game: &Game, ninja: &ThingSnapshot, wound: f32) {
    const APART: f32 = 1.25;
    let (radius, ahead, floor) = (BOSS.ninja.radius, heading(ninja.facing), ninja.at + Vec3::Y * LIFT);
    let length = game.sim().sweep(floor + Vec3::Y * (radius + LIFT), ahead, FURTHEST, radius) + radius;
    let side = ahead.cross(Vec3::Y) * radius;
    for (length, ink) in [(length, paint(RED, 0.2)), (length * wound, paint(RED, 0.4))] {
        sprites.quad(floor + ahead * length / 2.0, side, ahead * length / 2.0, SpriteShape::Chip, ink);
    }
    for along in (2..(length / APART) as u32).map(|step| step as f32 * APART) {
        let ink = paint(CREAM, if along < length * wound { 0.95 } else { 0.5 });
        sprites.quad(floor + ahead * along, side * 0.6, ahead * 0.45, SpriteShape::Arrow, ink);
    }
}

/// Safety is marked with paws as well as with a colour.
fn shadows(sprites: &mut Sprites, game: &Game, floor: Vec3, wound: f32) {
    sprites.flat(floor, Vec3::Z * FURTHEST * 1.2, SpriteShape::Disc, paint(RED, 0.16 + 0.3 * wound));
    sprites.flat(
        floor,
        Vec3::Z * BOSS.ninja.radius.lerp(FURTHEST / 2.0, 1.0 - wound),
        SpriteShape::Ring,
        paint(RED, 0.8),
    );
    let is_pillar = |thing: &&ThingSnapshot| matches!(game.kind_of(thing.id.as_str()), Some(Kind::Pillar(_)));
    for pillar in game.now().things.iter().filter(is_pillar).filter(|pillar| pillar.state == ThingState::WHOLE) {
        let at = pillar.at.with_y(floor.y);
        sprites.patch(pillar_shadow(at, floor, FURTHEST), paint(SAFE, 0.85));
        let away = (at - floor).normalize_or_zero();
        for step in 0..3 {
            sprites.flat(at + away * (1.7 + step as f32 * 1.3), away * -0.35, SpriteShape::Paw, paint(CREAM, 0.9));
        }
    }
}
