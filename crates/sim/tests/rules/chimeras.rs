//! What each part of a chimera does. Every case is set against the same creature with another part in that slot.

use level::{
    grafts::{self, Graft, Sense},
    kinds::Effect,
};
use whiskerwatt_sim::{ThingState, chimeras::Perception};

use crate::play::*;

pub fn graft(parts: &[&str]) -> Graft {
    parts.iter().map(|part| part.to_string()).collect::<Vec<_>>().try_into().unwrap()
}

fn riding(parts: &[&str], things: &[&str]) -> Play {
    let chimera = format!("{{ kind = 'chimera', id = 'mount', at = [0, 0, 0.6], parts = {parts:?} }}");
    let mut play = Play::on_floor(&[things, &[&chimera]].concat());
    assert_eq!(play.steps("{ ticks = 1 }, { ticks = 2, press = ['interact'] }").cat().state, ThingState::RIDE);
    play
}

const LAKE: &str = "{ kind = 'water', at = [0, 1, 0], size = [70, 2, 70] }";
const RUN: &str = "{ seconds = 4, move = [0, 1], hold = ['run'] }";
const FLAPS: &str =
    "{ seconds = 0.45, press = ['jump'] }, { seconds = 0.45, press = ['jump'] }, { seconds = 0.45, press = ['jump'] }";

/// Something to measure on a chimera with a part, of which more is better.
type Trial = fn(&str) -> f32;

fn distance(part: &str, things: &[&str], steps: &str) -> f32 {
    riding(&[part], things).steps(steps).cat().at.z
}

fn is_spared(part: &str, effect: Effect, name: &str) -> f32 {
    let zone = format!("{{ kind = 'zone', at = [0, 1, 4], size = [4, 4, 2], effect = '{name}' }}");
    let mut play = riding(&[part], &[&zone]);
    f32::from(play.steps(RUN).history.iter().all(|moment| moment.player().seconds_of(effect).is_none()))
}

fn is_lent(part: &str, effect: Effect) -> f32 {
    f32::from(riding(&[part], &[]).steps("{ seconds = 30 }").cat().seconds_of(effect).is_some())
}

/// How many of its kind are marked, of one behind a wall and one out of range.
fn marks(part: &str, sense: Sense, thing: &str) -> f32 {
    let [near, far] = [20, 70].map(|z| format!("{{ {thing}, at = [0, 0, {z}] }}"));
    let ground = block([0.0, -0.5, 70.0], [9.0, 1.0, 9.0]);
    let play = riding(&[part], &[&near, &far, &ground, &block([0.0, 2.0, 5.0], [20.0, 4.0, 1.0])]);
    let marks = play.sim.snapshot().part::<Perception>().unwrap().marks.clone();
    assert!(marks.len() <= 1);
    marks.iter().filter(|(its, _)| *its == sense).count() as f32
}

fn climbs(part: &str) -> f32 {
    riding(&[part], &[&block([0.0, 3.0, 13.0], [8.0, 6.0, 20.0])]).steps("{ seconds = 7, move = [0, 1] }").highest()
}

