//! Lets the mixer play a piece. It is synthesised as it is heard, so nothing is rendered ahead or stored.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use art::music::{BLOCK, Cue, Performance};
use rodio::{ChannelCount, SampleRate, Source};

use super::output::{RATE, STEREO};

pub(super) struct MusicStream {
    performance: Performance,
    shared: Arc<Mutex<Cue>>,
    cue: Cue,
    block: [[f32; 2]; BLOCK],
    next: usize,
}

impl MusicStream {
    pub fn new(performance: Performance, shared: Arc<Mutex<Cue>>) -> Self {
        Self { performance, shared, cue: Cue::default(), block: [[0.0; 2]; BLOCK], next: 0 }
    }
}

impl Iterator for MusicStream {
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

impl Source for MusicStream {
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
