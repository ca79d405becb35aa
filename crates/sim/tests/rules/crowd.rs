//! Cats in each other's way.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use proptest::prelude::*;
use whiskerwatt_sim::{PlayerInput, Sim, Start, ThingState};

use crate::play::*;

const YARD: &str = "{ kind = 'block', at = [0, -0.5, 0], size = [13, 1, 30] }, { kind = 'player', at = [6, 0, 14] }";
/// Nearer than this, two cats overlap.
const TOUCHING: f32 = 0.4;

/// A start and a goal.
type Walk = [Vec2; 2];

fn cats(walks: &[Walk]) -> String {
    let cat =
        |(index, [from, to]): (usize, &Walk)| walker(&format!("c{index:04}"), [from.x, 0.0, from.y], [to.x, 0.0, to.y]);
    walks.iter().enumerate().map(cat).collect::<Vec<_>>().join(",")
}

/// A wall across the yard, `length` thick, with a way through it.
fn passage(width: f32, length: f32, aside: f32) -> String {
    [-1.0, 1.0].map(|side| block([aside + side * (width / 2.0 + 5.0), 1.0, 0.0], [10.0, 2.0, length])).join(",")
}

/// Two groups that change places, each in rows of four that begin `back` from the middle.
fn swap(counts: [usize; 2], back: f32, spacing: f32) -> Vec<Walk> {
    let place = |index: usize, side: f32| {
        Vec2::new(((index % 4) as f32 - 1.5) * spacing, side * (back + (index / 4) as f32 * spacing))
    };
    let group = |count, side: f32| (0..count).map(move |index| [place(index, side), place(index, -side)]);
    group(counts[0], -1.0).chain(group(counts[1], 1.0)).collect()
}

/// The seconds until all are within `near` of their goals, or else what went wrong.
fn seconds_to_arrive(walls: &str, walks: &[Walk], near: f32, limit: f32) -> Result<f32, String> {
    let mut sim = Sim::new(level(&[YARD, &cats(walks), walls]), Start::default());
    loop {
        sim.step(&PlayerInput::default());
        let (now, seconds) = (sim.snapshot(), sim.tick() as f32 / 60.0);
        let places: Vec<_> = now.things[..walks.len()].iter().map(|cat| cat.at.xz()).collect();
        if let Some(at) =
            (0..places.len()).find(|it| places[..*it].iter().any(|other| other.distance(places[*it]) < TOUCHING))
        {
            return Err(format!("cats overlap at {} after {seconds} s", places[at]));
        }
        let late: Vec<_> = places.iter().zip(walks).filter(|(at, [_, goal])| at.distance(*goal) > near).collect();
        if late.is_empty() {
            return Ok(seconds);
        } else if seconds > limit {
            return Err(format!("after {limit} s these are not there: {late:.2?}"));
        }
    }
}

#[test]
fn of_two_cats_that_would_collide_the_lower_stays_put_while_the_higher_moves() {
    let crossing = [[-4.0, 0.0], [4.0, 0.0]];
    let others = [[[0.0, -4.0], [0.0, 4.0]], [[4.0, 0.0], [-4.0, 0.0]], [[4.0, 1.0], [-4.0, 1.0]]];
    for (other, collides) in others.into_iter().zip([true, true, false]) {
        for walks in [[crossing, other], [other, crossing]] {
            let mut play = Play::new(&[YARD, &cats(&walks.map(|walk| walk.map(Vec2::from)))]);
            play.steps("{ seconds = 7 }");
            assert!(play.thing("c0000").precedence < play.thing("c0001").precedence);
            assert_eq!(play.states_of("c0001"), [ThingState::IDLE, ThingState::APPROACH, ThingState::IDLE]);
            let waits = play.history.iter().filter(|moment| moment.things[0].state == ThingState::YIELD);
            let speeds: Vec<_> =
                waits.map(|moment| [0, 1].map(|cat| moment.things[cat].velocity.unwrap().length())).collect();
            assert_eq!((10..90).contains(&speeds.len()), collides, "{}", speeds.len());
            assert!(speeds.iter().all(|[lower, higher]| *lower == 0.0 && *higher > 1.0), "{speeds:?}");
            assert!(play.thing("c0000").at.xz().distance(walks[0][1].into()) < 0.1);
        }
    }
}

