//! Measures how the rules' time and memory grow with a town: `cargo run --example town_growth`. It compares
//! `examples/town/city.json` with a copy that has a tenth of its residents and pieces.
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::time::Instant;

use level::Source;
use peak_alloc::PeakAlloc;
use whiskerwatt_sim::{PlayerInput, Save, Sim};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A minute.
const TICKS: u32 = 3600;

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (began, result) = (Instant::now(), work());
    (began.elapsed().as_secs_f64() * 1e3, result)
}

fn figures(json: &str) -> [(&'static str, f64); 7] {
    let save = || Save::from_source(&Source::new("town.json", json)).expect("it is a save");
    let before = HEAP.current_usage();
    let (loading, mut sim) = milliseconds(|| Sim::load(&save()).expect("the valley is built in"));
    let (playing, ()) = milliseconds(|| (0..TICKS).for_each(|_| drop(sim.step(&PlayerInput::default()))));
    let heap = HEAP.current_usage() - before;
    let (saving, saved) = milliseconds(|| sim.save().expect("the cat is awake").to_json());
    [
        ("residents", sim.town().residents.len() as f64),
        ("pieces", sim.town().pieces.len() as f64),
        ("loading, ms", loading),
        ("a tick, ms", playing / f64::from(TICKS)),
        ("heap, MB", heap as f64 / 1e6),
        ("saving, ms", saving),
        ("the save, kB", saved.len() as f64 / 1e3),
    ]
}

fn a_tenth_of(city: &str) -> String {
    let mut save: serde_json::Value = serde_json::from_str(city).expect("it is JSON");
    for list in ["pieces", "residents"] {
        let (all, mut count) = (save["sections"]["town"][list].as_object_mut().expect("it has a town"), 0..);
        all.retain(|_, _| count.next().is_some_and(|index| index % 10 == 0));
    }
    save.to_string()
}

fn main() {
    let city = include_str!("../../../examples/town/city.json");
    // The first load also reads the content, which every later one shares.
    figures(city);
    let [village, city] = [&a_tenth_of(city), city].map(figures);
    for ((what, few), (_, many)) in village.into_iter().zip(city) {
        println!("{few:9.2} {many:9.2}  x{:<5.1} {what}", many / few);
    }
}
