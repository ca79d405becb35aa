//! The fields of the farm, played through.

use level::Level;
use whiskerwatt_sim::{Sim, Start};

use crate::shepherd::Shepherd;

const FIELDS: [&str; 7] = ["paddock", "hedgerows", "gates", "stream", "catnip", "boxes", "stampede"];

#[test]
fn scratch() {
    let only = std::env::var("F").unwrap_or_default();
    let seeds: u64 = std::env::var("SEEDS").map_or(1, |it| it.parse().unwrap());
    for field in FIELDS.into_iter().filter(|it| only.is_empty() || only.contains(it)) {
        let level = std::sync::Arc::new(Level::built_in(field).unwrap());
        for runs in [false, true].into_iter().filter(|runs| !runs || std::env::var("LOG").is_err()) {
            let times: Vec<_> = (0..seeds)
                .map(|seed| {
                    let mut sim = Sim::new(level.clone(), Start { seed, new_game: false });
                    let time = Shepherd::new(&sim, runs).play(&mut sim, 400);
                    format!("{:.0}({})", time.unwrap_or(-1.0), sim.snapshot().round.unwrap().penned)
                })
                .collect();
            println!("{field} {runs} {times:?}");
        }
    }
}
