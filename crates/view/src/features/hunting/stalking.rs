//! How alert prey is, and where a pounce would land.

use bevy::prelude::*;
use game::Game;
use sim::{
    ThingState,
    hunting::{PreyStatus, Stalking},
};

use crate::{
    Viewpoint,
    effects::{SpriteShape, Sprites},
    signs::{CREAM, GOLD, RED, dotted_ring, eye, paint},
};

/// An eye over each: shut while it feeds and open while it watches, in a ring that fills as it takes alarm.
pub(super) fn show_alertness(game: Res<Game>, viewpoint: Res<Viewpoint>, mut sprites: ResMut<Sprites>) {
    let range = game.sim().life().skills.reads_prey_within();
    let near = game.now().things_with::<PreyStatus>().filter(|(it, _)| it.at.distance(game.now().player().at) < range);
    for (prey, alertness) in near.filter_map(|(prey, status)| Some((game.shown(prey.id.as_str())?, status.alertness))) {
        let distance = prey.at.distance(viewpoint.eye);
        let size = 0.055 + distance * 0.011;
        let at = prey.at + Vec3::Y * (0.5 + size);
        match prey.state {
            ThingState::GRAZE | ThingState::WANDER | ThingState::WARY => {
                eye(&mut sprites, at, size, alertness, prey.state == ThingState::WARY)
            }
            ThingState::FLEE | ThingState::FLY | ThingState::CLIMB => {
                sprites.facing(at, size * 1.3, SpriteShape::Alarm, paint(RED, 1.0))
            }
            _ => {}
        }
    }
}

/// A ring round the mark closes as the cat wiggles, and turns solid gold once a pounce would reach.
pub(super) fn show_mark(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let Some(stalking) = game.now().part::<Stalking>() else { return };
    let Some(mark) = stalking.mark.as_ref().and_then(|mark| game.shown(mark.as_str())) else { return };
    let ring = (mark.at, 0.75 - 0.3 * stalking.wiggle);
    let (dot, ink) = if stalking.is_in_range { (0.034, paint(GOLD, 1.0)) } else { (0.02, paint(CREAM, 0.8)) };
    dotted_ring(&game, &mut sprites, ring, dot, ink);
    if stalking.is_in_range {
        let from = game.player().at;
        for share in (2..8).map(|step| step as f32 / 8.0) {
            let at = from.lerp(mark.at, share) + Vec3::Y * (0.2 + 1.4 * share * (1.0 - share));
            sprites.facing(at, 0.018 + 0.012 * stalking.wiggle, SpriteShape::Disc, ink);
        }
    }
}
