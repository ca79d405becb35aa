//! How a stray behaves.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{heading, kinds::Effect};
use proptest::prelude::*;
use whiskerwatt_sim::{Button, GameEvent, PlayerInput, ProgressEvent, ThingState, herding::HerdingEvent};

use crate::play::*;

const FIELD: &str = "{ kind = 'block', at = [0, -0.5, 0], size = [40, 1, 40] }";

fn mouse(x: f32, z: f32) -> String {
    format!("{{ kind = 'player', species = 'mouse', at = [{x}, 0, {z}] }}")
}

/// It hardly wanders, so that it is where a test expects it.
fn stray(id: &str, x: f32, z: f32) -> String {
    format!("{{ kind = 'stray', id = '{id}', at = [{x}, 0, {z}], home_radius = 0.05 }}")
}

/// A mouse at the origin, a stray 5 m ahead of it, and these things.
fn ahead(things: &str) -> Play {
    Play::new(&[FIELD, &mouse(0.0, 0.0), &stray("it", 0.0, 5.0), things])
}

impl Play {
    fn velocities(&self, id: &str, state: ThingState) -> Vec<Vec3> {
        let moments = self.history.iter().map(|moment| moment.get(id).unwrap());
        moments.filter(|thing| thing.state == state).map(|thing| thing.velocity.unwrap()).collect()
    }

    fn counts(&self) -> Vec<(usize, usize)> {
        let count = |event: &GameEvent| {
            if let Some(HerdingEvent::Penned { count, total, .. }) = event.get() {
                Some((*count, *total))
            } else {
                None
            }
        };
        self.events.iter().filter_map(count).collect()
    }
}

#[test]
fn a_stray_wanders_all_over_its_home_at_many_speeds_and_never_out_of_it() {
    for (field, radius) in [("", 3.0), (", home_radius = 1.5", 1.5)] {
        let mut play =
            Play::new(&[FIELD, &mouse(15.0, 15.0), &format!("{{ kind = 'stray', id = 'it', at = [0, 0, 0]{field} }}")]);
        assert_eq!(play.steps("{ seconds = 120 }").states_of("it"), [ThingState::WANDER]);
        let furthest = play.track("it").iter().map(|at| at.length()).fold(0.0, f32::max);
        assert!(furthest <= radius && furthest > radius * 0.7, "{furthest}");
        let velocities = play.velocities("it", ThingState::WANDER);
        assert!(
            (0..8).all(|way| velocities.iter().any(|it| it.normalize_or_zero().dot(heading(way as f32 * 45.0)) > 0.9))
        );
        assert!(
            [0.0, 0.4, 0.7, 1.0].iter().all(|speed| velocities
                .iter()
                .filter(|it| (it.length() - speed).abs() < 0.12)
                .count()
                > 30)
        );
    }
}

#[test]
fn a_stray_within_four_metres_runs_exactly_away_and_one_beyond_does_not() {
    for way in (0..16).map(|way| heading(way as f32 * 22.5 + 3.0)) {
        let mut play = Play::new(&[
            FIELD,
            &mouse(0.0, 0.0),
            &stray("it", way.x * 2.0, way.z * 2.0),
            &stray("far", -way.x * 4.2, -way.z * 4.2),
        ]);
        let run = play.steps("{ seconds = 1.5 }").velocities("it", ThingState::FLEE);
        assert!(run.len() > 40 && run.iter().all(|velocity| velocity.distance(way * 3.0) < 0.01), "{run:?}");
        assert_eq!((play.states_of("far"), play.thing("it").state), (vec![ThingState::WANDER], ThingState::WARY));
    }
}

