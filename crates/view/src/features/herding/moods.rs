//! The voices of strays, and the signs over their heads. `[moods]` in `content/reactions.toml` says which.

use std::collections::BTreeMap;

use bevy::prelude::*;
use game::Game;
use level::KindName;
use sim::{Id, ThingState};

use crate::{
    REACTIONS, Sound,
    effects::{Burst, VisualRng},
};

/// Metres from the player beyond which a stray is neither heard nor given a sign.
const EARSHOT: f32 = 16.0;
/// The least seconds between two voices, and between two frights of one stray that are worth a voice.
const TURN: f32 = 0.22;
const FRESH: f32 = 3.0;
/// More strays than this in earshot share the signs of this many.
const CROWD: f32 = 30.0;

#[derive(Default)]
pub(super) struct RecentVoices {
    /// When each stray was last in each mood that begins with a cry, if that was lately.
    cried: BTreeMap<(Id, ThingState), f32>,
    last_voice: f32,
}

pub(super) fn show(
    time: Res<Time>,
    game: Res<Game>,
    (mut chorus, mut rng): (Local<RecentVoices>, Local<VisualRng>),
    mut sounds: MessageWriter<Sound>,
    mut bursts: MessageWriter<Burst>,
) {
    let (clock, player) = (time.elapsed_secs(), game.now().player().at);
    let near: Vec<_> =
        game.now().of_kind(KindName::Stray).filter(|stray| stray.at.distance(player) < EARSHOT).collect();
    let share = (CROWD / near.len() as f32).min(1.0);
    chorus.cried.retain(|_, when| clock - *when < FRESH);
    for stray in near {
        let Some(mood) = REACTIONS.moods.get(&stray.state) else { continue };
        let above = stray.at + Vec3::Y * 0.75;
        let begins = mood.cry.is_some() && chorus.cried.insert((stray.id.clone(), stray.state), clock).is_none();
        let murmurs = rng.happens(mood.murmurs * share, &time);
        let voice = if begins { mood.cry } else { mood.murmur.filter(|_| murmurs) };
        if let Some(voice) = voice.filter(|_| clock - chorus.last_voice > TURN) {
            sounds.write(Sound::at(voice, stray.middle));
            chorus.last_voice = clock;
        }
        if let Some(name) = mood.burst.filter(|_| begins && rng.roll() < share) {
            bursts.write(Burst { name, at: above });
        }
        if let Some(name) = mood.aura.filter(|_| rng.happens(mood.rate * share, &time)) {
            bursts.write(Burst { name, at: if stray.state == ThingState::FLEE { stray.at } else { above } });
        }
    }
}
