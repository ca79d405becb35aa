//! The only source of chance.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::id::hash_of;

/// A stream for each use, so that what one feature draws never changes another's luck.
#[derive(Resource)]
pub(crate) struct RandomStreams {
    seed: u64,
    streams: BTreeMap<&'static str, RandomStream>,
}

impl RandomStreams {
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }

    /// The stream of this name, which is usually the feature's.
    pub fn of(&mut self, name: &'static str) -> &mut RandomStream {
        self.streams.entry(name).or_insert_with(|| {
            let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
            generator.set_stream(hash_of(name));
            RandomStream(generator)
        })
    }

    /// The seed, and how far each stream has got.
    pub fn position(&self) -> impl Serialize {
        (self.seed, Vec::from_iter(self.streams.iter().map(|(name, stream)| (*name, stream.0.get_word_pos()))))
    }
}

pub(crate) struct RandomStream(ChaCha8Rng);

impl RandomStream {
    pub fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        self.0.random_range(least..=most)
    }

    pub fn below(&mut self, count: usize) -> usize {
        // Drawn as 32 bits, which every machine has.
        self.0.random_range(0..count as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, among: &'a [T]) -> Option<&'a T> {
        (!among.is_empty()).then(|| &among[self.below(among.len())])
    }

    pub fn weighted<'a, T>(&mut self, among: &'a [(T, f32)]) -> Option<&'a T> {
        by_weight(among, self.between([0.0, 1.0]))
    }

    /// A generator for something that rolls by itself.
    pub fn fork(&mut self) -> ChaCha8Rng {
        ChaCha8Rng::from_rng(&mut self.0)
    }
}

/// The choice that a roll from 0 to 1 lands on.
pub(crate) fn by_weight<T>(among: &[(T, f32)], roll: f32) -> Option<&T> {
    let mut left = roll * among.iter().map(|(_, weight)| weight).sum::<f32>();
    let landed = among.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    landed.or(among.last()).map(|(choice, _)| choice)
}