#[test]
fn every_cat_stray_and_rat_has_a_precedence_of_its_own() {
    let others = "{ kind = 'rat', at = [5, 0, 0] }, { kind = 'herd', at = [-4, 0.5, 0], size = [3, 1, 3], count = 9 }";
    let things = Play::new(&[YARD, others, &cats(&swap([8, 8], 2.0, 1.0))]).sim.snapshot().things;
    assert_eq!(things.iter().filter_map(|thing| thing.precedence).collect::<BTreeSet<_>>().len(), 26);
}

#[test]
fn two_groups_of_sixteen_swap_rooms_through_one_door() {
    let walks = swap([16, 16], 2.5, 1.0);
    let alternating: Vec<_> = (0..32).map(|index| walks[index / 2 + index % 2 * 16]).collect();
    for walks in [walks, alternating] {
        seconds_to_arrive(&passage(1.4, 0.3, 0.0), &walks, 0.4, 90.0).unwrap();
    }
}

#[test]
fn two_dense_ranks_pass_through_each_other_at_nearly_their_own_pace() {
    let walk =
        |index: i32| [1.0, -1.0].map(|side| Vec2::new((index % 12) as f32 - 5.5, side * (2 + index / 12) as f32));
    let walks: Vec<_> =
        (0..96).map(walk).flat_map(|starts| starts.map(|at| [at, at - Vec2::Y * 14.0 * at.y.signum()])).collect();
    // Alone, a cat takes 8 s.
    seconds_to_arrive("", &walks, 1.0, 16.0).unwrap();
}

#[test]
fn nobody_swaps_through_a_slit() {
    assert!(
        seconds_to_arrive(&passage(0.3, 0.3, 0.0), &swap([1, 1], 2.5, 1.0), 0.4, 20.0)
            .unwrap_err()
            .contains("not there")
    );
}

#[test]
fn cats_with_one_goal_settle_round_it_and_do_not_become_a_ball() {
    let walks: Vec<_> = (0..24).map(|index| [level::heading(index as f32 * 15.0).xz() * 6.0, Vec2::ZERO]).collect();
    seconds_to_arrive("", &walks, 2.0, 20.0).unwrap();
    let mut play = Play::new(&[YARD, &cats(&walks)]);
    play.steps("{ seconds = 25 }").steps("{ seconds = 3 }");
    assert!((0..24).all(|cat| play.states_of(&format!("c{cat:04}")) == [ThingState::IDLE]));
}

#[test]
fn a_cat_that_sits_in_a_doorway_is_moved_along_and_goes_back_to_its_place() {
    let walks = [[Vec2::new(0.0, -3.0), Vec2::new(0.0, 5.0)], [Vec2::new(0.0, 0.3), Vec2::ZERO]];
    assert!(seconds_to_arrive(&passage(0.9, 1.5, 0.0), &walks, 0.3, 15.0).unwrap() > 4.0);
}

#[test]
fn a_cat_goes_round_the_player_on_the_side_that_has_room() {
    for x in [-0.25, -0.1, 0.0, 0.2] {
        let wall = block([-1.1, 1.0, 0.0], [1.0, 2.0, 12.0]);
        let mut play = Play::new(&[
            "{ kind = 'block', at = [0, -0.5, 0], size = [13, 1, 13] }",
            CAT,
            &wall,
            &walker("cat", [x, 0.0, -4.0], [x, 0.0, 4.0]),
        ]);
        play.steps("{ seconds = 6, until = { id = 'cat', near = [0, 0, 4] } }");
        assert!(play.track("cat").iter().all(|at| at.length() > TOUCHING));
        assert_eq!(play.cat().at.xz(), Vec2::ZERO);
    }
}

