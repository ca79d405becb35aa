//! Random input among real meshes: the cat never passes through a surface, and never sticks.

use glam::{Vec2, Vec3};
use level::{Level, LevelName, Volume};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use strum::VariantArray;
use whiskerwatt_sim::{
    Button, Choice, HealthEvent, PLAYER, PlayerInput, ProgressEvent, Sim, Start, ThingEvent, ThingState,
};

use crate::play::*;

const TWO_MINUTES: usize = 120 * 60;

pub fn random_commands(seed: u64) -> impl Iterator<Item = PlayerInput> {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let spells = std::iter::repeat_with(move || {
        let chance = |button| if matches!(button, Button::Run | Button::Jump) { 0.5 } else { 0.2 };
        let command = PlayerInput {
            stick: Vec2::from_angle(dice.random_range(0.0..6.3)) * dice.random_range(0.5..1.5_f32).min(1.0),
            held: Button::VARIANTS.iter().copied().filter(|button| dice.random_bool(chance(*button))).collect(),
            aim: Some(Vec3::from_array(std::array::from_fn(|_| dice.random_range(-30.0..30.0)))),
            ..PlayerInput::default()
        };
        std::iter::repeat_n(command, dice.random_range(3..50))
    });
    spells.flatten()
}

fn roam(level: Level, seeds: u64) {
    let level = std::sync::Arc::new(level);
    for seed in 0..seeds {
        let mut sim = Sim::new(level.clone(), Start { seed, new_game: false });
        let (mut trail, mut states) = (vec![sim.snapshot().player().middle], Vec::new());
        for mut command in random_commands(seed).take(TWO_MINUTES) {
            command.choice = (states.last() == Some(&ThingState::TALK)).then_some(Choice::Leave);
            let events = sim.step(&command);
            let was_put = events.iter().any(|it| {
                matches!(it.event.get(), Some(ThingEvent::Returned { .. }))
                    || matches!(it.event.get(), Some(HealthEvent::Respawned { .. }))
                    || matches!(it.event.get(), Some(ProgressEvent::Entered { .. }))
            });
            let now = sim.snapshot();
            let (from, to) = (trail[trail.len() - 1], now.player().middle);
            states.push(now.player().state);
            let place = || format!("{}, seed {seed}, tick {}, from {from} to {to}", level.file, sim.tick());
            let (way, length) = (to - from).normalize_and_length();
            assert!(
                was_put || length == 0.0 || sim.sweep(from, way, length, 0.005) == length,
                "went through a surface: {}",
                place()
            );
            // An exit may have made the cat a mouse.
            let thinnest = PLAYER.build(sim.level().player().species).crouched_radius - 0.02;
            assert!(sim.clearance(to, 1.0) > thinnest, "is in a surface: {}", place());
            trail.push(to);
        }
        for (index, ten_seconds) in trail.chunks_exact(600).enumerate() {
            let range = Volume::around(ten_seconds.iter().copied()).unwrap();
            let states =
                || states[index * 600..][..599].chunk_by(|a, b| a == b).map(|it| (it[0], it.len())).collect::<Vec<_>>();
            assert!(
                range.size.with_y(0.0).length() > 0.6,
                "{}, seed {seed}: stuck at {} in spell {index}, for these ticks: {:?}",
                level.file,
                range.centre,
                states()
            );
        }
    }
}

#[test]
fn in_the_built_in_levels() {
    for level in Level::built_in_names().iter().map(|name| Level::built_in(name).unwrap()) {
        // The fields are much alike.
        let seeds = if level.medals.is_some() { 1 } else { 3 };
        roam(level, seeds);
    }
}

#[test]
fn in_a_walled_heap_of_tilted_planks() {
    for heap in 0..12 {
        let mut dice = ChaCha8Rng::seed_from_u64(heap);
        let mut roll = |most: f32| dice.random_range(-most..most);
        let planks = (0..22).map(|_| {
            let (x, y, z, facing, tilt) = (roll(4.0), roll(0.6), roll(4.0), roll(180.0), roll(85.0));
            format!(
                r#"{{ kind = "block", at = [{x}, {y}, {z}], size = [1.2, 0.01, 2], facing = {facing}, tilt = {tilt} }}"#
            )
        });
        let room = r#"{ kind = "room", at = [0, 1.5, 0], size = [8, 3, 8] }"#;
        roam(level(&[room, CAT, &planks.collect::<Vec<_>>().join(",")]), 1);
    }
}

#[test]
#[ignore = "needs a folder of other people's levels, named by SAMPLE_LEVELS"]
fn in_other_peoples_meshes() {
    for file in sample_levels().into_iter().map(|folder| folder.join("level.toml")) {
        roam(LevelName::File(file).load().unwrap(), 12);
    }
}
