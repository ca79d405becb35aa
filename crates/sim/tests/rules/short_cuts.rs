//! The puzzles of the works have no way round.

use glam::vec3;
use level::{Level, noise};
use whiskerwatt_sim::{Sim, ThingState};

use crate::play::*;

#[test]
fn waiting_does_not_dry_a_cat_while_the_great_engine_runs() {
    let (mut script, _) = example("pumphouse");
    let is_start =
        |step: &whiskerwatt_sim::script::Step| step.expect.iter().any(|it| it.id.as_deref() == Some("engine_first"));
    script.steps.truncate(script.steps.iter().position(is_start).unwrap() + 1);
    let mut play = Play::of(Sim::for_script(&script).unwrap());
    let is_wet = |play: &Play| play.cat().seconds_of(level::kinds::Effect::Wet).is_some();
    assert!(is_wet(play.script(&script).steps("{ go_to = [-0.1, 0, 189], hold = ['run'] }, { seconds = 12 }")));
    assert!(!is_wet(play.steps("{ go_to = [-3.9, 0, 185.2], hold = ['run'] }, { seconds = 1 }")));
}

#[test]
fn the_grottos_buttons_are_all_lit_from_the_tallest_toadstool_and_from_nowhere_on_its_floor() {
    let mine = Level::built_in("mine").unwrap();
    let opens = |at| {
        let mut play = starting_at(&mine, at);
        let looks = ["left", "middle", "right"].map(|side| {
            format!(
                "{{ go_to = '{side}_sulker', ticks = 8 }}, {{ aim = '{side}_sulker', seconds = 0.8, hold = ['jump'] }},"
            )
        });
        play.steps(&format!("{{ ticks = 2, press = ['flashlight'] }}, {}", looks.concat())).thing("grotto_door").state
            != ThingState::CLOSED
    };
    assert!(opens(vec3(7.4, 3.9, 53.6)));
    for x in [-1.0, 1.0, 13.0, 15.0] {
        for z in [61.5, 63.5, 65.0, 66.5, 68.0] {
            assert!(!opens(vec3(x, 0.1, z)), "from {x}, {z}");
        }
    }
}

#[test]
fn a_birdhouse_of_the_mast_is_shuttered_until_its_updraft_is_ridden() {
    let (script, _) = example("mast");
    let mut play = Play::of(Sim::for_script(&script).unwrap());
    let at_first = Sim::for_script(&script).unwrap();
    play.script(&script);
    for (shutter, fan, target) in
        [("second_shutter", "second_fan", "third_fan"), ("third_shutter", "third_fan", "portal_target")]
    {
        let first =
            |id, state| play.history.iter().position(|now| now.get(id).is_some_and(|it| it.state == state)).unwrap();
        let [blowing, opened, shot] =
            [first(fan, ThingState::ON), first(shutter, ThingState::OPEN), first(target, ThingState::ON)];
        assert!(blowing + 60 < opened && opened < shot);
        let button = play.history[0].get(target).unwrap().middle;
        let ahead = button + level::heading(at_first.level().thing(shutter).unwrap().facing) * 6.0;
        assert!(!at_first.is_in_sight(ahead, button.move_towards(ahead, 0.5)), "{target} is in the open");
    }
}

#[test]
fn no_squeezing_gets_the_mills_yarn_past_its_crate() {
    let mill = Level::built_in("mill").unwrap();
    let tries = (0..200).map(|attempt| {
        let roll = |which| noise::hash(glam::IVec3::new(attempt, which, 0));
        let (x, z) = (3.3 + 1.9 * roll(0), [10.2, 11.7, 13.0][(roll(1) * 3.0) as usize]);
        let hold = ["crouch", "run", "jump", "dodge"][(roll(2) * 4.0) as usize];
        format!("{{ go_to = [{x}, 0, {z}], seconds = 0.7, hold = ['{hold}'] }}, {{ ticks = 2, hold = ['{hold}'], press = ['interact'] }},")
    });
    let mut play = starting_at(&mill, vec3(4.0, 0.0, 9.5));
    assert!(!play.steps(&tries.collect::<String>()).sim.progress().has("yarn"));
    let zap = "{ seconds = 0.4, aim = 'cubby_crate', press = ['laser'] },".repeat(2);
    play.steps(&format!("{{ go_to = [3, 0, 9] }}, {zap} {{ go_to = [4.03, 0, 10.5] }}, {{ go_to = [4.03, 0, 10.9] }}, {{ ticks = 2, press = ['interact'] }}"));
    assert!(play.sim.progress().has("yarn"));
}