#[test]
fn its_line_follows_the_mouse_from_tick_to_tick() {
    let mut play = ahead("");
    play.steps("{ seconds = 1, move = [0, 1], hold = ['run'] }, { seconds = 1.5, move = [0.7, 0.7], hold = ['run'] }");
    let flights = play.history.array_windows().filter(|[_, now]| now.get("it").unwrap().state == ThingState::FLEE);
    let misses: Vec<_> = flights
        .map(|[before, now]| {
            (before.get("it").unwrap().at - now.player().at).angle_between(now.get("it").unwrap().velocity.unwrap())
        })
        .collect();
    assert!(misses.len() > 60 && misses.iter().all(|miss| *miss < 0.01), "{misses:?}");
}

#[test]
fn a_wall_bends_the_line_and_does_not_slow_it() {
    let mut play =
        Play::new(&[FIELD, &mouse(-0.5, 0.0), &stray("it", 0.0, 1.0), &block([0.0, 1.0, 2.0], [20.0, 2.0, 0.4])]);
    let run = play.steps("{ seconds = 1 }").velocities("it", ThingState::FLEE);
    assert!(run.iter().all(|velocity| velocity.length() > 2.9));
    assert!(run[0].z > 2.5 && run[run.len() - 1].distance(Vec3::X * 3.0) < 0.2, "{run:?}");
}

#[test]
fn left_alone_for_two_seconds_it_strolls_home_round_what_is_in_the_way() {
    let gate = "{ kind = 'door', at = [0, 0.5, 7.5], size = [4, 1, 0.2], opens_with = ['treadle'] }";
    let mut play = ahead(&format!(
        "{gate}, {{ kind = 'button', id = 'treadle', at = [0, 0, 0], trigger = 'tread', seconds = 3 }}"
    ));
    play.steps("{ go_to = [0, 0, 6] }, { go_to = [-12, 0, 0], hold = ['run'] }, { seconds = 12 }");
    assert!(play.track("it").iter().any(|at| at.x.abs() > 2.1));
    assert!(play.states_of("it").ends_with(&[
        ThingState::FLEE,
        ThingState::WARY,
        ThingState::RETURN,
        ThingState::WANDER
    ]));
    let waited = play
        .history
        .iter()
        .rev()
        .map(|moment| moment.get("it").unwrap().state)
        .skip_while(|state| *state != ThingState::WARY);
    assert_eq!(waited.take_while(|state| *state == ThingState::WARY).count(), 120);
    let stroll = play.velocities("it", ThingState::RETURN);
    assert_near(stroll.iter().map(|velocity| velocity.length()).sum::<f32>() / stroll.len() as f32, 1.0, 0.06);
    assert!(play.thing("it").at.distance(Vec3::Z * 5.0) < 0.1 && stroll.len() > 300);
}

#[test]
fn a_penned_stray_counts_once_and_stays_when_the_mouse_walks_in() {
    let mut play = ahead(&format!(
        "{{ kind = 'pen', at = [0, 0.5, 9], size = [3, 1, 3], facing = 30 }}, {}",
        stray("other", 12.0, 0.0)
    ));
    assert!(play.steps("{ go_to = [0, 0, 2] }").counts().is_empty());
    assert_eq!(play.steps("{ go_to = [0, 0, 5] }").counts(), [(1, 2)]);
    play.steps(&"{ go_to = 'it', seconds = 3, hold = ['run'] }, { seconds = 1 },".repeat(10));
    assert!(play.counts().is_empty() && play.states_of("it") == [ThingState::PENNED] && !play.sim.progress().won);
    let pen = play.sim.level().things.iter().find(|thing| thing.kind.name().as_str() == "pen").unwrap().volume();
    assert!(play.track("it").iter().all(|at| pen.distance_to(at.with_y(0.5)) < 0.001));
}

