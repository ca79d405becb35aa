//! A roach keeps to whatever surface there is.

use glam::Vec3;
use level::{KindName, Level, Source};
use proptest::prelude::*;
use whiskerwatt_sim::{PlayerInput, Sim, Start, ThingState};

use crate::{play::*, roaches::roach};

/// Shares of the sightings of crawling roaches, and what it all cost.
#[derive(Debug, Default)]
struct Census {
    on_a_surface: f32,
    on_walls: f32,
    overhead: f32,
    /// The least distance that any roach put between two of its places in ten seconds.
    least_travel: f32,
    /// Of the ticks in which a roach moved, those in which it undid the turn of the tick before.
    shivers: f32,
    longest_step: f32,
    rays_a_roach: f32,
    lowest: f32,
    highest: f32,
}

fn census(level: Level, seconds: u32) -> Census {
    let mut sim = Sim::new(level, Start::default());
    let roaches = |sim: &Sim| sim.snapshot().things.into_iter().filter(|it| it.is(KindName::Roach)).collect::<Vec<_>>();
    let mut moments = vec![roaches(&sim)];
    let (mut census, mut sightings, mut moves) = (Census { least_travel: f32::MAX, ..Census::default() }, 0.0, 0.0);
    for tick in 1..=seconds * 60 {
        sim.step(&PlayerInput { aim: Some(Vec3::Y * 99.0), ..PlayerInput::default() });
        moments.push(roaches(&sim));
        for roach in moments[moments.len() - 1].iter().filter(|it| tick % 10 == 0 && it.state != ThingState::FLY) {
            sightings += 1.0;
            census.on_a_surface +=
                f32::from(sim.clearance(roach.at, 0.08) < 0.08 && sim.clearance(roach.at + roach.up * 0.03, 0.1) < 0.1);
            census.on_walls += f32::from(roach.up.y.abs() < 0.3);
            census.overhead += f32::from(roach.up.y < -0.7);
            (census.lowest, census.highest) = (census.lowest.min(roach.at.y), census.highest.max(roach.at.y));
        }
        if tick % 600 == 0 {
            for index in 0..moments[0].len() {
                let life: Vec<_> = moments.iter().map(|moment| &moment[index]).collect();
                let travel = life.iter().map(|it| it.at.distance(life[0].at)).fold(0.0, f32::max);
                let was_free = life.iter().all(|it| it.state != ThingState::STARE);
                census.least_travel = census.least_travel.min(if was_free { travel } else { f32::MAX });
                for [a, b, c] in life.array_windows().filter(|[a, b, _]| a.at != b.at) {
                    moves += 1.0;
                    census.shivers += f32::from((b.up - a.up).dot(c.up - b.up) < -0.005);
                    census.longest_step = census.longest_step.max(a.at.distance(b.at));
                }
            }
            moments.drain(..moments.len() - 1);
        }
    }
    Census {
        on_a_surface: census.on_a_surface / sightings,
        on_walls: census.on_walls / sightings,
        overhead: census.overhead / sightings,
        shivers: census.shivers / moves,
        rays_a_roach: sim.rays_cast() as f32 / (seconds * 60) as f32 / moments[0].len() as f32,
        ..census
    }
}

#[track_caller]
fn assert_sound(census: &Census) {
    assert!(census.on_a_surface >= 0.995 && census.shivers < 0.005 && census.longest_step < 0.1, "{census:?}");
    assert!(census.least_travel > 0.12 && census.rays_a_roach < 6.0, "{census:?}");
}

const ROOM: &str = "{ kind = 'room', at = [0, 1.25, 0], size = [4, 2.5, 4] }";

#[test]
fn it_goes_up_the_walls_and_over_the_ceiling_of_a_furnished_room_and_never_out_of_it() {
    let furniture =
        "{ kind = 'prop', prop = 'table', at = [0.5, 0, 0.8] }, { kind = 'prop', prop = 'stool', at = [-1, 0, 1] }";
    let swarm = "{ kind = 'swarm', at = [0, 0, 0], count = 40, radius = 1.5 }";
    let census = census(level_with("daylight = 0", &[ROOM, CAT, furniture, swarm]), 60);
    assert_sound(&census);
    assert!(
        census.on_walls > 0.2 && census.overhead > 0.03 && census.lowest > -0.02 && census.highest < 2.52,
        "{census:?}"
    );
}

proptest! {
    #![proptest_config(seeded(12, 6))]

    /// Boards from a sheet of paper to a plank, poles and wedges, at any angle, which cross each other.
    #[test]
    fn it_keeps_to_a_heap_of_thin_boards_and_poles(
        boards in prop::collection::vec((-1.5..1.5f32, 0.0..1.5f32, -1.5..1.5f32, 0.0..360.0f32, -90.0..90.0f32, 0..5usize), 14)
    ) {
        let sizes = [[1.0, 0.001, 1.5], [0.8, 0.02, 2.0], [0.04, 0.04, 2.5], [0.008, 0.008, 2.0], [0.3, 0.3, 0.6]];
        let boards = boards.iter().map(|(x, y, z, facing, tilt, size)| {
            format!("{{ kind = 'block', at = [{x}, {y}, {z}], size = {:?}, facing = {facing}, tilt = {tilt} }}", sizes[*size])
        });
        let swarm = "{ kind = 'swarm', at = [0, 2.3, 0], count = 25, radius = 1.5 }, { kind = 'player', at = [1.75, 0, 1.75] }";
        let census = census(level_with("daylight = 0", &[ROOM, swarm, &boards.collect::<Vec<_>>().join(",")]), 30);
        assert_sound(&census);
        prop_assert!(census.lowest > -0.02 && census.highest < 2.52, "{census:?}");
    }
}

