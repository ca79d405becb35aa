//! Lets Bevy play a plain array of samples.

use std::{sync::Arc, time::Duration};

use art::sound::SAMPLE_RATE;
use bevy::{
    audio::{ChannelCount, SampleRate, Source},
    prelude::*,
};

#[derive(Asset, TypePath)]
pub(super) struct Samples(Arc<[f32]>);

impl From<Vec<f32>> for Samples {
    fn from(samples: Vec<f32>) -> Self {
        Self(samples.into())
    }
}

impl Decodable for Samples {
    type Decoder = Playhead;

    fn decoder(&self) -> Playhead {
        Playhead { samples: self.0.clone(), next: 0 }
    }
}

pub(super) struct Playhead {
    samples: Arc<[f32]>,
    next: usize,
}

impl Iterator for Playhead {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.next += 1;
        self.samples.get(self.next - 1).copied()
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
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(self.samples.len() as f64 / f64::from(SAMPLE_RATE)))
    }
}
