use level::kinds::Lesson;
use proptest::prelude::*;
use whiskerwatt_sim::ThingState;

use crate::play::*;

const TOUGH_CAT: &str = r#"{ kind = "player", at = [0, 0, 0], invulnerable = true }"#;
const FAR_CAT: &str = r#"{ kind = "player", at = [35, 0, 35] }"#;

fn rat(id: &str, z: f32, more: &str) -> String {
    format!(r#"{{ kind = "rat", id = "{id}", at = [0, 0, {z}], {more} }}"#)
}

#[test]
fn a_rat_that_sees_the_cat_throws_cheese_and_then_bites() {
    let mut play = Play::new(&[FLOOR, TOUGH_CAT, &rat("rat", 5.0, "facing = 180")]);
    assert_eq!(play.steps("{ seconds = 5 }").hurts("player")[..2], ["cheese", "bite"]);
}

#[test]
fn cheese_can_be_dodged() {
    let mut play = Play::on_floor(&[&rat("rat", 6.0, "facing = 180")]);
    play.steps("{ seconds = 0.8 }, { seconds = 1.2, move = [1, 0] }");
    assert!(play.states_of("rat").contains(&ThingState::THROW) && play.hurts("player").is_empty());
}

#[test]
fn a_rat_does_not_notice_through_walls_or_behind_its_back_unless_the_cat_runs() {
    let notices = |things: &[&str], steps: &str| {
        Play::on_floor(things).steps(steps).states_of("rat").contains(&ThingState::CHASE)
    };
    let wall = r#"{ kind = "block", at = [0, 1, 2], size = [6, 2, 0.2] }"#;
    assert!(notices(&[&rat("rat", 4.0, "facing = 180")], "{ seconds = 1 }"));
    assert!(!notices(&[&rat("rat", 4.0, "facing = 180"), wall], "{ seconds = 1 }"));
    assert!(!notices(&[&rat("rat", 4.0, "")], "{ go_to = [0, 0, 3], hold = ['crouch'] }"));
    assert!(notices(&[&rat("rat", 4.0, "")], "{ go_to = [0, 0, 2], hold = ['run'] }"));
}

#[test]
fn a_calm_rat_overlooks_a_cat_in_its_bed_and_not_one_beside_it() {
    for (x, noticed) in [(0.0, false), (1.0, true)] {
        let bed = format!("{{ kind = 'checkpoint', at = [{x}, 0, 0] }}");
        let mut play = Play::on_floor(&[&bed, &rat("rat", 14.0, "patrol = [[0, 0, 2]]")]);
        assert_eq!(play.steps("{ seconds = 15 }").states_of("rat").contains(&ThingState::CHASE), noticed);
    }
}

#[test]
fn a_rat_leaves_a_cat_that_has_fainted_and_no_sooner() {
    let mut play = Play::on_floor(&[&rat("rat", 5.0, "facing = 180")]);
    assert!(!play.steps("{ until = { state = 'dead' } }").states_of("rat").contains(&ThingState::PATROL));
    assert_eq!(play.steps("{ seconds = 1.5 }").thing("rat").state, ThingState::PATROL);
}

#[test]
fn a_rat_that_loses_the_cat_searches_and_goes_home() {
    let mut play = Play::new(&[FLOOR, TOUGH_CAT, &rat("rat", 5.0, "facing = 180")]);
    play.steps("{ seconds = 4, move = [0, -1], hold = ['run'] }, { seconds = 25 }");
    assert!(play.states_of("rat").ends_with(&[
        ThingState::CHASE,
        ThingState::SEARCH,
        ThingState::PATROL,
        ThingState::WORSHIP
    ]));
    assert_near(play.thing("rat").at.z, 5.0, 0.3);
}

#[test]
fn a_meow_draws_rats_from_near_but_not_from_far() {
    let mut play = Play::on_floor(&[&rat("near", 9.0, ""), &rat("far", -12.0, "facing = 180")]);
    play.steps("{ seconds = 0.5, press = ['meow'] }");
    assert_eq!([play.thing("near").state, play.thing("far").state], [ThingState::SEARCH, ThingState::WORSHIP]);
}

#[test]
fn a_hit_brings_the_victims_group_and_no_other() {
    let rats =
        [rat("it", 12.0, "group = 'a'"), rat("friend", 14.0, "group = 'a'"), rat("stranger", 16.0, "group = 'b'")];
    let mut play = Play::on_floor(&[&rats.join(",")]);
    play.steps("{ seconds = 0.3, aim = 'it', press = ['laser'] }");
    assert_eq!(
        ["it", "friend", "stranger"].map(|id| play.thing(id).state),
        [ThingState::STUNNED, ThingState::CHASE, ThingState::WORSHIP]
    );
}

#[test]
fn a_swat_interrupts_a_bite() {
    for (press, bites) in [("'swat'", 0), ("", 1)] {
        let mut play = Play::on_floor(&[&rat("rat", 1.5, "facing = 180")]);
        play.steps(&format!("{{ until = {{ id = 'rat', state = 'bite' }} }}, {{ seconds = 0.7, press = [{press}] }}"));
        assert_eq!(play.hurts("player").len(), bites);
    }
}

#[test]
fn a_swat_rounds_on_a_rat_behind_the_cat_but_not_on_a_crate_there() {
    for (kind, is_hit) in [("rat", true), ("crate", false)] {
        let mut play = Play::on_floor(&[&format!("{{ kind = '{kind}', id = 'it', at = [0, 0, -0.6] }}")]);
        play.steps("{ seconds = 0.2, press = ['swat'] }");
        assert_eq!((play.hurts("it") == ["swat"], play.cat().facing.abs() > 90.0), (is_hit, is_hit), "{kind}");
    }
}

#[test]
fn a_cat_is_taught_to_stop_a_bite_once_a_rat_is_upon_it_and_until_it_has() {
    let mut play = Play::new(&[FLOOR, TOUGH_CAT, &rat("rat", 6.0, "facing = 180")]);
    let is_biting = "{ until = { id = 'rat', state = 'bite' } }";
    let hints = ["{ seconds = 0.5 }", is_biting, "{ seconds = 0.2, press = ['swat'] }", is_biting]
        .map(|steps| play.steps(steps).sim.snapshot().part::<Lesson>().copied());
    assert_eq!(hints, [None, Some(Lesson::Interrupt), None, None]);
}

#[test]
fn a_rat_goes_through_a_door_only_while_it_is_open() {
    let rooms = r#"{ kind = "room", at = [0, 1, -2.2], size = [4, 2, 4] }, { kind = "room", at = [0, 1, 2.2], size = [4, 2, 4] },
        { kind = "opening", at = [1, 0.75, 0], size = [1.2, 1.5, 1] }, { kind = "lever", id = "lever", at = [20, 0, 0.6] },
        { kind = "door", at = [1, 0.75, 0], size = [1.2, 1.5, 0.2], opens_with = ["lever"] }"#;
    let furthest =
        |play: &Play| play.history.iter().map(|moment| moment.get("rat").unwrap().at.z).fold(f32::MIN, f32::max);
    // Where the rat starts decides how the walls fall on the mesh's grid.
    for start in 10..36 {
        let rat = rat("rat", start as f32 / -10.0, "patrol = [[-1, 0, 3]]");
        let mut play = Play::new(&[FLOOR, r#"{ kind = "player", at = [20, 0, 0] }"#, rooms, &rat]);
        assert!(furthest(play.steps("{ seconds = 15 }")) < -0.2, "{start}");
        assert!(furthest(play.steps("{ seconds = 25, press = ['interact'] }")) > 2.7, "{start}");
    }
}

#[test]
fn a_rat_keeps_off_a_lift() {
    let lift = r#"{ kind = "platform", at = [0, 0.1, 0], size = [2, 0.2, 2], to = [0, 3, 0], seconds = 2 }"#;
    let mut play = Play::new(&[FLOOR, TOUGH_CAT, lift, &rat("rat", 2.0, "facing = 180")]);
    play.steps("{ seconds = 20 }");
    assert!(play.highest() > 3.0 && play.history.iter().all(|moment| moment.get("rat").unwrap().at.y < 0.05));
}

proptest! {
    #![proptest_config(seeded(40, 2))]

    #[test]
    fn a_rat_finds_its_way_among_any_boxes_without_touching_one(
        boxes in prop::collection::vec((-4.0..4.0_f32, -4.0..4.0_f32, 0.2..3.0_f32, 0.2..1.0_f32, 0.0..180.0_f32), 1..14),
    ) {
        let block = |(x, z, length, width, facing): &(f32, f32, f32, f32, f32)| {
            format!(r#"{{ kind = "block", at = [{x}, 0.5, {z}], size = [{length}, 1, {width}], facing = {facing} }}"#)
        };
        let boxes = boxes.iter().map(block).collect::<Vec<_>>().join(",");
        let mut play = Play::new(&[FLOOR, FAR_CAT, &boxes, &rat("rat", -7.0, "patrol = [[0, 0, 7]]")]);
        play.steps("{ seconds = 26, until = { id = 'rat', near = [0, 0, 7] } }");
        for rat in play.history.iter().map(|moment| moment.get("rat").unwrap()) {
            prop_assert!(play.sim.clearance(rat.middle, 1.0) > 0.05 && rat.at.y.abs() < 0.01, "{}", rat.at);
        }
    }
}
