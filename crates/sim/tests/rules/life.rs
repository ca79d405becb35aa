use level::{kinds::Lesson, limits};
use strum::VariantArray;
use whiskerwatt_sim::{Button, Choice, PlayerEvent, PlayerInput, Sim, Start, ThingState};

use crate::play::*;

const WEAK_CAT: &str = r#"{ kind = "player", at = [0, 0, 0], health = 5 }"#;

#[test]
fn a_cat_that_faints_wakes_whole_at_its_last_checkpoint_within_four_seconds() {
    for (checkpoint_x, wakes_at) in [(1.0, 4.0), (9.0, 0.0)] {
        let checkpoint = format!(r#"{{ kind = "checkpoint", at = [{checkpoint_x}, 0, 4] }}"#);
        let mut play = Play::new(&[FLOOR, WEAK_CAT, &checkpoint, r#"{ kind = "rat", at = [0, 0, 16], facing = 180 }"#]);
        play.steps("{ go_to = [0, 0, 11] }, { until = { state = 'dead' } }");
        let fell = play.cat().at;
        assert!(play.steps("{ seconds = 1, move = [1, 0], press = ['jump'] }").cat().at.distance(fell) < 0.01);
        play.steps("{ seconds = 3, until = { state = 'idle' } }");
        assert_eq!((play.cat().health, play.cat().at.z), (Some(100.0), wakes_at));
    }
}

#[test]
fn a_fall_out_of_the_world_ends_unhurt_on_the_last_safe_ground() {
    let mut play = Play::new(&[r#"{ kind = "block", at = [0, -0.5, 0], size = [10, 1, 10] }"#, CAT]);
    play.steps("{ move = [0, 1], until = { state = 'fall' } }, { seconds = 0.5, move = [0, 1] }, { seconds = 3 }");
    assert_eq!((play.cat().state, play.cat().health), (ThingState::IDLE, Some(100.0)));
    assert_near(play.cat().at.z, 4.5, 0.1);
    assert_eq!(play.steps("{ ticks = 1, choose = 'checkpoint' }").cat().at.z, 0.0);
}

#[test]
fn food_and_a_sit_in_a_box_heal_and_standing_about_does_not() {
    let health_after = |thing: &str| {
        Play::new(&[FLOOR, WEAK_CAT, thing]).steps("{ seconds = 3, press = ['interact'] }").cat().health.unwrap()
    };
    assert_eq!(health_after(r#"{ kind = "pickup", item = "sardine", at = [0, 0, 0.5] }"#), 55.0);
    assert_near(health_after(r#"{ kind = "box", at = [0, 0, 0.5] }"#), 41.0, 0.5);
    assert_eq!(health_after(r#"{ kind = "box", at = [0, 0, 5] }"#), 5.0);
}

#[test]
fn no_button_in_any_state_leaves_the_cat_unable_to_walk_away() {
    let things = r#"{ kind = "box", at = [0, 0, -1.2] }, { kind = "block", at = [0, 0, 0], size = [1, 0.02, 1], material = "carpet" }"#;
    let hold = |button: Button| PlayerInput { held: button.into(), ..PlayerInput::default() };
    for (steps, state) in [
        ("{ ticks = 5, hold = ['interact'] }", ThingState::KNEAD),
        ("{ ticks = 5, hold = ['interact', 'crouch'] }", ThingState::ROLL),
        ("{ go_to = [0, 0, -1] }, { ticks = 5, press = ['interact'] }", ThingState::SIT),
        ("{ ticks = 5, hold = ['jump'] }, { ticks = 2, press = ['laser'] }", ThingState::BACKFLIP),
    ] {
        for &button in Button::VARIANTS {
            let mut play = Play::on_floor(&[things]);
            assert_eq!(play.steps("{ seconds = 0.3 }").steps(steps).cat().state, state);
            (0..3).for_each(|_| play.tick(&hold(button)));
            assert_eq!(
                play.steps("{ seconds = 1.5, move = [1, 0] }").cat().state,
                ThingState::WALK,
                "{button:?} in {state:?}"
            );
        }
    }
}

fn new_game() -> Play {
    Play::of(Sim::new(level(&[FLOOR, CAT]), Start { seed: 0, new_game: true }))
}

#[test]
fn a_new_game_is_a_nap_a_strike_and_a_name_and_only_then_play() {
    let mut play = new_game();
    play.steps("{ seconds = 20, move = [0, 1] }");
    assert_eq!(play.states_of("player"), [ThingState::NAP, ThingState::STRUCK, ThingState::DAZED]);
    assert_eq!((play.cat().at.z, &play.events[..]), (0.0, &[PlayerEvent::Lightning.into()][..]));
    assert_eq!(play.steps("{ ticks = 2, name = '  ' }").cat().state, ThingState::DAZED);
    assert_eq!(play.steps("{ seconds = 1, name = 'Zoë', move = [0, 1] }").cat().state, ThingState::WALK);
    assert_eq!(new_game().steps(&"{ ticks = 2, press = ['jump'] },".repeat(2)).cat().state, ThingState::DAZED);
}

#[test]
fn a_name_stays_as_it_was_typed_up_to_the_limit() {
    let named = |name: &str| {
        let mut play = new_game();
        play.tick(&PlayerInput { choice: Some(Choice::Name(name.into())), ..PlayerInput::default() });
        play.sim.progress().name.clone()
    };
    for name in ["Zoë", "../x", "{$gold}", "[b]", "ねこ"] {
        assert_eq!(named(name), name);
    }
    assert_eq!(named(&"ä".repeat(200)).chars().count(), limits::NAME_LETTERS);
}

#[test]
fn a_hint_shows_in_its_place_until_its_move_is_used() {
    let mut play = Play::on_floor(&[r#"{ kind = "hint", teach = "jump", at = [0, 0, 3], size = [4, 4, 4] }"#]);
    assert_eq!(play.steps("{ ticks = 1 }").sim.snapshot().part::<level::kinds::Lesson>().copied(), None);
    assert_eq!(
        play.steps("{ go_to = [0, 0, 3], press = ['swat'] }").sim.snapshot().part::<level::kinds::Lesson>().copied(),
        Some(Lesson::Jump)
    );
    assert_eq!(
        play.steps("{ seconds = 1, press = ['jump'] }").sim.snapshot().part::<level::kinds::Lesson>().copied(),
        Some(Lesson::DoubleJump)
    );
}
