//! Plays the voices of each [`SoundFrame`], and makes each sound when it is first needed. It runs away from the game.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use art::{
    music::{self, Cue, Performance},
    sound::{self, Rendering},
};
use level::content;
use rodio::{Player, Source, SpatialPlayer};

use super::{
    SoundFrame, SoundOutput,
    blocks::Blocks,
    frame::{Voice, VoiceSource},
    samples::Samples,
};

/// The samples that are synthesised at a time, which takes a millisecond or two.
const SLICE: usize = 8_192;

#[derive(Default)]
pub struct SoundMixer {
    output: SoundOutput,
    frame: SoundFrame,
    channels: BTreeMap<u64, Channel>,
    made: BTreeMap<&'static str, Samples>,
    being_made: BTreeMap<&'static str, Rendering<'static>>,
}

/// A voice stops when its channel is dropped.
enum Channel {
    Flat(Player),
    Placed(SpatialPlayer),
    Music(Player, Arc<Mutex<Cue>>),
}

impl SoundMixer {
    pub fn output(&self) -> SoundOutput {
        self.output.clone()
    }

    pub fn follow(&mut self, frame: SoundFrame) {
        if frame.edition != self.frame.edition {
            *self = Self { output: self.output(), ..Self::default() };
        }
        self.frame = frame;
        self.update_channels();
    }

    /// Makes a slice of the shortest sound that a voice is waiting for. False if none is.
    pub fn synthesise(&mut self) -> bool {
        let shortest = self.being_made.iter_mut().min_by_key(|(_, rendering)| rendering.length());
        let Some((&name, rendering)) = shortest else { return false };
        if let Some(samples) = rendering.advance(SLICE) {
            self.being_made.remove(name);
            self.made.insert(name, samples.into());
            self.update_channels();
        }
        true
    }

    fn update_channels(&mut self) {
        let (frame, mut old) = (std::mem::take(&mut self.frame), std::mem::take(&mut self.channels));
        let is_heard = self.output.is_heard();
        for (id, voice) in frame.voices.iter().filter(|_| is_heard) {
            match old.remove(id) {
                Some(channel) => {
                    channel.update(voice, frame.ears);
                    self.channels.insert(*id, channel);
                }
                None => {
                    let begun = self.begin(voice, frame.ears);
                    self.channels.extend(begun.map(|channel| (*id, channel)));
                }
            }
        }
        self.frame = frame;
    }

    /// `None` while its sound is being made.
    fn begin(&mut self, voice: &Voice, [left, right]: [[f32; 3]; 2]) -> Option<Channel> {
        let flat_player = || {
            let player = Player::connect_new(&self.output.mixer);
            player.set_volume(voice.volume);
            player
        };
        match &voice.source {
            VoiceSource::Sound { name, speed, at } => {
                let (name, recipe) = content::look_up(sound::recipes(), "sound", name)?;
                let Some(samples) = self.made.get(name) else {
                    self.being_made.entry(name).or_insert_with(|| recipe.rendering());
                    return None;
                };
                let samples = if recipe.loops { samples.looped() } else { samples.once() }.speed(*speed);
                Some(if let Some(at) = at {
                    let player = SpatialPlayer::connect_new(&self.output.mixer, *at, left, right);
                    player.set_volume(voice.volume);
                    player.append(samples);
                    Channel::Placed(player)
                } else {
                    let player = flat_player();
                    player.append(samples);
                    Channel::Flat(player)
                })
            }
            VoiceSource::Music { piece, cue, fades_in } => {
                let (_, piece) = content::look_up(music::pieces(), "piece", piece)?;
                let (player, shared) = (flat_player(), Arc::new(Mutex::new(*cue)));
                let (mut performance, mut cue, told) =
                    (Performance::new(piece, cue.danger, *fades_in), *cue, shared.clone());
                player.append(Blocks::new(move || {
                    // The device must never wait for the game, and the last cue will do for another block.
                    cue = told.try_lock().map_or(cue, |told| *told);
                    performance.next_block(cue)
                }));
                Some(Channel::Music(player, shared))
            }
        }
    }
}

impl Channel {
    /// A slider, or a turn of the camera, is heard in the sounds that have already begun.
    fn update(&self, voice: &Voice, [left, right]: [[f32; 3]; 2]) {
        match self {
            Self::Flat(player) | Self::Music(player, _) => player.set_volume(voice.volume),
            Self::Placed(player) => {
                player.set_volume(voice.volume);
                player.set_left_ear_position(left);
                player.set_right_ear_position(right);
            }
        }
        if let (Self::Music(_, shared), VoiceSource::Music { cue, .. }) = (self, &voice.source) {
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = *cue;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame_of(sounds: &[&str]) -> SoundFrame {
        let voice = |name: &&str| Voice {
            source: VoiceSource::Sound { name: (*name).into(), speed: 1.0, at: None },
            volume: 1.0,
        };
        SoundFrame { voices: (0..).zip(sounds.iter().map(voice)).collect(), ..SoundFrame::default() }
    }

    /// Whether the second of the next two tenths of a second has any sound.
    fn is_sounding(mix: &mut impl Iterator<Item = f32>) -> bool {
        mix.skip(8_820).take(8_820).any(|sample| sample.abs() > 1e-3)
    }

    #[test]
    fn a_loop_is_made_once_it_is_wanted_and_sounds_for_as_long_as_frames_list_it() {
        let mut mixer = SoundMixer::default();
        let mut mix = mixer.output().listen();
        assert!(!mixer.synthesise());
        mixer.follow(frame_of(&["rain"]));
        assert!(!is_sounding(&mut mix));
        assert!(std::iter::repeat_with(|| mixer.synthesise()).take_while(|more| *more).count() > 10);
        assert!(is_sounding(&mut mix));
        mixer.follow(frame_of(&[]));
        assert!(!is_sounding(&mut mix));
        mixer.follow(frame_of(&["rain"]));
        assert!(!mixer.synthesise() && is_sounding(&mut mix));
    }

    #[test]
    fn a_short_sound_does_not_wait_for_a_long_one_and_is_played_only_once() {
        let mut mixer = SoundMixer::default();
        let mut mix = mixer.output().listen();
        mixer.follow(frame_of(&["meow", "rain"]));
        while mixer.made.is_empty() {
            mixer.synthesise();
        }
        assert!(mixer.made.contains_key("meow") && is_sounding(&mut mix));
        mix.nth(4 * sound::SAMPLE_RATE as usize);
        mixer.follow(frame_of(&["meow"]));
        assert!(!is_sounding(&mut mix));
    }

    #[test]
    fn nothing_is_made_or_begun_while_no_device_listens() {
        let mut mixer = SoundMixer::default();
        mixer.follow(frame_of(&["meow"]));
        assert!(!mixer.synthesise() && mixer.channels.is_empty());
    }
}
