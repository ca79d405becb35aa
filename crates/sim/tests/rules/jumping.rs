use whiskerwatt_sim::{GameEvent, Id, PlayerEvent, ThingState};

use crate::play::*;

const BOTH_JUMPS: &str = "{ seconds = 0.35, hold = ['jump'] }, { ticks = 1 }, { ticks = 1, press = ['jump'] }";

#[test]
fn a_held_jump_is_a_metre_and_a_tap_is_a_third_of_that() {
    let mut play = Play::on_floor(&[]);
    assert_near(play.steps("{ seconds = 0.38, hold = ['jump'] }").cat().at.y, 1.0, 0.01);
    play.steps("{ seconds = 2, hold = ['jump'] }");
    assert_eq!(play.states_of("player").last(), Some(&ThingState::IDLE));
    assert_eq!(play.count(|event| matches!(event, PlayerEvent::Jump { .. })), 0, "holding the button jumped again");
    assert_near(play.steps("{ ticks = 1 }, { seconds = 1, press = ['jump'] }").highest(), 0.35, 0.01);
}

#[test]
fn there_is_a_second_jump_and_no_third() {
    let mut play = Play::on_floor(&[]);
    play.steps(&format!("{BOTH_JUMPS}, {{ seconds = 0.35 }}, {{ seconds = 1, press = ['jump'] }}"));
    assert_near(play.highest(), 1.8, 0.02);
    assert_eq!(
        play.states_of("player"),
        [
            ThingState::IDLE,
            ThingState::JUMP,
            ThingState::FALL,
            ThingState::DOUBLE_JUMP,
            ThingState::FALL,
            ThingState::IDLE
        ]
    );
}

#[test]
fn a_jump_just_after_a_ledge_counts_and_a_later_one_is_the_second_jump() {
    for (wait, expected) in [
        (6, GameEvent::from(PlayerEvent::Jump { source: Id::player() })),
        (9, PlayerEvent::DoubleJump { source: Id::player() }.into()),
    ] {
        let mut play = Play::new(&[r#"{ kind = "block", at = [0, -0.5, 0], size = [2, 1, 2] }"#, CAT]);
        play.steps(&format!("{{ move = [0, 1], until = {{ state = 'fall' }} }}, {{ ticks = {wait} }}"));
        assert_eq!(play.steps("{ ticks = 1, press = ['jump'] }").events, [expected]);
    }
}

#[test]
fn a_jump_pressed_just_before_landing_counts_and_an_earlier_one_does_not() {
    let flight = Play::on_floor(&[]).steps(&format!("{BOTH_JUMPS}, {{ until = {{ state = 'idle' }} }}")).sim.tick();
    for (early, jumps) in [(6, 2), (10, 1)] {
        let mut play = Play::on_floor(&[]);
        play.steps(&format!(
            "{BOTH_JUMPS}, {{ ticks = {} }}, {{ seconds = 1, press = ['jump'] }}",
            flight - 23 - early
        ));
        assert_eq!(play.count(|event| matches!(event, PlayerEvent::Jump { .. })), jumps, "{early} ticks early");
    }
}

#[test]
fn a_near_miss_scrambles_on_to_the_ledge_and_a_wide_one_does_not() {
    let leap = "{ seconds = 1, move = [0, 1] }, { seconds = 1.5, move = [0, 1], hold = ['jump'] }";
    let mut play = Play::on_floor(&[&ledge(1.25)]);
    assert_near(play.steps(leap).cat().at.y, 1.25, 0.01);
    assert!(play.events.contains(&PlayerEvent::Scramble { source: Id::player() }.into()));
    assert_near(Play::on_floor(&[&ledge(1.4)]).steps(leap).cat().at.y, 0.0, 0.01);
}

#[test]
fn steering_is_weaker_in_the_air() {
    let after = |first: &str| {
        Play::on_floor(&[]).steps(&format!("{first}, {{ ticks = 4, move = [0, 1] }}")).cat().velocity.unwrap().z
    };
    assert_near(after("{ ticks = 10, hold = ['jump'] }") / after("{ ticks = 10 }"), 0.65, 0.01);
}

#[test]
fn no_ramp_launches_the_cat() {
    for degrees in (5..=60).step_by(5) {
        let mut play = Play::on_floor(&[&ramp(degrees as f32)]);
        for _ in 0..4 {
            play.steps(
                "{ ticks = 12, move = [0, 1], hold = ['run'] }, { ticks = 30, move = [0, 1], hold = ['run', 'jump'] }",
            );
            for [before, after] in
                play.history.array_windows().map(|pair| pair.each_ref().map(|moment| moment.player()))
            {
                let airborne = before.footing.is_none() && after.footing.is_none();
                assert!(after.velocity.unwrap().y < 5.3 && !(airborne && after.at.y - before.at.y > 0.1), "{degrees}");
            }
        }
        assert!(degrees <= 50 || play.highest() < 1.1, "jumps climbed {degrees} degrees");
    }
}

#[test]
fn a_shot_in_the_air_pushes_a_metre_back_once_and_one_on_the_ground_does_not() {
    let mut play = Play::on_floor(&[]);
    assert_eq!(play.steps("{ seconds = 0.5, aim = [0, 9, 9], press = ['laser'] }").cat().at.z, 0.0);
    for flights in 1..=2 {
        let shots = "{ ticks = 9, aim = [0, 9, 9], press = ['laser'], hold = ['jump'] }, ".repeat(2);
        play.steps(&format!("{{ ticks = 9, hold = ['jump'] }}, {shots} {{ seconds = 1 }}"));
        assert_near(play.cat().at.z, -flights as f32, 0.01);
        assert_near(play.highest(), 1.0, 0.02);
        assert!(play.states_of("player").contains(&ThingState::BACKFLIP));
    }
}
