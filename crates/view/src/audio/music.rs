//! Picks the piece and its layers. The sound device's thread makes the music as it needs it, so no frame waits for it.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use art::{
    music::{self, BLOCK, Conductor, Cue, Danger, Performance, Piece, Wish},
    sound::SAMPLE_RATE,
    soundscape::SOUNDSCAPE,
};
use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source, Volume},
    prelude::*,
};

use super::{Lifetime, Mix, danger_in};
use crate::{Game, Posing, RollingCredits, Show, outlook::is_living};

pub(super) fn plugin(app: &mut App) {
    app.add_audio_source::<Music>();
    app.add_systems(Update, (conduct, set_volume).chain().after(Show::Draw));
}

#[derive(Asset, TypePath)]
struct Music {
    piece: &'static Piece,
    follows: bool,
    cue: Arc<Mutex<Cue>>,
}

/// The piece that is on, and not fading away.
#[derive(Component)]
struct Playing {
    name: &'static str,
    cue: Arc<Mutex<Cue>>,
}

fn wish(game: &Game, posing: &Posing, credits: &RollingCredits) -> Wish {
    let (level, now, music) = (game.level(), game.now(), &SOUNDSCAPE.music);
    if credits.0 || posing.0 {
        let piece = if credits.0 { &music.credits } else { &music.title };
        return Wish { piece, danger: Danger::Calm, is_roaming: false };
    }
    let is_night = now.sky.is_some_and(|sky| sky.now.is_night());
    let piece = SOUNDSCAPE.piece_for(level, level.land.region_at(now.player().at.xz()), is_night);
    Wish { piece, danger: danger_in(now), is_roaming: is_living(level) }
}

fn conduct(
    mut commands: Commands,
    (time, mix): (Res<Time<Real>>, Res<Mix>),
    (game, posing, credits): (Res<Game>, Res<Posing>, Res<RollingCredits>),
    playing: Option<Single<(Entity, &Playing)>>,
    mut conductor: Local<Conductor>,
    mut assets: ResMut<Assets<Music>>,
) {
    let Wish { piece: name, danger, is_roaming } = conductor.follow(wish(&game, &posing, &credits), time.delta_secs());
    let cue = Cue { danger, rest: if is_roaming { SOUNDSCAPE.music.rest } else { 0.0 }, is_leaving: false };
    if let Some((entity, playing)) = playing.as_deref() {
        let mut shared = playing.cue.lock().expect("a cue is only ever copied");
        if playing.name == name {
            *shared = cue;
            return;
        }
        shared.is_leaving = true;
        commands.entity(*entity).remove::<Playing>().insert(Lifetime::of(Performance::FADE));
    }
    let cue = Arc::new(Mutex::new(cue));
    let music = assets.add(Music { piece: &music::pieces()[name], follows: playing.is_some(), cue: cue.clone() });
    let settings = PlaybackSettings::ONCE.with_volume(Volume::Linear(mix.music));
    commands.spawn((Playing { name, cue }, AudioPlayer(music), settings));
}

fn set_volume(mix: Res<Mix>, master: Res<GlobalVolume>, mut sinks: Query<&mut AudioSink, With<AudioPlayer<Music>>>) {
    sinks.iter_mut().for_each(|mut sink| sink.set_volume(Volume::Linear(mix.music) * master.volume));
}

impl Decodable for Music {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        let cue = *self.cue.lock().expect("a cue is only ever copied");
        let performance = Performance::new(self.piece, cue.danger, self.follows);
        Stream { performance, shared: self.cue.clone(), cue, block: [[0.0; 2]; BLOCK], next: 0 }
    }
}

struct Stream {
    performance: Performance,
    shared: Arc<Mutex<Cue>>,
    cue: Cue,
    block: [[f32; 2]; BLOCK],
    next: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            // The device must never wait for the game, and the last cue will do for another block.
            self.cue = self.shared.try_lock().map_or(self.cue, |cue| *cue);
            self.block = self.performance.next_block(self.cue);
        }
        let sample = self.block.as_flattened()[self.next];
        self.next = (self.next + 1) % (BLOCK * 2);
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
