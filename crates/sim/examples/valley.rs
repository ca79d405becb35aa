//! Measures the valley: `cargo run --example valley`. The cat runs to each camp, each skirmish and home, for a day.
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::time::{Duration, Instant};

use glam::Vec3Swizzles;
use level::{Kind, Level, calendar::TICKS_A_DAY};
use whiskerwatt_sim::{Button, PlayerInput, Sim, Start};

fn main() {
    let began = Instant::now();
    let mut sim = Sim::new(Level::built_in("valley").expect("the valley is built in"), Start::default());
    let load = began.elapsed();

    let level = sim.level().clone();
    let stops =
        level.things.iter().filter(|thing| matches!(thing.kind, Kind::Camp(_) | Kind::Den(_))).map(|thing| thing.at);
    let (mut stops, mut way, mut ticks) = (stops.cycle().peekable(), Vec::new(), Vec::new());
    for tick in 0..TICKS_A_DAY {
        let (at, life) = (sim.snapshot().player().at, sim.life());
        stops.next_if(|stop| stop.distance(at) < 4.0);
        let skirmish =
            life.colonies.skirmish.as_ref().and_then(|it| level.thing(&it.territory)).map(|ground| ground.at);
        if tick % 60 == 0 {
            way = sim.way(at, skirmish.or(stops.peek().copied()).unwrap_or(at));
        }
        let corner = way.iter().position(|corner| corner.distance(at.xz()) > 0.4).unwrap_or(way.len());
        way.drain(..corner);
        let stick = way.first().map(|corner| (corner - at.xz()).normalize()).unwrap_or_default();
        let began = Instant::now();
        sim.step(&PlayerInput { stick, held: Button::Run.into(), ..PlayerInput::default() });
        ticks.push(began.elapsed());
    }
    ticks.sort();
    let milliseconds = |time: Duration| (time.as_secs_f64() * 1e6).round() / 1e3;
    let figures = serde_json::json!({
        "load_ms": milliseconds(load),
        "tick_ms_mean": milliseconds(ticks.iter().sum::<Duration>() / ticks.len() as u32),
        "tick_ms_p99": milliseconds(ticks[ticks.len() * 99 / 100]),
        "tick_ms_most": milliseconds(ticks[ticks.len() - 1]),
        "places_found": sim.life().found.len(),
    });
    println!("{figures}");
}
