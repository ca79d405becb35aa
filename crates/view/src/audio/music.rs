//! Picks the piece and its layers. The sound device's thread makes the music as it needs it, so no frame waits for it.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use art::{
    music::{self, BLOCK, Conductor, Cue, Danger, MusicRequest, Performance},
    soundscape::SOUNDSCAPE,
};
use bevy::prelude::*;
use game::{ContentReloaded, Game, Posing, RollingCredits};
use rodio::{ChannelCount, Player, SampleRate, Source};

use super::{
    Lifetime, Mix, SoundOutput, danger_in,
    output::{RATE, STEREO},
};
use crate::{Show, environment::is_living};

pub(super) fn plugin(app: &mut App) {
    let is_heard = |output: Res<SoundOutput>| output.is_heard();
    app.add_systems(Update, (conduct.run_if(is_heard), set_volume).chain().after(Show::Draw));
    app.add_systems(Update, stop.run_if(on_message::<ContentReloaded>).before(conduct));
}

/// A piece that is sounding, until it is despawned.
#[derive(Component)]
struct Music(Player);

/// The piece that is on, and not fading away.
#[derive(Component)]
struct Playing {
    name: &'static str,
    cue: Arc<Mutex<Cue>>,
}

fn request(game: &Game, posing: &Posing, credits: &RollingCredits) -> MusicRequest {
    let (level, now, music) = (game.level(), game.now(), &SOUNDSCAPE.music);
    if credits.0 || posing.0 {
        let piece = if credits.0 { &music.credits } else { &music.title };
        return MusicRequest { piece, danger: Danger::Calm, is_roaming: false };
    }
    let is_night = now.sky().is_some_and(|sky| sky.now.is_night());
    let piece = SOUNDSCAPE.piece_for(level, level.land.region_at(now.player().at.xz()), is_night);
    MusicRequest { piece, danger: danger_in(now), is_roaming: is_living(level) }
}

/// Tells the playing piece how much danger there is, or fades it out for another.
fn conduct(
    mut commands: Commands,
    (time, mix): (Res<Time<Real>>, Res<Mix>),
    (game, posing, credits): (Res<Game>, Res<Posing>, Res<RollingCredits>),
    playing: Option<Single<(Entity, &Playing)>>,
    mut conductor: Local<Conductor>,
    output: Res<SoundOutput>,
) {
    let MusicRequest { piece: name, danger, is_roaming } =
        conductor.follow(request(&game, &posing, &credits), time.delta_secs());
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
    let Some((_, piece)) = level::content::look_up(music::pieces(), "piece", name) else { return };
    let performance = Performance::new(piece, cue.danger, playing.is_some());
    let (shared, player) = (Arc::new(Mutex::new(cue)), Player::connect_new(&output.mixer));
    player.set_volume(mix.music);
    player.append(Stream { performance, shared: shared.clone(), cue, block: [[0.0; 2]; BLOCK], next: 0 });
    commands.spawn((Playing { name, cue: shared }, Music(player)));
}

/// The piece then begins again, from its new score.
fn stop(mut commands: Commands, playing: Query<Entity, With<Playing>>) {
    playing.iter().for_each(|piece| commands.entity(piece).despawn());
}

fn set_volume(mix: Res<Mix>, pieces: Query<&Music>) {
    pieces.iter().for_each(|Music(player)| player.set_volume(mix.music));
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
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
