//! Every toy of the valley is finished by its script in `examples/toys/`, and few by doing next to nothing.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use level::{Kind, Level, Thing, grafts};
use whiskerwatt_sim::{
    Button, Buttons, PlayerInput, Sim, ThingState,
    script::{Playback, PlaybackStep, Script},
    toys::ToyEvent,
};

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/toys")
}

fn toys(valley: &Level) -> Vec<&Thing> {
    valley.things.iter().filter(|thing| matches!(&thing.kind, Kind::Find(find) if find.toy.is_some())).collect()
}

/// Plays a toy's script with only so many of its presses, and returns the game if that finished the toy.
fn finish(toy: &str, mut presses: usize) -> Result<Sim, String> {
    let script = Script::read(&folder().join(format!("{toy}.toml"))).unwrap();
    let (mut sim, mut playback) = (Sim::for_script(&script).unwrap(), Playback::new(&script));
    assert_eq!(sim.describe(toy).unwrap().state, ThingState::OFF, "{toy} is done before it has begun");
    let (running, mut before, mut is_cut_off, mut times) =
        ([Button::Run].into_iter().collect(), Buttons::default(), false, 0);
    while let Some(cue) = playback.next(&sim).map_err(|error| error.to_string())? {
        let PlaybackStep::Tick(input) = cue else { continue };
        let held = input.held.with(running);
        if held.with(before) != before.with(running) {
            is_cut_off |= presses == 0;
            presses = presses.saturating_sub(1);
        }
        before = held;
        let events = sim.step(&PlayerInput { held: if is_cut_off { running } else { input.held }, ..input });
        let is_done = |event: &ToyEvent| matches!(event, ToyEvent::ToyDone { target } if target.as_str() == toy);
        times += events.iter().filter(|timed| timed.event.get().is_some_and(is_done)).count();
    }
    if times == 1 { Ok(sim) } else { Err(format!("{toy} was done {times} times")) }
}

#[test]
fn every_toy_is_finished_by_its_script_and_stays_finished_in_a_save() {
    let valley = Level::built_in("valley").unwrap();
    assert!(toys(&valley).len() >= 45);
    let faults: Vec<_> = toys(&valley)
        .into_iter()
        .filter_map(|toy| {
            let loaded = finish(&toy.id, usize::MAX).map(|sim| Sim::load(&sim.save().unwrap()).unwrap());
            loaded.map(|sim| assert_eq!(sim.describe(&toy.id).unwrap().state, ThingState::ON, "{}", toy.id)).err()
        })
        .collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn at_most_four_toys_fall_to_walking_alone_and_at_most_five_to_one_press() {
    let valley = Level::built_in("valley").unwrap();
    let (walked, pressed): (Vec<_>, Vec<_>) = toys(&valley)
        .into_iter()
        .map(|toy| toy.id.as_str())
        .filter(|toy| finish(toy, 1).is_ok())
        .partition(|toy| finish(toy, 0).is_ok());
    assert!(walked.contains(&"bluebell_dell"), "the count can find one");
    assert!(walked.len() <= 4 && pressed.len() <= 5, "{walked:?} and {pressed:?}");
}

#[test]
fn ten_toys_need_a_chimera_and_between_them_a_part_of_every_slot() {
    let valley = Level::built_in("valley").unwrap();
    let wanted = valley.things.iter().filter_map(|thing| match &thing.kind {
        Kind::Sensor(sensor) => Some((thing.set, sensor.cat.riding.first()?)),
        _ => None,
    });
    let (sets, parts): (BTreeSet<_>, BTreeSet<_>) = wanted.unzip();
    assert!(sets.len() >= 10);
    let slots: Vec<_> = grafts::parts().iter().filter(|part| parts.contains(&part.id)).map(|part| part.slot).collect();
    assert!(grafts::parts().iter().all(|part| slots.contains(&part.slot)));
}
