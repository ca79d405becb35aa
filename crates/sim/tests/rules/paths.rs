//! One cat, and the ways that it finds.

use glam::{IVec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use whiskerwatt_sim::ThingState;

use crate::play::*;

const YARD: &str = "{ kind = 'block', at = [0, -0.5, 0], size = [34, 1, 34] }, { kind = 'player', at = [16, 0, 16] }";

/// Plays until the cat has stopped, and returns where it went.
fn walk(things: &str, from: [f32; 3], goal: [f32; 3]) -> Vec<Vec3> {
    let mut play = Play::new(&[YARD, &walker("cat", from, goal), things]);
    play.steps("{ ticks = 1 }, { seconds = 60, until = { id = 'cat', state = 'idle' } }").track("cat")
}

fn length(track: &[Vec3]) -> f32 {
    track.array_windows().map(|[from, to]| from.distance(*to)).sum()
}

#[track_caller]
fn assert_ends_near(track: &[Vec3], point: [f32; 3], tolerance: f32) {
    let end = track[track.len() - 1];
    assert!(end.distance(point.into()) <= tolerance, "{end} is not within {tolerance} of {point:?}");
}

#[test]
fn a_cat_walks_straight_to_its_goal_and_one_without_stays_put() {
    let track = walk("", [-14.0, 0.0, -9.0], [13.0, 0.0, 11.0]);
    assert_ends_near(&track, [13.0, 0.0, 11.0], 0.06);
    assert_near(length(&track), track[0].distance(track[track.len() - 1]), 0.01);

    let mut play = Play::new(&[YARD, "{ kind = 'cat', id = 'cat', at = [1, 0, 2] }"]);
    assert_eq!(play.steps("{ seconds = 3 }").states_of("cat"), [ThingState::IDLE]);
    assert_ends_near(&play.track("cat"), [1.0, 0.0, 2.0], 0.001);
}

#[test]
fn a_cat_takes_the_shorter_way_round_a_wall() {
    for (wall, side) in [(3.0, -1.0), (-3.0, 1.0)] {
        let track = walk(&block([wall, 1.0, 0.0], [12.0, 2.0, 0.3]), [0.0, 0.0, -4.0], [0.0, 0.0, 4.0]);
        assert!(track.iter().any(|at| at.x * side > 3.1) && length(&track) < 11.0, "{}", length(&track));
    }
}

#[test]
fn a_goal_out_of_reach_gives_the_nearest_point_that_is_not() {
    let tower = block([0.0, 1.0, 0.0], [4.0, 2.0, 4.0]);
    assert_ends_near(&walk(&tower, [0.0, 0.0, -8.0], [0.3, 0.0, 1.5]), [0.3, 0.0, 2.3], 0.2);
    assert_ends_near(&walk(&tower, [0.0, 0.0, -8.0], [1.5, 2.0, 0.0]), [2.3, 0.0, 0.0], 0.2);
    assert_ends_near(&walk("", [0.0, 0.0, 0.0], [-40.0, 0.0, 3.0]), [-16.7, 0.0, 3.0], 0.2);
}

#[test]
fn a_cat_goes_upstairs_for_a_goal_that_is_right_above_it_and_not_for_one_below_that() {
    let loft = block([0.0, 1.9, 8.0], [20.0, 0.2, 6.0]);
    let step = |step: f32| block([8.0, 0.1 + step * 0.1, 0.25 + step * 0.5], [2.0, 0.2 + step * 0.2, 0.5]);
    let house = (0..10_u8).map(f32::from).map(step).chain([loft]).collect::<Vec<_>>().join(",");
    assert_ends_near(&walk(&house, [-8.0, 0.0, 8.0], [-8.0, 2.0, 8.0]), [-8.0, 2.0, 8.0], 0.06);
    assert_ends_near(&walk(&house, [-8.0, 2.0, 8.0], [-8.0, 0.0, 8.0]), [-8.0, 0.0, 8.0], 0.06);
    assert!(walk(&house, [-8.0, 0.0, 2.0], [-8.0, 0.0, 8.0]).iter().all(|at| at.y.abs() < 0.01));
}

#[test]
fn a_cat_climbs_a_slope_that_the_player_could_and_no_steeper() {
    for (degrees, climbs) in [(25.0, true), (45.0, true), (58.0, false)] {
        let (sin, cos) = libm::sincosf(f32::to_radians(degrees));
        let track = walk(&ramp(degrees), [0.0, 0.0, -2.0], [0.0, 8.0 * sin, 1.0 + 8.0 * cos]);
        assert_eq!((track[track.len() - 1].y - 8.0 * sin).abs() < 0.3, climbs, "{degrees}");
    }
}

#[test]
fn a_cat_keeps_its_paws_on_hilly_ground_from_tile_to_tile() {
    let mut play = Play::new(&[
        "{ kind = 'terrain', at = [0, 0, 0], size = [60, 6, 60] }",
        "{ kind = 'player', at = [28, 0, 28], on_terrain = true }",
        "{ kind = 'cat', id = 'cat', at = [-25, 0, -20], on_terrain = true, goal = [24, 0, 22] }",
    ]);
    let track = play.steps("{ seconds = 45 }").track("cat");
    let terrain = play.sim.level().terrain.as_ref().unwrap();
    assert!(track.iter().all(|at| (at.y - terrain.height(at.xz())).abs() < 0.03));
    assert!(track[track.len() - 1].with_y(0.0).distance(Vec3::new(24.0, 0.0, 22.0)) < 0.1 && length(&track) < 68.0);
}

#[test]
fn a_cat_waits_at_a_shut_door_goes_on_when_it_opens_and_stops_when_it_shuts() {
    let wall = [-9.0, 9.0].map(|x| block([x, 1.0, 0.0], [16.0, 2.0, 0.3])).join(",");
    let door = "{ kind = 'door', at = [0, 1, 0], size = [2, 2, 0.2], opens_with = ['lever'] }";
    let lever = "{ kind = 'lever', id = 'lever', at = [16, 0, 16.6] }";
    let start = || Play::new(&[YARD, &wall, door, lever, &walker("cat", [4.0, 0.0, -6.0], [4.0, 0.0, 3.0])]);

    let mut play = start();
    assert_ends_near(&play.steps("{ seconds = 6 }").track("cat"), [4.0, 0.0, -0.45], 0.15);
    assert_ends_near(&play.steps("{ seconds = 8, press = ['interact'] }").track("cat"), [4.0, 0.0, 3.0], 0.06);
    assert!(play.track("cat").iter().all(|at| at.y.abs() < 0.001));
    let mut play = start();
    play.steps("{ seconds = 2, press = ['interact'] }, { seconds = 8, press = ['interact'] }");
    assert_ends_near(&play.track("cat"), [4.0, 0.0, -0.45], 0.15);
}

#[test]
fn a_cat_goes_round_deep_water_and_through_shallow() {
    for (depth, goes_round) in [(0.6, true), (0.2, false)] {
        let pool = format!("{{ kind = 'water', at = [0, 0, 0], size = [8, {}, 3] }}", depth * 2.0);
        assert_eq!(length(&walk(&pool, [0.0, 0.0, -4.0], [0.0, 0.0, 4.0])) > 10.0, goes_round);
    }
}

#[test]
fn a_cat_with_no_ground_stays_where_it_was_put() {
    assert_eq!(length(&walk("", [60.0, 3.0, 0.0], [0.0, 0.0, 0.0])), 0.0);
}

#[test]
#[ignore = "needs a folder of other people's levels, named by SAMPLE_LEVELS"]
fn cats_get_about_on_the_stairs_and_ramps_of_a_mesh_that_others_made() {
    let mesh = sample_levels().into_iter().map(|it| it.join("nav_test.glb")).find(|it| it.exists()).unwrap();
    // Squashed, since its steps were made for giants.
    let scenery = format!(
        "{{ kind = 'scenery', at = [0, 0, 0], file = {mesh:?}, scale = [0.6, 0.13, 0.6] }}, {{ kind = 'player', at = [-12, 0, 5] }}"
    );
    let probe = Play::new(&[&scenery]).sim;
    let tops = level::terrain::grid(IVec2::splat(-8), IVec2::new(4, 8))
        .filter_map(|at| probe.ray(Vec3::new(at.x as f32 * 3.2, 50.0, at.y as f32 * 3.2), Vec3::NEG_Y, 99.0));
    let goals: Vec<_> = tops.filter(|top| top.normal.y > 0.8).map(|top| top.point).collect();
    let start = |index: usize| [-11.0 + (index % 12) as f32 * 0.1, -0.2, 3.0 + (index / 12) as f32 * 0.1];
    let cats: Vec<_> = goals
        .iter()
        .enumerate()
        .map(|(index, goal)| walker(&format!("c{index:03}"), start(index), goal.to_array()))
        .collect();
    let mut play = Play::new(&[&scenery, &cats.join(",")]);
    play.steps("{ seconds = 120 }");
    for cat in play.history.iter().step_by(30).flat_map(|moment| &moment.things[..goals.len()]) {
        assert!(
            play.sim.clearance(cat.at, 1.0) < 0.26 && play.sim.clearance(cat.middle, 1.0) > 0.02,
            "{} at {}",
            cat.id,
            cat.at
        );
    }
    let ends = play.sim.snapshot().things;
    let arrived: Vec<_> =
        ends.iter().zip(&goals).filter(|(cat, goal)| cat.at.distance(**goal) < 0.6).map(|(_, goal)| goal.y).collect();
    assert!(ends[..goals.len()].iter().all(|cat| cat.state == ThingState::IDLE));
    assert!(arrived.len() > goals.len() * 3 / 4 && arrived.iter().any(|height| *height > 0.9), "{arrived:?}");
}

proptest! {
    #![proptest_config(seeded(30, 3))]

    #[test]
    fn a_cat_finds_its_way_among_any_boxes_across_tiles_without_touching_one(
        boxes in prop::collection::vec((-11.0..11.0_f32, -11.0..11.0_f32, 0.2..5.0_f32, 0.2..1.5_f32, 0.0..180.0_f32), 1..40),
        across in -15.0..15.0_f32,
    ) {
        let block = |(x, z, length, width, facing): &(f32, f32, f32, f32, f32)| {
            format!("{{ kind = 'block', at = [{x}, 0.5, {z}], size = [{length}, 1, {width}], facing = {facing} }}")
        };
        let boxes = boxes.iter().map(block).collect::<Vec<_>>().join(",");
        let mut play = Play::new(&[YARD, &boxes, &walker("cat", [across, 0.0, -15.0], [-across, 0.0, 15.0])]);
        play.steps(&format!("{{ seconds = 36, until = {{ id = 'cat', near = [{}, 0, 15], within = 0.1 }} }}", -across));
        for at in play.track("cat") {
            prop_assert!(play.sim.clearance(at + Vec3::Y * 0.25, 1.0) > 0.08 && at.y.abs() < 0.01, "{at}");
        }
    }
}
