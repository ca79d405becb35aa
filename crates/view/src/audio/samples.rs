//! Lets the mixer play a plain array of samples.

use std::{sync::Arc, time::Duration};

use rodio::{ChannelCount, SampleRate, Source};

use super::output::RATE;

pub(super) struct Samples(Arc<[f32]>);

impl From<Vec<f32>> for Samples {
    fn from(samples: Vec<f32>) -> Self {
        Self(samples.into())
    }
}

impl Samples {
    pub fn once(&self) -> Playhead {
        Playhead { samples: self.0.clone(), next: 0, loops: false }
    }

    pub fn looped(&self) -> Playhead {
        Playhead { loops: true, ..self.once() }
    }
}

pub(super) struct Playhead {
    samples: Arc<[f32]>,
    next: usize,
    loops: bool,
}

impl Iterator for Playhead {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = *self.samples.get(self.next)?;
        self.next = if self.loops { (self.next + 1) % self.samples.len() } else { self.next + 1 };
        Some(sample)
    }
}

impl Source for Playhead {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
