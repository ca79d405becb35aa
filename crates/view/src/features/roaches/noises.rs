//! The skittering and nibbling of the nearest roaches, and the heart of a frightened cat.

use bevy::prelude::*;
use game::{Game, names::sounds};
use sim::{ThingState, roaches::Fright};

use super::roaches;
use crate::{DustBunnies, Sound, effects::VisualRng};

/// Metres from the player, and how many of those within them are heard.
const EARSHOT: f32 = 5.0;
const HEARD: usize = 5;

pub(super) fn play(
    (time, game, dust_bunnies): (Res<Time>, Res<Game>, Res<DustBunnies>),
    (mut rng, mut pulse, mut was_charged): (Local<VisualRng>, Local<f32>, Local<bool>),
    mut sounds: MessageWriter<Sound>,
) {
    let player = game.now().player().at;
    let mut near: Vec<_> =
        roaches(&game).filter(|roach| roach.at.distance(player) < EARSHOT && !dust_bunnies.0).collect();
    near.sort_by(|a, b| a.at.distance(player).total_cmp(&b.at.distance(player)));
    for roach in near.into_iter().take(HEARD) {
        let (sound, times_a_second) = match roach.state {
            ThingState::CRAWL => (Sound::at(sounds::SKITTER, roach.at).with_volume(0.5), 0.5),
            ThingState::FLEE | ThingState::ATTACK => (Sound::at(sounds::SKITTER, roach.at), 2.0),
            ThingState::EAT => (Sound::at(sounds::NIBBLE, roach.at), 0.7),
            ThingState::STARE => (Sound::at(sounds::ROACH_HISS, roach.at), 0.25),
            _ => (Sound::at(sounds::WINGS, roach.at), 1.8),
        };
        sounds.write_batch(rng.happens(times_a_second, &time).then_some(sound));
    }
    let is_charged = roaches(&game).any(|roach| roach.state == ThingState::CHARGE_MOUTH);
    if !std::mem::replace(&mut *was_charged, is_charged) && is_charged && !dust_bunnies.0 {
        sounds.write(Sound::here(sounds::DIVE));
    }
    let fright = game.now().part::<Fright>().map_or(0.0, |fright| fright.meter);
    *pulse += time.delta_secs() * (0.8 + fright * 1.2);
    if *pulse >= 1.0 {
        *pulse = 0.0;
        sounds.write_batch((fright > 0.1).then(|| Sound::here(sounds::HEARTBEAT).with_volume(fright)));
    }
}
