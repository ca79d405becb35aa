//! Mixes every voice into one stereo stream, through a limiter. A sound device may come and go at the far end.

use std::sync::{Arc, Mutex, PoisonError};

use art::sound::{Limiter, SAMPLE_RATE};
use rodio::{
    ChannelCount, SampleRate, Source,
    mixer::{self, Mixer, MixerSource},
};

use super::blocks::Blocks;

pub(super) const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
pub(super) const RATE: SampleRate = SampleRate::new(SAMPLE_RATE).unwrap();
/// Frames that are mixed for each taking of the lock.
const BLOCK: usize = 64;

/// Its clones share one mix.
#[derive(Clone)]
pub struct SoundOutput {
    pub(super) mixer: Mixer,
    mix: Arc<Mutex<(MixerSource, Limiter)>>,
    /// Whoever listens holds a weak reference to it.
    listeners: Arc<()>,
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
        let (mix, listener) = (self.mix.clone(), Arc::downgrade(&self.listeners));
        Blocks::<_, BLOCK>::new(move || {
            let _held = &listener;
            let (voices, limiter) = &mut *mix.lock().unwrap_or_else(PoisonError::into_inner);
            std::array::from_fn(|_| limiter.limit([(); 2].map(|()| voices.next().unwrap_or(0.0))))
        })
    }

    /// A voice that began with nobody listening would wait in the mixer, and all such would sound at once later.
    pub(super) fn is_heard(&self) -> bool {
        Arc::weak_count(&self.listeners) > 0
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
