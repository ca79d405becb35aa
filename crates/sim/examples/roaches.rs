//! Measures roaches: `cargo run --example roaches COUNT [DAYLIGHT [LEVEL]]`.
//!
//! They begin round the player of a level file whose things are `[[things]]` tables, or else spread over an open floor.
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::{
    path::Path,
    time::{Duration, Instant},
};

use level::{Level, Source};
use whiskerwatt_sim::{PlayerInput, Sim, Start};

const FLOOR: &str = "format = 1
[[things]]
kind = 'block'
at = [0, -0.5, 0]
size = [120, 1, 120]
[[things]]
kind = 'player'
at = [0, 0, 0]";
/// The ticks in which they spread out, and those that are then timed.
const SPREADING: u32 = 1800;
const TIMED: u32 = 1800;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let count: u32 = arguments.first().map_or(Ok(1000), |count| count.parse())?;
    let (daylight, file) = (arguments.get(1).map_or("0.1", String::as_str), arguments.get(2).map(Path::new));
    let (text, radius) =
        if let Some(file) = file { (std::fs::read_to_string(file)?, 0.8) } else { (FLOOR.into(), 45.0) };
    let load =
        |text| Level::from_source(&Source::new("level", text), file.and_then(Path::parent).unwrap_or(Path::new("")));
    let start = load(text.clone())?.thing("player").map(|player| player.at.to_array()).unwrap_or_default();
    let swarm = format!("[[things]]\nkind = 'swarm'\nat = {start:?}\ncount = {count}\nradius = {radius}");
    let mut sim = Sim::new(load(format!("daylight = {daylight}\n{text}\n{swarm}"))?, Start::default());

    (0..SPREADING).for_each(|_| _ = sim.step(&PlayerInput::default()));
    let rays_before = sim.rays_cast();
    let time = |_| {
        let began = Instant::now();
        sim.step(&PlayerInput::default());
        began.elapsed()
    };
    let mut ticks: Vec<_> = (0..TIMED).map(time).collect();
    ticks.sort();
    let milliseconds = |time: Duration| (time.as_secs_f64() * 1e6).round() / 1e3;
    let figures = serde_json::json!({
        "tick_ms_mean": milliseconds(ticks.iter().sum::<Duration>() / TIMED),
        "tick_ms_p99": milliseconds(ticks[ticks.len() * 99 / 100]),
        "rays_a_roach_a_tick": ((sim.rays_cast() - rays_before) as f64 / f64::from(count * TIMED) * 100.0).round() / 100.0,
    });
    println!("{figures}");
    Ok(())
}
