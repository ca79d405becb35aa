use level::heading;
use whiskerwatt_sim::ThingState;

use crate::play::*;

fn speed(play: &mut Play, hold: &str) -> f32 {
    play.steps(&format!("{{ seconds = 0.15, move = [0, 1], hold = [{hold}] }}"));
    let from = play.cat().at.z;
    play.steps(&format!("{{ seconds = 1, move = [0, 1], hold = [{hold}] }}")).cat().at.z - from
}

#[test]
fn each_gait_has_its_speed_within_a_moment() {
    for (hold, expected, state) in
        [("", 1.6, ThingState::WALK), ("'run'", 4.5, ThingState::RUN), ("'crouch', 'run'", 0.8, ThingState::CROUCH)]
    {
        let mut play = Play::on_floor(&[]);
        assert_near(speed(&mut play, hold), expected, 0.01);
        assert_eq!(play.cat().state, state);
        assert_eq!(play.steps("{ seconds = 0.25 }").cat().state, ThingState::IDLE);
    }
}

#[test]
fn a_mouse_is_quicker_on_foot_and_has_no_laser() {
    let mut play = Play::new(&[FLOOR, r#"{ kind = "player", species = "mouse", at = [0, 0, 0] }"#]);
    assert_near(speed(&mut play, ""), 2.0, 0.01);
    assert_eq!(play.steps("{ ticks = 5, press = ['laser'] }").events, []);
}

#[test]
fn only_a_crouching_cat_fits_under_a_low_beam_and_it_stays_crouched_there() {
    let mut play = Play::on_floor(&[r#"{ kind = "block", at = [0, 0.85, 2], size = [8, 1, 2] }"#]);
    assert!(play.steps("{ seconds = 2, move = [0, 1], hold = ['run'] }").cat().at.z < 1.0);
    play.steps("{ seconds = 1.5, move = [0, 1], hold = ['crouch'] }, { seconds = 0.5 }");
    assert!(play.cat().at.z > 1.5);
    assert_eq!(play.cat().state, ThingState::CROUCH);
    assert!(play.steps("{ seconds = 0.5, press = ['jump'] }").highest() < 0.06);
    assert_eq!(play.steps("{ seconds = 3, move = [0, 1] }").cat().state, ThingState::WALK);
}

#[test]
fn a_step_of_twenty_centimetres_is_walked_up_and_down_and_a_higher_one_is_not() {
    for hold in ["", "'run'"] {
        let there = format!("{{ seconds = 1.5, move = [0, 1], hold = [{hold}] }}");
        let mut play = Play::on_floor(&[&ledge(0.2)]);
        assert_near(play.steps(&there).cat().at.y, 0.2, 0.005);
        assert_near(play.steps(&there.replace("[0, 1]", "[0, -1]")).cat().at.y, 0.0, 0.005);
        assert!(!play.states_of("player").contains(&ThingState::FALL));
        assert!(Play::on_floor(&[&ledge(0.26)]).steps(&there).highest() < 0.01);
    }
}

#[test]
fn slopes_up_to_fifty_degrees_are_climbed_and_stood_on_and_steeper_ones_are_not() {
    for degrees in [10.0, 30.0, 45.0, 50.0] {
        let mut play = Play::on_floor(&[&ramp(degrees)]);
        play.steps("{ seconds = 2.5, move = [0, 1] }, { seconds = 0.3 }");
        assert!(play.cat().at.z > 3.8, "{degrees}");
        let stood = play.cat().at;
        assert!(play.steps("{ seconds = 2 }").cat().at.distance(stood) < 0.002, "{degrees}");
        play.steps("{ seconds = 1.2, move = [0, -1], hold = ['run'] }");
        assert!(!play.states_of("player").contains(&ThingState::FALL), "{degrees}");
    }
    for degrees in [53.0, 60.0, 80.0] {
        assert!(
            Play::on_floor(&[&ramp(degrees)]).steps("{ seconds = 3, move = [0, 1], hold = ['run'] }").highest() < 0.1
        );
    }
}

#[test]
fn seams_neither_bounce_nor_slow_the_cat_at_any_heading() {
    let tile = |index: i32| {
        format!(r#"{{ kind = "block", at = [{}, -0.5, {}], size = [1, 1, 1] }}"#, index % 21 - 10, index / 21 - 10)
    };
    let tiles = (0..21 * 21).map(tile).collect::<Vec<_>>().join(",");
    let mesh = r#"{ kind = "terrain", at = [0, 0, 0], size = [30, 0.00001, 30] }"#;
    for (floor, way) in [tiles.as_str(), mesh].into_iter().flat_map(|floor| (0..16).map(move |way| (floor, way))) {
        let stick = heading(way as f32 * 22.5);
        let mut play = Play::new(&[floor, CAT]);
        play.steps(&format!("{{ seconds = 2, move = [{}, {}], hold = ['run'] }}", stick.x, stick.z));
        assert!(play.history.iter().all(|moment| moment.player().at.y.abs() < 0.002), "{way}");
        assert_eq!(play.states_of("player"), [ThingState::IDLE, ThingState::WALK, ThingState::RUN]);
        assert!(play.cat().at.distance(stick * 8.74) < 0.03, "{way}: {}", play.cat().at);
    }
}

#[test]
fn the_cat_swims_in_deep_water_and_wades_in_shallow() {
    let pool = |depth: f32| format!(r#"{{ kind = "water", at = [0, {}, 0], size = [20, {depth}, 20] }}"#, depth / 2.0);
    for (depth, state, pace) in
        [(0.3, ThingState::WALK, 1.6), (0.4, ThingState::SWIM, 1.5), (2.0, ThingState::SWIM, 1.5)]
    {
        let mut play = Play::on_floor(&[&pool(depth)]);
        play.steps("{ seconds = 3 }");
        assert_near(speed(&mut play, ""), pace, 0.01);
        assert_eq!(play.states_of("player"), [state]);
        assert!(play.cat().eyes.y > depth);
    }
}

#[test]
fn a_swimmer_gets_out_on_to_a_bank() {
    let mut play = Play::on_floor(&[&ledge(1.1), r#"{ kind = "water", at = [0, 0.5, -4], size = [20, 1, 10] }"#]);
    assert_eq!(play.steps("{ seconds = 2 }").cat().state, ThingState::SWIM);
    assert_near(play.steps("{ seconds = 2.5, move = [0, 1] }").cat().at.y, 1.1, 0.01);
}

#[test]
fn a_start_inside_a_block_is_moved_into_the_open() {
    let mut play = Play::new(&[FLOOR, r#"{ kind = "player", at = [0, -0.3, 0] }"#]);
    assert_near(play.steps("{ seconds = 0.3 }").cat().at.y, 0.0, 0.005);
    assert_near(speed(&mut play, ""), 1.6, 0.01);
    let mut buried = Play::new(&[r#"{ kind = "block", at = [0, 0, 0], size = [200, 100, 200] }"#, CAT]);
    assert_near(buried.steps("{ seconds = 2 }").cat().at.y, 50.0, 0.005);
}
