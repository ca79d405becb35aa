//! Mixes every voice into one stereo stream, through a limiter. A sound device may come and go at the far end.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use art::sound::{Limiter, SAMPLE_RATE};
use rodio::{
    ChannelCount, SampleRate, Source,
    mixer::{self, Mixer, MixerSource},
};

pub(super) const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
pub(super) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).unwrap();
/// Frames that are mixed for each taking of the lock.
const BLOCK: usize = 64;

/// Its clones share one mix.
#[derive(Clone)]
pub struct SoundOutput {
    pub(super) mixer: Mixer,
    mix: Arc<Mutex<(MixerSource, Limiter)>>,
    listeners: Arc<AtomicUsize>,
}

impl Default for SoundOutput {
    fn default() -> Self {
        let (mixer, mix) = mixer::mixer(STEREO, RATE);
        Self { mixer, mix: Arc::new(Mutex::new((mix, Limiter::default()))), listeners: Arc::default() }
    }
}

impl SoundOutput {
    /// The mix from now on, without end.
    pub fn listen(&self) -> impl Source + Send + use<> {
        self.listeners.fetch_add(1, Ordering::Relaxed);
        Listener { output: self.clone(), block: [[0.0; 2]; BLOCK], next: 0 }
    }

    /// A voice that began with nobody listening would wait in the mixer, and all such would sound at once later.
    pub(super) fn is_heard(&self) -> bool {
        self.listeners.load(Ordering::Relaxed) > 0
    }
}

struct Listener {
    output: SoundOutput,
    block: [[f32; 2]; BLOCK],
    next: usize,
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.output.listeners.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Iterator for Listener {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            let (voices, limiter) = &mut *self.output.mix.lock().unwrap_or_else(PoisonError::into_inner);
            self.block.fill_with(|| limiter.limit([(); 2].map(|()| voices.next().unwrap_or(0.0))));
        }
        let sample = self.block.as_flattened()[self.next];
        self.next = (self.next + 1) % (BLOCK * 2);
        Some(sample)
    }
}

impl Source for Listener {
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

#[cfg(test)]
mod tests {
    use super::{super::samples::Samples, *};

    /// The highest sample of these sounds, begun together.
    fn peak_of(names: &[&str], volume: f32) -> (f32, f32) {
        let sounds: Vec<_> = names.iter().map(|name| art::sound::recipes()[*name].render()).collect();
        let sum = |index| sounds.iter().filter_map(|sound| sound.get(index)).sum::<f32>().abs() * volume;
        let output = SoundOutput::default();
        sounds.iter().for_each(|sound| output.mixer.add(Samples::from(sound.clone()).once().amplify(volume)));
        let limited = output.listen().take(4 * SAMPLE_RATE as usize).map(f32::abs).fold(0.0, f32::max);
        ((0..2 * SAMPLE_RATE as usize).map(sum).fold(0.0, f32::max), limited)
    }

    #[test]
    fn the_din_of_the_last_fight_does_not_clip_and_a_quiet_sound_is_left_as_it_is() {
        let din = ["ninja_rumble", "ninja_stomp", "ninja_roar", "pillar_fall", "spell_hit", "block", "zap", "yowl"];
        let (unlimited, limited) = peak_of(&din, 1.0);
        assert!(unlimited > 1.5 && (0.7..=1.0).contains(&limited), "{unlimited} {limited}");
        let (unlimited, limited) = peak_of(&["meow"], 0.5);
        assert!((unlimited - limited).abs() < 1e-3, "{unlimited} {limited}");
    }

    #[test]
    fn it_is_heard_only_while_a_listener_lives() {
        let output = SoundOutput::default();
        let (copy, listener) = (output.clone(), output.listen());
        assert!(copy.is_heard());
        drop(listener);
        assert!(!output.is_heard());
    }
}
