//! Synthesises the sounds of `content/sounds/`, where `common.toml` describes the fields.

use std::{collections::BTreeMap, f32::consts::TAU};

use fundsp::prelude32::{AudioUnit, bandpass, noise, pass, saw, sine, sink};
use glam::FloatExt;
use level::content::{self, Reloadable};
use serde::Deserialize;

pub const SAMPLE_RATE: u32 = 44_100;
/// No recipe may peak above this, which is -2 dBFS.
pub const LOUDEST: f32 = 0.79;

pub fn recipes() -> &'static BTreeMap<String, Recipe> {
    static RECIPES: Reloadable<BTreeMap<String, Recipe>> = Reloadable::new(|| content::parse_folder("sounds"));
    &RECIPES
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub seconds: f32,
    peak: f32,
    #[serde(default)]
    pub loops: bool,
    /// The share by which the pitch of each playing may differ.
    #[serde(default)]
    pub vary: f32,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    wave: Wave,
    #[serde(default)]
    pitch: Curve,
    volume: Curve,
    #[serde(default)]
    decay: f32,
    #[serde(default)]
    formants: Vec<Formant>,
    #[serde(default)]
    vibrato: [f32; 2],
    #[serde(default)]
    tremolo: [f32; 2],
    #[serde(default)]
    start: f32,
    seconds: Option<f32>,
    #[serde(default)]
    notes: Vec<f32>,
    #[serde(default)]
    every: f32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Wave {
    Sine,
    Saw,
    Noise,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Formant {
    centre: Curve,
    q: f32,
    gain: f32,
}

/// Values at even steps from a layer's start to its end.
#[derive(Deserialize, Default)]
struct Curve(Vec<f32>);

impl Curve {
    fn at(&self, progress: f32) -> f32 {
        let Some(last) = self.0.len().checked_sub(1) else { return 0.0 };
        let place = progress * last as f32;
        self.0[place as usize].lerp(self.0[(place as usize + 1).min(last)], place.fract())
    }
}

fn samples_in(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

impl Recipe {
    /// One channel at [`SAMPLE_RATE`].
    pub fn render(&self) -> Vec<f32> {
        self.rendering().advance(usize::MAX).expect("no sound is that long")
    }

    /// For making the sound a slice at a time.
    pub fn rendering(&self) -> Rendering<'_> {
        let seconds = self.seconds + if self.loops { self.seconds * 0.1 } else { 0.0 };
        let notes = self.layers.iter().flat_map(move |layer| {
            let length = samples_in(layer.seconds.unwrap_or(seconds - layer.start));
            let notes = if layer.notes.is_empty() { &[0.0][..] } else { &layer.notes };
            notes.iter().zip(0..).flat_map(move |(semitones, index)| {
                let start = samples_in(layer.start + layer.every * index as f32);
                (start..samples_in(seconds)).zip(layer.note(length, (semitones / 12.0).exp2()))
            })
        });
        Rendering { recipe: self, sums: vec![0.0; samples_in(seconds)], rest: Box::new(notes) }
    }
}

pub struct Rendering<'a> {
    recipe: &'a Recipe,
    sums: Vec<f32>,
    /// Each sample of each note that has yet to be added, with its place.
    rest: Box<dyn Iterator<Item = (usize, f32)> + Send + 'a>,
}

impl Rendering<'_> {
    /// In samples.
    pub fn length(&self) -> usize {
        self.sums.len()
    }

    /// Adds at most `count` samples of the notes, and gives the sound once there are no more.
    pub fn advance(&mut self, count: usize) -> Option<Vec<f32>> {
        let added = self.rest.by_ref().take(count).map(|(place, sample)| self.sums[place] += sample).count();
        (added < count).then(|| self.finish())
    }

    fn finish(&mut self) -> Vec<f32> {
        let mut samples = std::mem::take(&mut self.sums);
        // A loop's tail fades out over its head, so that the join cannot be heard.
        let tail = samples.split_off(samples_in(self.recipe.seconds));
        for (index, (head, ending)) in samples.iter_mut().zip(&tail).enumerate() {
            *head = ending.lerp(*head, index as f32 / tail.len() as f32);
        }
        let highest = samples.iter().fold(f32::EPSILON, |highest, sample| highest.max(sample.abs()));
        samples.into_iter().map(|sample| sample / highest * self.recipe.peak.min(LOUDEST)).collect()
    }
}

impl Layer {
    fn note(&self, length: usize, transposition: f32) -> impl Iterator<Item = f32> {
        /// Samples over which a note begins and ends, so that it does not click.
        const RAMP: f32 = 90.0;
        let mut source: Box<dyn AudioUnit> = match self.wave {
            Wave::Sine => Box::new(sine()),
            Wave::Saw => Box::new(saw()),
            // Loops that began together with the same noise would comb each other.
            Wave::Noise => Box::new((pass() >> sink()) | noise().seed(length as u64)),
        };
        let mut filters: Vec<Box<dyn AudioUnit>> = self.formants.iter().map(|_| Box::new(bandpass()) as _).collect();
        (0..length).map(move |index| {
            let (seconds, progress) = (index as f32 / SAMPLE_RATE as f32, index as f32 / length as f32);
            let wobble = |[rate, depth]: [f32; 2]| 1.0 + depth * (seconds * rate * TAU).sin();
            let raw = source.filter_mono(self.pitch.at(progress) * transposition * wobble(self.vibrato));
            let shaped = filters.iter_mut().zip(&self.formants).map(|(filter, formant)| {
                let mut out = [0.0];
                filter.tick(&[raw, formant.centre.at(progress) * transposition, formant.q], &mut out);
                out[0] * formant.gain / formant.q
            });
            let ramps = (index.min(length - index) as f32 / RAMP).min(1.0);
            let envelope = self.volume.at(progress) * (-self.decay * seconds).exp() * wobble(self.tremolo) * ramps;
            shaped.reduce(|a, b| a + b).unwrap_or(raw) * envelope
        })
    }
}

/// Turns the whole mix down just before a peak that would clip, and eases it up again afterwards.
pub struct Limiter(Box<dyn fundsp::prelude32::AudioUnit>);

impl Default for Limiter {
    fn default() -> Self {
        /// Seconds that it looks ahead, and that it takes to recover.
        const ATTACK: f32 = 0.005;
        const RELEASE: f32 = 0.25;
        Self(Box::new(fundsp::prelude32::limiter_stereo(ATTACK, RELEASE)))
    }
}

impl Limiter {
    /// Left and right, at [`SAMPLE_RATE`].
    pub fn limit(&mut self, frame: [f32; 2]) -> [f32; 2] {
        let mut out = [0.0; 2];
        self.0.tick(&frame, &mut out);
        out
    }
}