/// A part, another of its slot, the least by which the first does better, and at what.
const TRIALS: [(&str, &str, f32, Trial); 35] = [
    ("owlwolf_body", "turtle_body", 3.0, |part| distance(part, &[], RUN)),
    ("roach_body", "owlwolf_body", 1.0, |part| is_spared(part, Effect::Stinky, "stinky")),
    ("turtle_body", "owlwolf_body", 1.0, |part| is_spared(part, Effect::Burning, "burning")),
    ("owl_head", "wolf_head", 1.0, |part| is_lent(part, Effect::Hushed)),
    ("wolf_head", "owl_head", 1.0, |part| marks(part, Sense::Prey, "kind = 'prey', species = 'vole'")),
    ("roach_head", "owl_head", 1.0, |part| is_spared(part, Effect::Poisoned, "poisoned")),
    ("turtle_head", "owl_head", 1.0, |part| is_lent(part, Effect::Regenerating)),
    ("owl_eyes", "wolf_eyes", 1.0, |part| {
        riding(&[part], &[]).sim.snapshot().part::<Perception>().unwrap().sees_at_night.into()
    }),
    ("wolf_eyes", "owl_eyes", 1.0, |part| marks(part, Sense::Cats, "kind = 'cat'")),
    ("roach_eyes", "owl_eyes", 1.0, |part| marks(part, Sense::Treasure, "kind = 'pickup', item = 'spare_moon'")),
    ("turtle_eyes", "owl_eyes", 1.0, |part| marks(part, Sense::Herbs, "kind = 'pickup', item = 'thyme'")),
    ("owl_arms", "wolf_arms", 1.0, |part| riding(&[part], &[]).steps(FLAPS).highest()),
    ("wolf_arms", "owl_arms", 2.5, |part| distance(part, &[], RUN)),
    ("roach_arms", "owl_arms", 5.5, climbs),
    ("turtle_arms", "owl_arms", 4.0, |part| distance(part, &[LAKE], RUN)),
    ("wolf_legs", "turtle_legs", 0.6, |part| riding(&[part], &[]).steps("{ seconds = 1, press = ['jump'] }").highest()),
    ("roach_legs", "wolf_legs", 5.5, climbs),
    ("turtle_legs", "wolf_legs", 1.0, |part| is_spared(part, Effect::Stunned, "stunned")),
    ("owl_wings", "turtle_shell", 20.0, |part| {
        let mut play = riding(&[part], &[]);
        play.steps("{ seconds = 3, press = ['jump'] }").history.iter().filter(|it| it.player().at.y > 0.9).count()
            as f32
    }),
    ("roach_cases", "turtle_shell", 1.0, |part| riding(&[part], &[]).steps(FLAPS).highest()),
    ("turtle_shell", "owl_wings", 1.0, |part| is_lent(part, Effect::Shielded)),
    ("turtle_shell", "owl_wings", 6.0, |part| distance(part, &[LAKE], RUN)),
    ("wolf_tail", "turtle_tail", 30.0, |part| {
        riding(&[part], &[]).steps("{ seconds = 0.3, move = [0.1, -1] }").cat().facing
    }),
    ("roach_tail", "turtle_tail", 0.5, |part| distance(part, &[], "{ seconds = 0.6, move = [0, 1], hold = ['run'] }")),
    ("turtle_tail", "wolf_tail", 1.2, |part| {
        riding(&[part], &[LAKE]).steps("{ seconds = 8 }").steps("{ seconds = 1, press = ['jump'] }").highest()
    }),
    ("hare_body", "turtle_body", 20.0, |part| {
        riding(&[part], &[]).steps("{ seconds = 0.3, move = [0.1, -1] }").cat().facing
    }),
    ("hare_head", "owl_head", 1.0, |part| marks(part, Sense::Cats, "kind = 'cat'")),
    ("hare_arms", "owl_arms", 1.0, |part| marks(part, Sense::Treasure, "kind = 'pickup', item = 'spare_moon'")),
    ("hare_legs", "wolf_legs", 6.0, |part| distance(part, &[], RUN)),
    ("hare_tail", "wolf_tail", 1.0, |part| riding(&[part], &[]).steps(FLAPS).highest()),
    ("frog_body", "owlwolf_body", 1.0, |part| is_spared(part, Effect::Wet, "wet")),
    ("frog_head", "wolf_head", 8.0, |part| {
        let mut play = riding(&[part, "turtle_shell"], &[]);
        play.steps("{ seconds = 3, press = ['jump'] }").history.iter().filter(|it| it.player().at.y > 0.9).count()
            as f32
    }),
    ("frog_eyes", "owl_eyes", 1.0, |part| marks(part, Sense::Prey, "kind = 'prey', species = 'vole'")),
    ("frog_arms", "owl_arms", 5.0, climbs),
    ("frog_legs", "wolf_legs", 0.8, |part| riding(&[part], &[]).steps("{ seconds = 1, press = ['jump'] }").highest()),
];

#[test]
fn every_part_does_something_that_another_in_its_slot_does_not() {
    for (part, other, margin, trial) in TRIALS {
        let [with, without] = [part, other].map(trial);
        assert!(with >= without + margin, "{part} gives {with}, and {other} {without}");
    }
    for part in grafts::parts() {
        assert!(TRIALS.iter().any(|(id, ..)| *id == part.id) && !part.clue().is_empty(), "{}", part.id);
    }
}

#[test]
fn a_climber_goes_over_the_top_and_a_crouch_lets_go_on_the_way() {
    let cliff = block([0.0, 3.0, 13.0], [8.0, 6.0, 20.0]);
    let mut play = riding(&["roach_legs"], &[&cliff]);
    assert_eq!(play.steps("{ seconds = 4, move = [0, 1] }").thing("mount").state, ThingState::CLIMB);
    assert!(play.steps("{ seconds = 3, move = [0, 1] }").thing("mount").at.y > 5.9 && play.cat().at.z > 3.5);
    let mut play = riding(&["roach_legs"], &[&cliff]);
    assert!(play.steps("{ seconds = 4, move = [0, 1] }, { seconds = 3, hold = ['crouch'] }").thing("mount").at.y < 0.1);
}

#[test]
fn a_stick_that_is_a_little_askew_climbs_straight_up_and_one_that_is_well_over_sidles() {
    let [little, well_over] = ["[0.4, 0.9]", "[0.9, 0.4]"].map(|stick| {
        let mut play = riding(&["roach_legs"], &[&block([0.0, 10.0, 4.0], [30.0, 20.0, 2.0])]);
        play.steps("{ seconds = 3, move = [0, 1] }").steps(&format!("{{ seconds = 3, move = {stick} }}")).cat().at.x
    });
    assert!(little < 0.1 && well_over > 1.5, "{little} {well_over}");
}

#[test]
fn what_a_rider_senses_and_is_lent_ends_after_the_ride() {
    let mut play = riding(&["turtle_shell"], &[]);
    play.steps("{ ticks = 2 }, { seconds = 61, press = ['interact'] }");
    assert!(play.cat().effects.is_empty() && play.sim.snapshot().part::<Perception>().is_none());
}

#[test]
fn a_level_that_names_a_wrong_part_or_two_for_one_slot_is_told_so() {
    let fault =
        |parts: &[&str]| Graft::try_from(parts.iter().map(|it| it.to_string()).collect::<Vec<_>>()).unwrap_err();
    assert!(fault(&["owl_wing"]).contains("did you mean `owl_wings`"));
    assert!(fault(&["owl_wings", "turtle_shell"]).contains("cannot both"));
}
