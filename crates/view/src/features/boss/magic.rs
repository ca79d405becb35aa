//! Amigo's spells, and the marks by which a small ferret is found in a large hall.

use bevy::prelude::*;
use game::Game;
use level::{Colour, heading};
use sim::{
    ThingKind, ThingState,
    boss::{BOSS, BossFight},
};

use crate::{
    effects::{Ink, SpriteShape, Sprites},
    signs::{CREAM, bar, paint},
};

const VIOLET: u32 = 0xa866ff;

fn orb(sprites: &mut Sprites, at: Vec3, radius: f32, seconds: f32) {
    sprites.facing(at, radius * 3.2, SpriteShape::Glow, Ink::light(Colour::hex(VIOLET).0, 1.2));
    sprites.facing(at, radius, SpriteShape::Disc, paint(VIOLET, 1.0));
    let spin = Vec2::from_angle(seconds * 6.0) * radius * 1.5;
    sprites.quad(at, sprites.across(spin), sprites.across(spin.perp()), SpriteShape::Star, paint(CREAM, 1.0));
}

/// One swells over his hat as he chants it, and flies with a tail of stars.
pub(super) fn draw_spells(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let seconds = time.elapsed_secs_wrapped();
    let Some(fight) = game.now().part::<BossFight>() else { return };
    if let Some((amigo, chanted)) = fight.amigo.as_ref().and_then(|id| game.shown(id.as_str())).zip(fight.chanted) {
        let over_hat = amigo.at + Vec3::Y * 0.95;
        orb(&mut sprites, over_hat, 0.04 + 0.16 * chanted, seconds);
        for mote in 0..6 {
            let climbed = (seconds * 0.9 + mote as f32 / 6.0).fract();
            let foot = amigo.at + heading(mote as f32 * 60.0 + climbed * 300.0) * 0.7;
            sprites.facing(foot.lerp(over_hat, climbed), 0.1 * climbed.sqrt(), SpriteShape::Star, paint(VIOLET, 1.0));
        }
    }
    for spell in
        game.now().things.iter().filter(|it| it.is(ThingKind::SPELL)).filter_map(|it| game.shown(it.id.as_str()))
    {
        let back = -spell.velocity.unwrap_or_default().normalize_or_zero();
        for star in (1..7).map(|star| star as f32) {
            sprites.facing(spell.at + back * star * 0.28, 0.26 - star * 0.035, SpriteShape::Star, paint(VIOLET, 0.9));
        }
        orb(&mut sprites, spell.at, 0.2, seconds);
    }
}

pub(super) fn mark_amigo(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let Some(amigo) = game.now().part::<BossFight>().and_then(|fight| game.shown(fight.amigo.as_ref()?.as_str()))
    else {
        return;
    };
    for radius in [0.62, 0.7] {
        sprites.flat(amigo.at + Vec3::Y * 0.06, Vec3::Z * radius, SpriteShape::Ring, paint(VIOLET, 1.0));
    }
    if amigo.state != ThingState::DOWN {
        let share = amigo.health.unwrap_or(0.0) / BOSS.amigo.health;
        bar(&mut sprites, amigo.at + Vec3::Y * 1.35, vec2(0.36, 0.045), share, paint(VIOLET, 1.0));
    }
}
