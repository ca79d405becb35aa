//! A star over whatever has a scene to play: a cat with a caper, and the middle of a happening.

use bevy::prelude::*;
use game::Game;
use level::noise::smoothstep;
use sim::{ThingSnapshot, talk::TalkStage, valley::Invitation};

use crate::{
    effects::{SpriteShape, Sprites},
    signs::{GOLD, badge},
};

/// Metres from the player.
const SEEN_WITHIN: f32 = 40.0;

pub(super) fn mark_invitations(time: Res<Time>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    if game.sim().talk_stage() != TalkStage::Over || game.now().speech().is_some() {
        return;
    }
    let (player, life) = (game.player().at, game.sim().life());
    let has_a_caper =
        |cat: &ThingSnapshot| cat.appearance().is_some() && life.open_scene(cat.id.as_str(), game.level()).is_some();
    let near =
        game.now().things.iter().filter(|thing| thing.at.distance(player) < SEEN_WITHIN && !thing.state.is_gone());
    for thing in near.filter(|thing| thing.has::<Invitation>() || has_a_caper(thing)) {
        let (gap, beat) = (thing.at.distance(player), (time.elapsed_secs_wrapped() * 3.0).sin());
        let at = game.shown(thing.id.as_str()).map_or(thing.at, |shown| shown.at) + Vec3::Y * (1.15 + 0.04 * beat);
        let radius = (0.13 + 0.01 * gap) * smoothstep(SEEN_WITHIN, SEEN_WITHIN * 0.8, gap) * sprites.near_fade(at);
        badge(&mut sprites, at, radius, SpriteShape::Star, GOLD);
    }
}
