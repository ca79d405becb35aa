//! Long play with random buttons and choices, saved and loaded at random.

use level::{Kind, Level, SolidShape, Source, TICK_RATE, limits::WORLD_METRES};
use peak_alloc::PeakAlloc;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use whiskerwatt_sim::{Choice, Deed, MOTION, Save, Sim, Snapshot, Start, valley::SavedSpot};

use crate::roaming::random_commands;

/// Resident memory would hide a leak, in the room that the allocator keeps after a larger level.
#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const MINUTE: usize = 60 * TICK_RATE as usize;

/// One of those that the menus would offer now.
fn random_choice(sim: &Sim, now: &Snapshot, dice: &mut ChaCha8Rng) -> Choice {
    if let Some(speech) = &now.speech() {
        let choices = (0..speech.answers.len()).map(Choice::Answer).chain([Choice::Continue, Choice::Leave]);
        return choices.collect::<Vec<_>>().choose(dice).unwrap().clone();
    }
    let (life, things) = (sim.life(), &sim.level().things);
    let dens = things.iter().filter(|it| matches!(it.kind, Kind::Den(_))).map(|den| Deed::Travel(den.id.clone()));
    let deeds = life.bag.iter().flat_map(|(item, _)| life.uses_of(item)).chain(dens).map(Choice::Do);
    let rare = [Choice::BackToCheckpoint, Choice::Retry, Choice::Pose];
    deeds
        .chain(rare)
        .collect::<Vec<_>>()
        .choose(dice)
        .filter(|_| dice.random_bool(0.02))
        .map_or(Choice::Leave, Clone::clone)
}

/// A solid is given its shape when something first comes near it. That has a ceiling, but would pass for a leak.
fn touch_every_solid(sim: &Sim) {
    for solid in sim.level().solids() {
        let near = match solid.shape {
            SolidShape::Hull(hull) => hull.points().map(|corner| hull.origin() + corner).collect(),
            SolidShape::Ground(from, to) => sim.level().terrain.as_ref().unwrap().triangles(from, to, 4).points,
            SolidShape::Box(_) | SolidShape::Mesh(_) => Vec::new(),
        };
        near.into_iter().for_each(|at| _ = sim.clearance(at, 0.1));
    }
}

/// Returns the megabytes in use after each third. The last third has no loads, which would hide a leak.
fn soak(name: &str, minutes: usize) -> Vec<f32> {
    let level = Level::built_in(name).unwrap();
    let beds = level.things.iter().filter(|it| matches!(it.kind, Kind::Checkpoint(_) | Kind::Den(_)) && it.is_named());
    let beds: Vec<_> = beds.map(|bed| bed.id.clone()).collect();
    let floor = level.things.iter().map(|thing| thing.at.y).fold(0.0, f32::min) - MOTION.abyss_depth - 20.0;
    let (mut sim, mut dice) = (Sim::new(level.clone(), Start::default()), ChaCha8Rng::seed_from_u64(1));
    let (third, mut megabytes) = (minutes * MINUTE / 3, Vec::new());
    for (tick, mut command) in (1..=third * 3).zip(random_commands(2)) {
        if tick.is_multiple_of(30) {
            let now = sim.snapshot();
            let lost = now.things.iter().find(|it| !(it.at.length() < WORLD_METRES && it.at.y > floor));
            assert!(lost.is_none(), "{name}, tick {tick}: {lost:?}");
            let has_left = sim.level().built_in.as_deref() != Some(name);
            command.choice =
                Some(if has_left { Choice::Chapter(name.into()) } else { random_choice(&sim, &now, &mut dice) });
        }
        sim.step(&command);
        if tick < third * 2
            && dice.random_ratio(1, (third / 4).min(MINUTE) as u32)
            && let Some(mut save) = sim.save().filter(|save| save.level == name)
        {
            save.identity = save.identity.continued("soak", save.ticks_played);
            let mut read = Save::from_source(&Source::new(name, save.to_json())).unwrap();
            assert_eq!(read, save);
            // Random input solves no puzzle, so half of the loads are at some other checkpoint.
            if let Some(bed) = beds.choose(&mut dice).filter(|_| dice.random()) {
                read.visit_mut().checkpoint = Some(bed.clone());
                read.set::<SavedSpot>(None);
            }
            sim = Sim::load_in(level.clone(), &read);
        }
        if tick.is_multiple_of(third) {
            touch_every_solid(&sim);
            megabytes.push(HEAP.current_usage_as_mb());
        }
    }
    megabytes
}

#[test]
fn a_minute_in_a_work_a_field_and_the_ruin() {
    for name in ["pumphouse", "gates", "ruin"] {
        soak(name, 1);
    }
}

#[test]
#[ignore = "takes some minutes, and must have the process to itself"]
fn an_hour_in_every_level() {
    for name in Level::built_in_names() {
        let megabytes = soak(&name, 60);
        println!("{name}: {megabytes:.1?} MB");
        assert!(megabytes[2] < megabytes[1] + 2.0, "{name}");
    }
}
