//! The crowd's benchmark: `cargo run --example crowd 10000` walks that many cats among boxes for 12 s.
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::path::Path;

use glam::{IVec2, Vec2, Vec3Swizzles};
use level::{Level, Source, terrain::grid};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whiskerwatt_sim::{PlayerInput, Sim, Start};

const TICKS: u32 = 12 * level::TICK_RATE;
/// Metres between boxes.
const SPACING: i32 = 8;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count: usize = std::env::args().nth(1).map_or(Ok(1000), |count| count.parse())?;
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    // Four square metres for each cat.
    let half = (count.isqrt() as i32).max(20);

    let mut things = vec![format!("{{ kind = 'block', at = [0, -0.5, 0], size = [{0}, 1, {0}] }}", 2 * half + 8)];
    things.push(format!("{{ kind = 'player', at = [{0}, 0, {0}] }}", half + 3));
    for IVec2 { x, y } in grid(IVec2::splat(-half / SPACING), IVec2::splat(half / SPACING)).map(|cell| cell * SPACING) {
        let [width, depth] = [(); 2].map(|()| dice.random_range(1.0..4.0));
        things.push(format!("{{ kind = 'block', at = [{x}, 1, {y}], size = [{width}, 2, {depth}] }}"));
    }
    let is_clear = |at: &IVec2| (at + 2).rem_euclid(IVec2::splat(SPACING)).max_element() > 4;
    let mut spots: Vec<_> =
        grid(IVec2::splat(-half), IVec2::splat(half)).filter(is_clear).map(|at| at.as_vec2()).collect();
    spots.shuffle(&mut dice);
    let mut unclaimed = spots.clone();
    let mut goal_for = |start: &Vec2| {
        let index = unclaimed.iter().rposition(|goal| (15.0..25.0).contains(&goal.distance(*start)))?;
        Some([*start, unclaimed.remove(index)])
    };
    let walks: Vec<_> = spots.iter().take(count).filter_map(&mut goal_for).collect();
    things.extend(walks.iter().enumerate().map(|(index, [from, to])| {
        format!(
            "{{ kind = 'cat', id = '{index:05}', at = [{}, 0, {}], goal = [{}, 0, {}] }}",
            from.x, from.y, to.x, to.y
        )
    }));
    let source = Source::new("crowd", format!("format = 1\nthings = [{}]", things.join(",\n")));
    let mut sim = Sim::new(Level::from_source(&source, Path::new(""))?, Start::default());

    let began = std::time::Instant::now();
    (0..TICKS).for_each(|_| drop(sim.step(&PlayerInput::default())));
    let tick = began.elapsed() / TICKS;

    let left: f32 = sim.snapshot().things.iter().zip(&walks).map(|(cat, [_, goal])| cat.at.xz().distance(*goal)).sum();
    let whole: f32 = walks.iter().map(|[start, goal]| start.distance(*goal)).sum();
    println!("{} cats: {tick:.3?} a tick, progress {:.3}", walks.len(), 1.0 - left / whole);
    Ok(())
}
