//! Sounds one note on an instrument of `content/instruments.toml`, which says what each field is.

use std::{
    collections::BTreeMap,
    f32::consts::{PI, TAU},
};

use fundsp::{
    prelude32::{An, bandpass_hz},
    svf::{BandpassMode, FixedSvf},
};
use glam::{FloatExt, Vec4};
use level::content::{self, Reloadable};
use serde::Deserialize;

use super::{
    Note,
    performance::{BLOCK, BLOCK_SECONDS},
};
use crate::sound::SAMPLE_RATE;

/// Hertz above which a partial is left out, well short of folding back.
const HIGHEST: f32 = 14_000.0;
/// -60 dB.
const INAUDIBLE: f32 = 0.001;

pub(super) fn instruments() -> &'static BTreeMap<String, Instrument> {
    static ALL: Reloadable<BTreeMap<String, Instrument>> = Reloadable::new(|| content::parse("instruments.toml"));
    &ALL
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Instrument {
    partials: Vec<[f32; 3]>,
    mellow: Option<f32>,
    noise: Option<Noise>,
    attack: f32,
    release: f32,
    vibrato: [f32; 2],
    scoop: [f32; 2],
    pub strum: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Noise {
    centre: f32,
    q: f32,
    volume: f32,
    decay: f32,
}

/// Four partials, each a point that turns round the origin and sinks towards it.
#[derive(Default)]
struct Quartet {
    /// Radians a sample.
    pace: Vec4,
    /// The share that is left after a sample.
    keep: Vec4,
    place: [Vec4; 2],
    turn: [Vec4; 2],
}

pub(super) struct Voice {
    note: Note,
    instrument: &'static Instrument,
    quartets: Vec<Quartet>,
    breath: Option<An<FixedSvf<f32, BandpassMode<f32>>>>,
    age: f32,
    /// Semitones off its pitch, once it has been tuned.
    bend: Option<f32>,
}

impl Voice {
    pub fn new(note: Note, instrument: &'static Instrument) -> Self {
        let hertz = 440.0 * ((note.pitch - 69) as f32 / 12.0).exp2();
        let softened = |ratio: f32| instrument.mellow.map_or(1.0, |mellow| 1.0 / (hertz * ratio / mellow).hypot(1.0));
        let quartet = |partials: &[[f32; 3]]| {
            let mut quartet = Quartet::default();
            for (lane, &[ratio, volume, decay]) in partials.iter().enumerate().filter(|(_, it)| it[0] * hertz < HIGHEST)
            {
                quartet.pace[lane] = hertz * ratio * TAU / SAMPLE_RATE as f32;
                quartet.keep[lane] = (-decay / SAMPLE_RATE as f32).exp();
                quartet.place[0][lane] = volume * softened(ratio);
            }
            quartet
        };
        let breath = instrument.noise.as_ref().map(|noise| bandpass_hz(noise.centre, noise.q));
        let quartets = instrument.partials.chunks(4).map(quartet).collect();
        Self { note, instrument, quartets, breath, age: 0.0, bend: None }
    }

    pub fn is_over(&self) -> bool {
        self.age > self.note.seconds + self.instrument.release
    }

    fn envelope(&self, age: f32) -> f32 {
        let risen = (age / self.instrument.attack.max(BLOCK_SECONDS)).min(1.0);
        let left = (1.0 - (age - self.note.seconds) / self.instrument.release.max(BLOCK_SECONDS)).clamp(0.0, 1.0);
        (0.5 - 0.5 * (risen * PI).cos()) * left.powi(3) * self.note.volume
    }

    fn tune(&mut self) {
        /// Seconds over which a held note gains its vibrato.
        const WARMS: f32 = 0.5;
        let Instrument { vibrato: [rate, depth], scoop: [semitones, settling], .. } = *self.instrument;
        let wavering = depth * (self.age / WARMS).min(1.0) * (self.age * rate * TAU).sin();
        let bend = wavering + semitones * (-settling * self.age).exp();
        if self.bend.is_none_or(|was| (was - bend).abs() > 0.01) {
            self.bend = Some(bend);
            for quartet in &mut self.quartets {
                let angle = quartet.pace * (bend / 12.0).exp2();
                quartet.turn = [angle.map(f32::cos) * quartet.keep, angle.map(f32::sin) * quartet.keep];
            }
        }
    }

    /// Adds its next block to `out`.
    pub fn sound(&mut self, white: &[f32; BLOCK], out: &mut [f32; BLOCK]) {
        self.tune();
        let mut sums = [Vec4::ZERO; BLOCK];
        for Quartet { place, turn: [cos, sin], .. } in &mut self.quartets {
            let [mut x, mut y] = *place;
            for sum in &mut sums {
                (x, y) = (x * *cos - y * *sin, x * *sin + y * *cos);
                *sum += y;
            }
            // A partial that sank for ever would reach the subnormal numbers, which are slow.
            let is_heard = (x.abs() + y.abs()).cmpgt(Vec4::splat(INAUDIBLE * 0.1));
            *place = [x, y].map(|it| Vec4::select(is_heard, it, Vec4::ZERO));
        }
        let ends = [self.age, self.age + BLOCK_SECONDS];
        if let (Some(noise), Some(filter)) = (&self.instrument.noise, &mut self.breath) {
            let [from, to] = ends.map(|age| noise.volume / noise.q * (-noise.decay * age).exp());
            if from > INAUDIBLE * 0.1 {
                for ((sum, white), progress) in sums.iter_mut().zip(white).zip(ramp()) {
                    *sum += Vec4::X * filter.filter_mono(*white) * from.lerp(to, progress);
                }
            }
        }
        let [from, to] = ends.map(|age| self.envelope(age));
        for ((out, sum), progress) in out.iter_mut().zip(sums).zip(ramp()) {
            *out += sum.element_sum() * from.lerp(to, progress);
        }
        self.age += BLOCK_SECONDS;
    }
}

/// From 0 to 1 over a block.
pub(super) fn ramp() -> impl Iterator<Item = f32> {
    (0..BLOCK as i32).map(|index| index as f32 / BLOCK as f32)
}