#[test]
fn the_last_stray_wins_once_and_stops_the_clock_that_the_player_started() {
    let mut play = ahead("{ kind = 'pen', at = [0, 0.5, 9], size = [3, 1, 3] }");
    assert_eq!(play.steps("{ seconds = 5 }, { go_to = [0, 0, 0.5] }").sim.round().unwrap().ticks, 0);
    play.steps("{ move = [0, 1], until = { won = true } }");
    let ticks =
        play.history.iter().skip_while(|moment| moment.get("it").unwrap().state != ThingState::FLEE).count() as u64;
    assert_eq!((play.counts(), play.count(|event| matches!(event, ProgressEvent::Won))), (vec![(1, 1)], 1));
    assert_eq!(play.steps("{ seconds = 3, move = [1, 0] }").count(|event| matches!(event, ProgressEvent::Won)), 0);
    assert_eq!(play.sim.round().unwrap().ticks, ticks);
    assert!(ahead("").sim.round().is_none());
}

#[test]
fn a_pen_on_another_storey_holds_nobody() {
    for (height, penned) in [(0.0, true), (3.0, false)] {
        let mut play = ahead(&format!("{{ kind = 'pen', at = [0, {height}, 5], size = [3, 0.2, 3] }}"));
        assert_eq!(play.steps("{ ticks = 2 }").sim.progress().won, penned);
    }
}

#[test]
fn a_fleeing_stray_must_sit_in_an_empty_box_until_the_mouse_comes_right_up() {
    let mut play = Play::new(&[
        FIELD,
        &mouse(0.0, 0.0),
        &stray("it", 0.0, 5.0),
        &stray("next", 0.6, 5.2),
        "{ kind = 'box', at = [0.3, 0, 8] }",
    ]);
    play.steps("{ go_to = [0.3, 0, 6] }, { seconds = 8 }");
    let sitters: Vec<_> = ["it", "next"].into_iter().filter(|id| play.thing(id).state == ThingState::SIT).collect();
    assert!(sitters.len() == 1 && play.thing(sitters[0]).at.distance(Vec3::new(0.3, 0.0, 8.0)) < 0.3);
    assert_eq!(play.steps("{ go_to = [0.3, 0, 7.2] }").thing(sitters[0]).state, ThingState::FLEE);
}

#[test]
fn catnip_draws_a_stray_from_near_and_not_from_far_and_sends_it_off_with_the_zoomies() {
    let mut play = ahead(&format!("{{ kind = 'catnip', at = [0, 0, 9] }}, {}", stray("far", 6.0, 9.0)));
    play.steps("{ seconds = 4 }, { go_to = [0, 0, 6] }");
    assert_eq!((play.thing("it").state, play.states_of("far")), (ThingState::ROLL, vec![ThingState::WANDER]));
    let run = play.steps("{ go_to = [0, 0, 7.5] }").velocities("it", ThingState::FLEE);
    assert!(
        play.thing("it").seconds_of(Effect::Zoomies).is_some()
            && run.iter().all(|velocity| velocity.length() > 4.5)
            && !run.is_empty()
    );
}

#[test]
fn panic_runs_through_a_stampede_and_not_through_other_strays_and_ends_where_they_stop() {
    for stampedes in [true, false] {
        let herd = format!(
            "{{ kind = 'herd', id = 'h', at = [0, 0.5, -8], size = [3, 1, 12], count = 40, home_radius = 0.3, stampedes = {stampedes} }}"
        );
        let mut play = Play::new(&[FIELD, &mouse(0.0, -17.0), &herd]);
        let front = play.thing("h.40").at;
        assert_eq!(play.steps("{ seconds = 40 }").states_of("h.40").contains(&ThingState::FLEE), stampedes);
        assert_eq!(play.thing("h.40").at.distance(front) > 2.0, stampedes);
        assert!(!stampedes || play.sim.snapshot().things[..40].iter().all(|stray| stray.state != ThingState::FLEE));
    }
}

