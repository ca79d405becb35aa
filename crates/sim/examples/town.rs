//! Measures what building and saving cost in the full town: `cargo run --example town`. It takes back one piece in
//! every twenty and puts it up again, and gives the navigation mesh half a second to follow each change.
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::time::{Duration, Instant};

use level::Source;
use whiskerwatt_sim::{Order, PlayerInput, Save, Sim};

fn timed(times: &mut Vec<Duration>, work: impl FnOnce()) {
    let began = Instant::now();
    work();
    times.push(began.elapsed());
}

fn figures(mut times: Vec<Duration>) -> serde_json::Value {
    times.sort();
    let milliseconds = |index: usize| (times[index].as_secs_f64() * 1e5).round() / 1e2;
    serde_json::json!({ "ms_median": milliseconds(times.len() / 2), "ms_most": milliseconds(times.len() - 1) })
}

fn main() {
    let city = Source::new("city.json", include_str!("../../../examples/town/city.json"));
    let mut sim = Sim::load(&Save::from_source(&city).expect("it is a save")).expect("the valley is built in");
    let [mut usual, mut changing, mut following, mut copying, mut writing] = [const { Vec::new() }; 5];
    (0..600).for_each(|_| timed(&mut usual, || drop(sim.step(&PlayerInput::default()))));
    for number in sim.town().pieces.keys().copied().step_by(20).collect::<Vec<_>>() {
        for order in [Order::TakeBack(number), Order::Undo] {
            let input = PlayerInput { choice: Some(order.into()), ..PlayerInput::default() };
            timed(&mut changing, || drop(sim.step(&input)));
            (0..30).for_each(|_| timed(&mut following, || drop(sim.step(&PlayerInput::default()))));
        }
        let mut save = None;
        timed(&mut copying, || save = sim.save());
        timed(&mut writing, || drop(save.map(|save| save.to_json())));
    }
    let all = serde_json::json!({
        "a_usual_tick": figures(usual),
        "the_tick_of_a_change": figures(changing),
        "the_ticks_after_it": figures(following),
        "taking_a_save": figures(copying),
        "writing_it_as_json": figures(writing),
    });
    println!("{all}");
}
