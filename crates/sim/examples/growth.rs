//! Measures how a tick and the heap grow with a level: `cargo run --example growth [COUNT]`.
//!
//! Each pair of kinds is laid out on a floor with COUNT of each, and again with ten times as many on ten times the area.
//! A ratio near 10 is linear. One near 100 means that every thing of one kind is looking at every thing of the other.
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::{path::Path, time::Instant};

use glam::Vec2;
use level::{Level, Source};
use peak_alloc::PeakAlloc;
use whiskerwatt_sim::{PlayerInput, Sim, Start};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const CAT: &str = "kind = 'cat'";
const ROACH: &str = "kind = 'roach'";
const STRAY: &str = "kind = 'stray'";
const LOOSE: &str = "kind = 'loose', prop = 'sack'";
const MOUNT: &str = "kind = 'mount', species = 'snail'";
const WATER: &str = "kind = 'water', size = [1, 0.2, 1]";
const PAIRS: [(&str, &str); 16] = [
    (WATER, CAT),
    (WATER, "kind = 'prey', species = 'vole'"),
    (WATER, MOUNT),
    ("kind = 'fire', size = [0.5, 0.5, 0.5]", CAT),
    ("kind = 'lamp', range = 1", ROACH),
    ("kind = 'food'", ROACH),
    (CAT, ROACH),
    ("kind = 'button', trigger = 'weight'", LOOSE),
    ("kind = 'button', trigger = 'flame'", CAT),
    (STRAY, "kind = 'loose', prop = 'jar'"),
    ("kind = 'door', size = [0.5, 1, 0.2], bars_arena = true", CAT),
    ("kind = 'pen', size = [0.5, 1, 0.5]", STRAY),
    ("kind = 'catnip', range = 1", STRAY),
    ("kind = 'box'", STRAY),
    ("kind = 'pit', size = [0.5, 0.5, 0.5]", MOUNT),
    ("kind = 'cat', colony = 'reed'", "kind = 'cat', colony = 'crag'"),
];
/// Metres from one thing to the next of its kind.
const SPACING: f32 = 4.0;
const TICKS: u32 = 120;

fn level_of(pair: (&str, &str), count: u32) -> Result<Level, level::FileError> {
    let side = count.isqrt() + 1;
    let spot = |index: u32| (Vec2::new((index % side) as f32, (index / side) as f32) - side as f32 / 2.0) * SPACING;
    let thing = |fields: &str, at: Vec2| format!("{{ {fields}, at = [{}, 0, {}] }},\n", at.x, at.y);
    let things = (0..count).flat_map(|index| [thing(pair.0, spot(index)), thing(pair.1, spot(index) + SPACING / 2.0)]);
    let (things, width) = (things.collect::<String>(), side as f32 * SPACING + 20.0);
    let floor = format!("{{ kind = 'block', at = [0, -0.5, 0], size = [{width}, 1, {width}] }}");
    let daylight = if pair.0.contains("lamp") { 0.1 } else { 1.0 };
    let text = format!(
        "format = 1\ndaylight = {daylight}\nthings = [{floor}, {{ kind = 'player', at = [1, 0, 0] }}, {things}]"
    );
    Level::from_source(&Source::new("growth", text), Path::new(""))
}

/// The milliseconds of a tick, and the bytes that the rules have taken from the heap.
fn costs(level: Level) -> (f64, f64) {
    let before = HEAP.current_usage();
    let mut sim = Sim::new(level, Start::default());
    let began = Instant::now();
    (0..TICKS).for_each(|_| drop(sim.step(&PlayerInput::default())));
    (began.elapsed().as_secs_f64() * 1e3 / f64::from(TICKS), (HEAP.current_usage() - before) as f64)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count: u32 = std::env::args().nth(1).map_or(Ok(500), |count| count.parse())?;
    for pair in PAIRS {
        let (few, small) = costs(level_of(pair, count)?);
        let (many, large) = costs(level_of(pair, 10 * count)?);
        let (time, heap) = (many / few, large / small);
        println!("{few:7.2} ms {many:7.2} ms  time x{time:<5.1} heap x{heap:<5.1} {}  with  {}", pair.0, pair.1);
    }
    Ok(())
}