#[test]
fn a_stray_chases_the_cats_dot_if_it_can_see_it_and_a_mouse_has_none() {
    let dot = "{ seconds = 3, aim = [3, 0, 8], hold = ['zoom'] }";
    let as_cat = |things: &str| Play::new(&[FIELD, CAT, &stray("it", 0.0, 8.0), things]);
    let mut play = as_cat("");
    assert!(play.steps(dot).thing("it").at.distance(Vec3::new(3.0, 0.0, 8.0)) < 0.3);
    assert!(play.steps("{ seconds = 3 }").states_of("it").ends_with(&[
        ThingState::CHASE,
        ThingState::WARY,
        ThingState::RETURN
    ]));

    let hidden = as_cat(&block([1.0, 1.0, 8.0], [0.2, 2.0, 2.0]));
    let mouse = Play::new(&[FIELD, &mouse(0.0, 0.0), &stray("it", 0.0, 8.0)]);
    [hidden, mouse].iter_mut().for_each(|play| assert_eq!(play.steps(dot).states_of("it"), [ThingState::WANDER]));
    assert_eq!(as_cat("").steps("{ seconds = 3, aim = [3, 0, 8] }").states_of("it"), [ThingState::WANDER]);
}

#[test]
fn the_laser_hurts_a_cat_of_another_colony_and_no_stray_or_friend() {
    let player = "{ kind = 'player', at = [0, 0, 0], colony = 'reed' }";
    for (kind, hurt) in
        [("'stray'", false), ("'cat'", false), ("'cat', colony = 'reed'", false), ("'cat', colony = 'crag'", true)]
    {
        let mut play = Play::new(&[FIELD, player, &format!("{{ id = 'it', at = [0, 0, 8], kind = {kind} }}")]);
        assert_eq!(
            play.steps("{ seconds = 0.2, aim = 'it', press = ['laser'] }").hurts("it").len(),
            usize::from(hurt),
            "{kind}"
        );
    }
}

#[test]
fn a_treadle_answers_the_players_paws_and_not_a_strays() {
    let mut play = ahead("{ kind = 'button', id = 'treadle', at = [0, 0, 5], trigger = 'tread', seconds = 1 }");
    assert_eq!(play.steps("{ seconds = 1 }, { go_to = [0, 0, 4] }").states_of("treadle"), [ThingState::OFF]);
    assert_eq!(
        play.steps("{ seconds = 3, move = [0, 1] }").states_of("treadle"),
        [ThingState::OFF, ThingState::ON, ThingState::OFF]
    );
}

proptest! {
    #![proptest_config(seeded(60, 5))]

    /// The mouse walks up to some strays in a corner of any angle, and stops.
    #[test]
    fn a_stray_never_stays_wedged_in_a_corner(angle in 30.0..165.0_f32, turn in 0.0..360.0_f32, aside in -0.2..0.2_f32, stop in 1.5..3.6_f32, more in 0..5_usize) {
        let wall = |facing: f32| format!("{{ kind = 'block', at = {:?}, size = [0.2, 2, 12], facing = {facing} }}", (heading(facing) * 5.9 + Vec3::Y).to_array());
        let at = heading(turn) * (0.7 / libm::sinf(angle.to_radians() / 2.0));
        let from = at + heading(turn + aside * angle) * 4.5;
        let others = (0..more).map(|index| at + heading(turn) * 0.3 * (index + 1) as f32).enumerate();
        let others: Vec<_> = others.map(|(index, at)| stray(&format!("it{index}"), at.x, at.z)).collect();
        let floor = "{ kind = 'block', at = [0, -0.5, 0], size = [26, 1, 26] }";
        let mut play = Play::new(&[floor, &mouse(from.x, from.z), &stray("it", at.x, at.z), &others.join(","), &wall(turn - angle / 2.0), &wall(turn + angle / 2.0)]);
        for _ in 0..12 * 60 {
            let way = at - play.cat().at;
            let stick = if way.length() > stop { way.xz().normalize() } else { Vec2::ZERO };
            play.tick(&PlayerInput { stick, held: [Button::Run].into_iter().collect(), ..PlayerInput::default() });
        }
        for stray in play.sim.snapshot().things.iter().filter(|thing| !thing.id.is_player()) {
            prop_assert!(play.states_of(stray.id.as_str()).contains(&ThingState::WARY), "{} is still at {}", stray.id, stray.at);
        }
    }
}
