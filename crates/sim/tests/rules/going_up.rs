//! Whatever is climbed leads somewhere, and small ledges and lines can be hopped to and walked.

use glam::{Vec3, Vec3Swizzles, vec3};
use level::{Kind, Level, Placement, props};
use whiskerwatt_sim::{HopMark, Sim, ThingState};

use crate::play::*;

/// The index of each of a placed prop's climbs from whose top there is nowhere to go.
fn dead_ends(level: &Level, placed: &Placement) -> Vec<usize> {
    let leads_on = |climb: &props::Climb, side: f32| {
        let [foot, top] = [climb.from, climb.to].map(|end| placed.transform().transform_point3(end));
        let outward = placed.transform().transform_vector3(climb.side).cross(Vec3::Y).normalize_or(Vec3::Z) * side;
        let near_the_top = top.move_towards(foot, 1.1) + outward * (climb.radius * placed.scale.x + 0.35);
        let (mut play, stick) = (starting_at(level, near_the_top), (-outward.xz() * 0.99).to_array());
        for _ in 0..20 {
            if matches!(
                play.steps(&format!("{{ seconds = 0.1, move = {stick:?} }}")).cat().state,
                ThingState::BALANCE | ThingState::WALK
            ) {
                break;
            }
        }
        let cat = play.steps("{ seconds = 1 }").cat();
        cat.at.y > top.y - 0.5 && cat.state != ThingState::CLIMB
    };
    let climbs = placed.prop.climbs.iter().enumerate();
    climbs.filter(|(_, climb)| !leads_on(climb, 1.0) && !leads_on(climb, -1.0)).map(|(index, _)| index).collect()
}

fn alone(prop: &str) -> Vec<usize> {
    let level = level(&[FLOOR, CAT, &format!("{{ kind = 'prop', prop = '{prop}', at = [0, 0, 0] }}")]);
    dead_ends(&level, &level.props[0])
}

#[test]
fn every_trunk_ladder_net_and_ivy_leads_somewhere() {
    let climbed = props::all().values().filter(|prop| !prop.climbs.is_empty());
    let mut faults: Vec<_> = climbed.map(|prop| (prop.name.clone(), alone(&prop.name))).collect();
    // A plain ladder is stretched to fit its room.
    for level in Level::built_in_names().iter().map(|name| Level::built_in(name).unwrap()) {
        let ladders = level.props.iter().filter(|placed| placed.prop.name == "ladder");
        faults.extend(ladders.map(|placed| (format!("the ladder at {}", placed.at), dead_ends(&level, placed))));
    }
    faults.retain(|(_, climbs)| !climbs.is_empty());
    assert!(faults.is_empty(), "{faults:?}");
    let ladder = "{ kind = 'prop', prop = 'ladder', at = [0, 0, 0] }";
    let roofed = level(&[FLOOR, CAT, ladder, &block([0.0, 2.9, 0.0], [4.0, 0.8, 4.0])]);
    assert_eq!(dead_ends(&roofed, &roofed.props[0]), [0], "one that ends at a ceiling leads nowhere");
}

#[test]
fn an_aimed_hop_lands_on_its_mark_and_there_is_no_mark_out_of_range() {
    for (z, height, is_marked) in [(3.0, 1.2, true), (6.0, 1.2, false), (3.0, 2.6, false)] {
        let mut play = Play::on_floor(&[&block([0.0, height / 2.0, z], [0.5, height, 0.5])]);
        play.steps(&format!("{{ seconds = 0.3, aim = [0, {}, {}], hold = ['zoom'] }}", height - 0.1, z - 0.25));
        let mark = play.sim.snapshot().part::<HopMark>().and_then(|mark| mark.0);
        assert_eq!(mark.is_some(), is_marked);
        play.steps(&format!(
            "{{ seconds = 1.5, aim = [0, {}, {}], hold = ['zoom'], press = ['jump'] }}",
            height - 0.1,
            z - 0.25
        ));
        assert!(play.cat().at.distance(mark.unwrap_or_default()) < 0.12, "{}", play.cat().at);
    }
}

