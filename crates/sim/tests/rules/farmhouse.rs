//! The farmhouse, played through.

use level::{KindName, Level};
use whiskerwatt_sim::{
    Button, ProgressEvent, Sim, Start, ThingState,
    roaches::{RoachEvent, Scream},
    script::{Expectation, Script, Step},
};

use crate::{
    play::*,
    saving::{in_level, reloaded},
};

fn solution() -> Script {
    example("farmhouse").0
}

fn at_the_flap(seed: u64) -> Play {
    Play::of(Sim::new(Level::built_in("farmhouse").unwrap(), Start { seed, new_game: false }))
}

/// The player as the solution leaves them, with Cocky's old skin.
pub fn won() -> crate::bot::Bot {
    let mut play = at_the_flap(0);
    play.script(&solution());
    crate::bot::Bot::of(play.sim)
}

fn shot(name: &str) -> usize {
    solution().steps.iter().position(|step| step.shot.as_deref() == Some(name)).unwrap()
}

/// The steps of the solution: down to the cellar's bed, across the cellar, and up to the throne.
fn legs() -> [Vec<Step>; 3] {
    let (steps, cellar, court) = (solution().steps, shot("cellar") - 1, shot("court"));
    [0..cellar, cellar..court, court..court + 2].map(|leg| steps[leg].to_vec())
}

impl Play {
    #[track_caller]
    fn follow(&mut self, steps: &[Step]) -> &mut Self {
        self.script(&Script { steps: steps.to_vec(), ..solution() })
    }

    fn gags(&self) -> usize {
        self.count(|event| matches!(event, RoachEvent::Gag { .. }))
    }

    fn has(&self, item: &str) -> bool {
        self.sim.progress().has(item)
    }
}

#[test]
fn a_script_with_no_microphone_saves_the_food_crosses_the_cellar_and_comes_out_in_the_farmyard() {
    assert!(solution().steps.iter().all(|step| step.loudness == 0.0));
    for seed in 0..4 {
        let mut play = at_the_flap(seed);
        assert!(play.sim.snapshot().things.iter().filter(|it| it.is(KindName::Roach)).count() >= 60);
        play.script(&solution());
        assert_eq!(play.count(|event| matches!(event, RoachEvent::Saved { .. })), 8);
        assert_eq!((play.gags(), play.count(|event| matches!(event, ProgressEvent::Won))), (0, 1), "seed {seed}");
        assert!(play.sim.level().key() == "farm" && reloaded(&play).sim.progress().won);
    }
}

#[test]
fn a_script_that_runs_about_in_the_dark_fails_the_cellar() {
    let [down, across, _] = legs();
    let run = |step: &Step| Step {
        go_to: step.go_to.clone(),
        hold: [Button::Run].into_iter().collect(),
        ticks: Some(45),
        ..Step::default()
    };
    let to_and_fro: Vec<_> = across[..8].iter().chain(across[..8].iter().rev()).cycle().take(64).map(run).collect();
    for seed in 0..4 {
        let mut play = at_the_flap(seed);
        play.follow(&down).steps("{ ticks = 2, press = ['flashlight'] }").follow(&to_and_fro);
        let routed = play
            .events
            .iter()
            .position(|event| matches!(event.get(), Some(RoachEvent::Routed { .. })))
            .expect("the cat is sent back");
        play.events.truncate(routed);
        assert!(
            play.gags() == 3
                && play.count(|event| matches!(event, RoachEvent::Scream { cause: Scream::Fright, .. })) >= 3
        );
        assert!(!play.sim.progress().won);
    }
}

#[test]
fn cocky_gives_his_feelers_only_to_a_guest_who_has_not_gagged() {
    let [down, across, to_the_throne] = legs();
    for screams in [false, true] {
        let mut play = at_the_flap(0);
        play.follow(&down).follow(&across).follow(&to_the_throne);
        play.steps(&format!("{{ seconds = 0.2, loudness = {} }}, {{ seconds = 4 }}", u8::from(screams)));
        play.follow(&to_the_throne).talk(0);
        assert_eq!((play.has("roach_moult"), play.has("feelers")), (true, !screams));
    }
}

#[test]
fn no_room_gives_way_without_its_own_trick() {
    let [down, ..] = legs();
    for (trick, door) in [
        ("table_switch", "pantry_door"),
        ("counter_switch", "pantry_door"),
        ("alcove_cord", "parlour_door"),
        ("ham_timer", "parlour_door"),
        ("window_cord", "cellar_door"),
    ] {
        let is_about =
            |check: &Option<Box<Expectation>>, id| check.as_ref().is_some_and(|it| it.id.as_deref() == Some(id));
        let before = down.iter().take_while(|step| !is_about(&step.until, door));
        let steps: Vec<_> = before.filter(|step| !is_about(&step.expect, trick)).cloned().collect();
        assert_eq!(
            at_the_flap(0).follow(&steps).steps("{ seconds = 15 }").thing(door).state,
            ThingState::CLOSED,
            "{trick}"
        );
    }
}

#[test]
fn a_load_keeps_the_food_that_was_saved_and_no_other() {
    let mut play = at_the_flap(0);
    let mut loaded = reloaded(play.follow(&legs()[0][..=shot("pantry")]));
    assert_eq!(
        ["pie", "pantry_door", "jam", "parlour_door"].map(|id| loaded.thing(id).state),
        [ThingState::SAVED, ThingState::OPEN, ThingState::WHOLE, ThingState::CLOSED]
    );
    loaded.steps("{ ticks = 2, press = ['flashlight'] }").follow(&solution().steps[shot("pantry")..]);
    assert!(loaded.sim.progress().won);
}

#[test]
fn the_cat_flap_leads_in_from_the_farmyard_and_out_again() {
    let mut play = in_level("farm");
    play.steps("{ go_to = [0.3, 0, 4] }, { go_to = [5.5, 0, 9.4] }, { go_to = [6.4, 0, 11.6] }");
    assert_eq!(play.sim.level().key(), "farm");
    play.steps("{ move = [0.34, 0.94], until = { near = [0, 0, 2.2] } }");
    assert_eq!(play.sim.level().key(), "farmhouse");
    play.steps("{ move = [0, -1], until = { near = [3.6, 0, 10.4], within = 1 } }, { seconds = 2 }");
    assert_eq!(play.sim.level().key(), "farm");
}
