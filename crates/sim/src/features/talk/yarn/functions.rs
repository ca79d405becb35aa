//! The functions that a line of Yarn can call, and the facts that they tell.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use yarnspinner::prelude::{YarnLibrary, YarnValue};

use super::markup::as_typed;
use crate::player::Progress;

/// Joining a text to itself again and again would soon fill the memory.
const LONGEST_TEXT: usize = 1_000;

/// What `holds` can ask.
pub(super) const CIRCUMSTANCES: [&str; 13] = [
    "spring", "summer", "autumn", "winter", "clear", "cloud", "mist", "rain", "snow", "night", "bold", "gentle",
    "prickly",
];

/// What a line may ask about the game.
#[derive(Default)]
pub(crate) struct Facts {
    pub progress: Progress,
    pub fields_solved: usize,
    pub gags: u8,
    pub acorns: u32,
    pub circumstances: BTreeSet<String>,
    /// The switches that were on as the last wait ended.
    pub switched_on: BTreeSet<String>,
}

/// Yarn's functions hold on to them, and the talk keeps them up to date.
#[derive(Clone, Default)]
pub(crate) struct SharedFacts(Arc<Mutex<Facts>>);

impl SharedFacts {
    pub fn new(facts: Facts) -> Self {
        Self(Arc::new(Mutex::new(facts)))
    }

    pub fn get(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Yarn's own dice draw from the system, and would spoil replays.
pub(super) fn functions(facts: &SharedFacts, random: ChaCha8Rng) -> YarnLibrary {
    let random = Arc::new(Mutex::new(random));
    let roll = move || random.lock().unwrap_or_else(PoisonError::into_inner).random::<f32>();
    let [a, b, c] = [roll.clone(), roll.clone(), roll.clone()];
    let [has, holds, on, acorns] = [(); 4].map(|()| facts.clone());
    let (fields, gags, coils, hatted) = {
        let Facts { progress, fields_solved, gags, .. } = &*facts.get();
        (*fields_solved as f32, f32::from(*gags), progress.coils() as f32, progress.look.hat.is_some())
    };
    let mut library = YarnLibrary::new();
    library
        .add_function("has", move |item: String| has.get().progress.has(&as_typed(&item)))
        .add_function("holds", move |circumstance: String| holds.get().circumstances.contains(&circumstance))
        .add_function("on", move |switch: String| on.get().switched_on.contains(&as_typed(&switch)))
        .add_function("acorns", move || acorns.get().acorns as f32)
        .add_function("coils", move || coils)
        .add_function("fields", move || fields)
        .add_function("gags", move || gags)
        .add_function("wears_hat", move || hatted)
        .add_function("random", roll)
        .add_function("dice", move |sides: f32| (a() * sides).floor() + 1.0)
        .add_function("random_range", move |least: f32, most: f32| (least + b() * (most - least + 1.0)).floor())
        .add_function("random_range_float", move |least: f32, most: f32| least + c() * (most - least));
    // Yarn's own versions of these panic on a value that they cannot convert.
    library
        .add_function("number", |value: YarnValue| f32::try_from(value).unwrap_or(0.0))
        .add_function("bool", |value: YarnValue| bool::try_from(value).unwrap_or(false))
        .add_function("inc", |value: f32| value.floor() + 1.0)
        .add_function("dec", |value: f32| value.ceil() - 1.0)
        .add_function("round_places", |value: f32, places: f32| {
            let unit = libm::exp10f(places.clamp(0.0, 6.0).trunc());
            (value * unit).round() / unit
        })
        .add_function("String.Add", |a: String, b: String| {
            a.chars().chain(b.chars()).take(LONGEST_TEXT).collect::<String>()
        });
    library
}

/// The functions, for what needs only their names and types.
pub(super) fn signatures() -> YarnLibrary {
    functions(&SharedFacts::default(), ChaCha8Rng::seed_from_u64(0))
}