#[test]
fn it_goes_round_the_edge_of_a_lone_board_and_comes_back_from_a_flight_into_nothing() {
    let things = [block([0.0, 0.0, 0.0], [1.0, 0.002, 1.0]), block([30.0, -1.0, 0.0], [1.0, 0.2, 1.0])].join(",");
    let others =
        "{ kind = 'player', at = [30, -0.9, 0] }, { kind = 'swarm', at = [0, 0.01, 0], count = 20, radius = 0.4 }";
    let census = census(level_with("daylight = 0", &[&things, others]), 40);
    assert_sound(&census);
    assert!(census.overhead > 0.2 && census.lowest > -0.06, "{census:?}");
}

#[test]
fn it_lets_go_of_a_wire_but_not_of_a_beam() {
    for (girth, stays) in [(0.006, false), (0.3, true)] {
        let things =
            [FLOOR, CAT, &block([0.0, 1.0 - girth / 2.0, 9.0], [4.0, girth, girth]), &roach("r", [0.0, 1.0, 9.0])];
        let mut play = Play::of(Sim::new(level_with("daylight = 0", &things), Start::default()));
        assert_eq!(play.steps("{ seconds = 0.2 }").states_of("r") == [ThingState::CRAWL], stays);
        assert!(stays || play.steps("{ seconds = 3 }").thing("r").at.y < 0.05);
    }
}

#[test]
fn it_starts_on_the_wall_or_the_ceiling_where_it_is_put_and_otherwise_on_the_ground_below() {
    for (at, lands, up) in [
        ([2.0, 1.0, 1.0], [2.0, 1.0, 1.0], Vec3::NEG_X),
        ([1.0, 2.5, 1.0], [1.0, 2.5, 1.0], Vec3::NEG_Y),
        ([1.0, 1.2, 1.0], [1.0, 0.0, 1.0], Vec3::Y),
    ] {
        let roach = Play::new(&[ROOM, CAT, &roach("r", at)]).thing("r");
        assert!(roach.at.distance(lands.into()) < 0.02 && roach.up.distance(up) < 0.01, "{at:?}: {roach:?}");
    }
}

#[test]
fn it_rides_a_platform_and_drops_from_a_door_that_opens() {
    let lift = "{ kind = 'platform', at = [0, 2, 20], to = [5, 4, 20], size = [7, 0.2, 7], seconds = 3 }";
    let mut play = Play::of(Sim::new(
        level_with("daylight = 0", &[FLOOR, CAT, lift, &roach("r", [0.0, 2.1, 20.0])]),
        Start::default(),
    ));
    assert_eq!(play.steps("{ seconds = 5 }").states_of("r"), [ThingState::CRAWL]);
    let deck = play.track("platform#3");
    assert!(play.track("r").iter().zip(&deck).all(|(roach, deck)| (roach.y - deck.y - 0.1).abs() < 0.03));
    assert!(deck[deck.len() - 1].y > 3.9 && play.thing("r").at.x > 2.5);

    for (pressed, is_on_it) in [("", true), ("'interact'", false)] {
        let door = "{ kind = 'door', at = [0, 3, 0.7], size = [9, 6, 0.2] }";
        let level = level_with("daylight = 0", &[FLOOR, CAT, door, &roach("r", [3.0, 2.0, 0.6])]);
        let mut play = Play::of(Sim::new(level, Start::default()));
        let roach = play.steps(&format!("{{ seconds = 2.2, press = [{pressed}] }}")).thing("r");
        assert_eq!((roach.at.y > 0.5, roach.up.y > 0.9), (is_on_it, !is_on_it), "{roach:?}");
    }
}

#[test]
#[ignore = "needs a folder of other people's levels, named by SAMPLE_LEVELS"]
fn it_keeps_to_other_peoples_meshes_for_five_minutes() {
    for folder in sample_levels() {
        let text = std::fs::read_to_string(folder.join("level.toml")).unwrap();
        let load = |text: String| Level::from_source(&Source::new("level", text), &folder).unwrap();
        let start = load(text.clone()).thing("player").unwrap().at + Vec3::Y * 0.2;
        let swarm = format!("[[things]]\nkind = 'swarm'\nat = {:?}\ncount = 40\nradius = 0.6", start.to_array());
        let census = census(load(format!("daylight = 0\n{text}\n{swarm}")), 300);
        eprintln!("{}: {census:?}", folder.display());
        assert_sound(&census);
        assert!(census.on_walls > 0.005 && census.overhead > 0.005, "{census:?}");
    }
}
