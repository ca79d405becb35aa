//! The fields of the farm, played through.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{KindName, Level, Medal, kinds::Species};
use whiskerwatt_sim::{Button, Choice, PlayerInput, Sim, Start, ThingState, herding::BestTimes};

use crate::{
    play::*,
    saving::{in_level, reloaded},
    shepherd::Shepherd,
};

const FIELDS: [&str; 7] = ["paddock", "hedgerows", "gates", "stream", "catnip", "boxes", "stampede"];

fn start(level: &Arc<Level>, seed: u64) -> Sim {
    Sim::new(level.clone(), Start { seed, new_game: false })
}

fn fields() -> impl Iterator<Item = Arc<Level>> {
    FIELDS.into_iter().map(|field| Arc::new(Level::built_in(field).unwrap()))
}

pub fn herd(sim: &mut Sim, runs: bool) -> u64 {
    Shepherd::new(sim, runs).play(sim, 600).unwrap_or_else(|| panic!("{} ends at {:?}", sim.level().file, sim.round()));
    sim.round().unwrap().ticks
}

#[test]
fn a_bot_with_only_the_stick_wins_every_field_with_a_medal_but_no_gold() {
    let mut totals = Vec::new();
    for level in fields() {
        let mut sim = start(&level, 0);
        let medal = level.medals.unwrap().earned_by(herd(&mut sim, false));
        assert!(sim.progress().won && medal > Some(Medal::Gold), "{}: {medal:?}", level.file);
        totals.push(sim.round().unwrap().total);
    }
    assert_eq!(totals, [3, 6, 8, 12, 18, 30, 1000]);
}

#[test]
fn a_player_who_stands_still_pens_nobody() {
    for level in fields() {
        let mut sim = start(&level, 0);
        (0..180 * 60).for_each(|_| drop(sim.step(&PlayerInput::default())));
        assert_eq!((sim.round().unwrap().penned, sim.progress().won), (0, false), "{}", level.file);
    }
}

/// The medals' times are set from what this prints.
#[test]
#[ignore = "takes minutes"]
fn the_bots_times() {
    for level in fields() {
        for (runs, pace) in [(true, "running"), (false, "walking")] {
            let mut seconds: Vec<_> = (0..5).map(|seed| herd(&mut start(&level, seed), runs).div_ceil(60)).collect();
            seconds.sort();
            println!("{}, {pace}: {seconds:?}", level.key());
        }
    }
}

#[test]
fn only_a_better_time_replaces_the_best_and_it_is_saved() {
    let mut play = in_level("paddock");
    let best = |play: &Play| reloaded(play).sim.saved::<BestTimes>().of("paddock", Species::Mouse);
    assert_eq!(best(&play), None);
    let [slow, fast, slow_again] = [false, true, false].map(|runs| {
        let round = play.choose(Choice::Retry).sim.round().unwrap();
        assert_eq!((round.penned, round.ticks, round.best), (0, 0, best(&play)));
        (herd(&mut play.sim, runs), best(&play).unwrap())
    });
    assert!(fast.0 < slow.0.min(slow_again.0));
    assert_eq!([slow.1, fast.1, slow_again.1], [slow.0, fast.0, fast.0]);
}

#[test]
fn a_solved_field_is_herded_again_as_the_cat_with_the_dot_and_an_unsolved_one_is_not() {
    let mut play = in_level("paddock");
    assert_eq!(play.steps("{ ticks = 1, choose = 'swap' }").sim.level().player().species, Species::Mouse);
    let as_pip = herd(&mut play.sim, false);
    assert_eq!(play.steps("{ ticks = 1, choose = 'swap' }").sim.level().player().species, Species::Cat);

    // The cat keeps well back, and leads one stray after another.
    let pen = Vec3::Z * 16.0;
    while !play.sim.round().unwrap().is_won() {
        let now = play.sim.snapshot();
        let stray = now.things.iter().find(|it| it.is(KindName::Stray) && it.state != ThingState::PENNED).unwrap();
        let stick = (Vec2::ZERO - now.player().at.xz()).clamp_length_max(1.0);
        let aim = Some(stray.at.move_towards(pen, 2.0));
        play.tick(&PlayerInput { stick, aim, held: [Button::Zoom].into_iter().collect(), ..PlayerInput::default() });
        assert!(play.sim.round().unwrap().ticks < 3600);
    }
    let times = play.sim.saved::<BestTimes>();
    assert_eq!(
        [Species::Mouse, Species::Cat].map(|who| times.of("paddock", who)),
        [Some(as_pip), Some(play.sim.round().unwrap().ticks)]
    );
    assert_eq!(play.steps("{ ticks = 1, choose = 'swap' }").sim.level().player().species, Species::Mouse);
}

#[test]
fn pip_sends_the_cat_through_the_gate_and_tells_of_the_dot_once_a_field_is_solved() {
    let to_pip = "{ go_to = [0.3, 0, 4] }, { go_to = [0.6, 0, 14] }, { go_to = 'pip', seconds = 1.5 }";
    let mut play = in_level("farm");
    let hears_of_the_dot = |play: &mut Play| play.steps(to_pip).talk(0).iter().any(|line| line.text.contains("dot"));
    assert!(!hears_of_the_dot(&mut play));
    play.steps("{ go_to = [0.6, 0, 14] }, { move = [0, 1], until = { near = [0, 0, -4] } }");
    assert_eq!(play.sim.level().key(), "paddock");
    herd(&mut play.sim, true);
    assert!(hears_of_the_dot(play.steps("{ ticks = 1, chapter = 'farm' }")));
}
