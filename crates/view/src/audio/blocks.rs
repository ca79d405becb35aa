//! An endless stereo source that is made a block at a time, as it is heard.

use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

use super::output::{RATE, STEREO};

pub(super) struct Blocks<F, const FRAMES: usize> {
    make: F,
    block: [[f32; 2]; FRAMES],
    next: usize,
}

impl<F: FnMut() -> [[f32; 2]; FRAMES], const FRAMES: usize> Blocks<F, FRAMES> {
    pub fn new(make: F) -> Self {
        Self { make, block: [[0.0; 2]; FRAMES], next: 0 }
    }
}

impl<F: FnMut() -> [[f32; 2]; FRAMES], const FRAMES: usize> Iterator for Blocks<F, FRAMES> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            self.block = (self.make)();
        }
        let sample = self.block.as_flattened()[self.next];
        self.next = (self.next + 1) % (FRAMES * 2);
        Some(sample)
    }
}

impl<F: FnMut() -> [[f32; 2]; FRAMES], const FRAMES: usize> Source for Blocks<F, FRAMES> {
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