#[test]
fn an_aim_that_narrowly_misses_a_thin_shelf_marks_it_and_a_wide_one_does_not() {
    let is_marked = |aim: [f32; 2]| {
        let mut play = Play::on_floor(&[&block([0.0, 1.0, 3.0], [1.0, 0.2, 1.0])]);
        play.steps(&format!("{{ seconds = 0.3, aim = [{}, {}, 2.5], hold = ['zoom'] }}", aim[0], aim[1]));
        play.sim.snapshot().part::<HopMark>().is_some_and(|mark| mark.0.is_some_and(|at| (at.y - 1.1).abs() < 0.01))
    };
    assert_eq!([[0.0, 1.3], [0.68, 1.0], [-0.68, 1.0]].map(is_marked), [true; 3]);
    assert_eq!([[0.0, 1.6], [1.0, 1.0]].map(is_marked), [false; 2]);
}

#[test]
fn a_cat_keeps_to_a_rope_with_a_crooked_stick_and_leaves_it_by_leaning_off() {
    let walks = |stick: &str| {
        let mut play = Play::new(&[
            FLOOR,
            "{ kind = 'player', at = [0, 2.2, 0.5] }",
            "{ kind = 'line', at = [0, 2, 0], by = [0, 0, 8] }",
        ]);
        assert_eq!(play.steps("{ seconds = 0.5 }").cat().state, ThingState::BALANCE);
        play.steps(&format!("{{ seconds = 3, move = {stick} }}")).cat().at
    };
    assert!(walks("[0.5, 0.8]").distance(vec3(0.0, 1.72, 4.4)) < 0.5);
    assert!(walks("[1, 0]").y < 0.1);
}

#[test]
fn branches_and_ropes_cross_the_woods_without_touching_the_ground() {
    let (script, valley) = example("treetops");
    let mut play = Play::of(Sim::for_script(&script).unwrap());
    let height = |at: &Vec3| at.y - valley.terrain.as_ref().unwrap().height(at.xz());
    let aloft: Vec<_> = play.script(&script).track("player").into_iter().skip_while(|at| height(at) < 3.0).collect();
    assert!(aloft.iter().all(|at| height(at) > 2.0));
    assert!(aloft[0].distance(aloft[aloft.len() - 1]) > 100.0);
}

#[test]
fn each_of_fifteen_nap_spots_bears_a_cat_and_counts_only_after_a_doze() {
    let valley = Level::built_in("valley").unwrap();
    let spots: Vec<_> = valley.things.iter().filter(|thing| matches!(thing.kind, Kind::NapSpot(_))).collect();
    assert!(spots.len() >= 15);
    for spot in spots {
        let mut play = starting_at(&valley, spot.at + Vec3::Y * 0.2);
        assert!(play.steps("{ seconds = 1 }").cat().at.distance(spot.at) < 0.25, "{} is at {}", spot.id, play.cat().at);
        let has_napped =
            |play: &Play| play.sim.saved::<whiskerwatt_sim::challenges::Challenges>().naps.contains(&spot.id);
        assert!(!has_napped(play.steps("{ seconds = 1, press = ['interact'] }")));
        assert!(has_napped(play.steps("{ seconds = 3 }")), "{}", spot.id);
    }
}

#[test]
fn a_late_jump_at_a_ladders_foot_does_not_leap_off_it_but_one_higher_up_does() {
    let states = [0.1, 1.3].map(|height| {
        let mut play = Play::on_floor(&["{ kind = 'prop', prop = 'ladder', at = [0, 0, 2], facing = 180 }"]);
        play.steps(&format!("{{ move = [0, 1], until = {{ above = {height} }} }}"));
        play.steps("{ seconds = 0.1, move = [0, 1], press = ['jump'] }").cat().state
    });
    assert_eq!(states, [ThingState::CLIMB, ThingState::JUMP]);
}

#[test]
fn a_cat_that_catches_ivy_from_the_side_climbs_when_it_is_steered_at_the_wall_but_not_away_from_it() {
    let mill = "{ kind = 'prop', prop = 'mill_tower', at = [0, 0, 9] }";
    let rises = [[0.0, 1.0], [0.0, -1.0]].map(|stick| {
        let mut play = starting_at(&level(&[FLOOR, CAT, mill]), vec3(1.1, 4.7, 5.6));
        play.steps("{ seconds = 0.3 }, { seconds = 0.4, move = [-1, 0], press = ['jump'], hold = ['jump'] }");
        let caught = play.cat();
        assert_eq!(caught.state, ThingState::CLIMB);
        play.steps(&format!("{{ seconds = 0.5, move = {stick:?} }}")).cat().at.y - caught.at.y
    });
    assert!(rises[0] > 0.4 && rises[1] < 0.05, "{rises:?}");
}