#[test]
fn cats_on_different_storeys_pass_over_each_other_without_waiting() {
    let bridge = block([0.0, 0.9, 0.0], [2.0, 0.2, 10.0]);
    let (below, above) =
        (walker("below", [0.0, 0.0, -4.0], [0.0, 0.0, 4.0]), walker("above", [0.0, 1.0, 4.0], [0.0, 1.0, -4.0]));
    let mut play = Play::new(&[YARD, &bridge, &below, &above]);
    assert!(!play.steps("{ seconds = 5 }").states_of("below").contains(&ThingState::YIELD));
    assert!(play.thing("above").at.distance(Vec3::new(0.0, 1.0, -4.0)) < 0.1);
}

#[test]
fn cats_that_start_on_one_point_step_apart() {
    let mut play = Play::new(&[YARD, &["{ kind = 'cat', at = [0, 0, 0] }"; 12].join(",")]);
    let things = play.steps("{ seconds = 4 }").sim.snapshot().things;
    assert!((0..12).all(|it| things[..it].iter().all(|other| other.at.distance(things[it].at) > TOUCHING)));
}

#[test]
fn the_number_of_threads_makes_no_difference() {
    let place = |index: i32| Vec2::new((index % 64) as f32 - 32.0, (index / 64) as f32 - 32.0) * 0.6;
    let walks: Vec<_> = (0..4096).map(|index| [place(index), place(index * 5 % 4096)]).collect();
    let things = [
        "{ kind = 'block', at = [0, -0.5, 0], size = [42, 1, 42] }",
        "{ kind = 'player', at = [20, 0, 20] }",
        &cats(&walks),
    ];
    let hash = |threads, ticks| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut sim = Sim::new(level(&things), Start::default());
            (0..ticks).for_each(|_| drop(sim.step(&PlayerInput::default())));
            sim.state_hash()
        })
    };
    assert_eq!(hash(1, 90), hash(4, 90));
    assert_ne!(hash(4, 1), hash(4, 2));
}

proptest! {
    #![proptest_config(seeded(24, 4))]

    #[test]
    fn any_two_groups_swap_through_any_door(
        (width, aside) in (0.8..2.2_f32, -2.0..2.0_f32),
        walks in (1..=16_usize, 1..=16_usize, 1.5..4.0_f32, 0.7..1.3_f32).prop_flat_map(|(a, b, back, spacing)| Just(swap([a, b], back, spacing)).prop_shuffle()),
    ) {
        let outcome = seconds_to_arrive(&passage(width, 0.3, aside), &walks, 0.4, 90.0);
        prop_assert!(outcome.is_ok(), "{outcome:?}");
    }

    #[test]
    fn any_two_groups_swap_through_any_corridor(
        (width, length, aside) in (0.8..1.8_f32, 2.0..7.0_f32, -2.0..2.0_f32),
        walks in (1..=8_usize, 1..=8_usize).prop_flat_map(|(a, b)| Just(swap([a, b], 5.5, 1.0)).prop_shuffle()),
    ) {
        let outcome = seconds_to_arrive(&passage(width, length, aside), &walks, 0.4, 90.0);
        prop_assert!(outcome.is_ok(), "{outcome:?}");
    }

    #[test]
    fn any_ring_of_cats_crosses_head_on_through_its_middle(count in 1..=16_usize, radius in 3.5..6.0_f32, turn in 0.0..90.0_f32) {
        let start = |index: usize| level::heading(turn + index as f32 * 180.0 / count as f32).xz() * radius;
        let walks: Vec<_> = (0..2 * count).map(|index| [start(index), -start(index)]).collect();
        let outcome = seconds_to_arrive("", &walks, 0.4, 40.0);
        prop_assert!(outcome.is_ok(), "{outcome:?}");
    }
}
