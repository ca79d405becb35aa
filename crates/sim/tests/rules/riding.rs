//! The snail, the otter and the pigeon.

use glam::Vec3;
use level::kinds::Effect;
use whiskerwatt_sim::{ThingState, mounts::MountStatus};

use crate::play::*;

const SPECIES: [&str; 3] = ["snail", "otter", "pigeon"];
const USE: &str = "{ ticks = 1 }, { ticks = 2, press = ['interact'] }";

fn beside(species: &str, things: &[&str]) -> Play {
    let mount = format!("{{ kind = 'mount', id = 'mount', at = [0, 0, 0.6], species = '{species}' }}");
    Play::on_floor(&[things, &[&mount]].concat())
}

fn riding(species: &str, things: &[&str]) -> Play {
    let mut play = beside(species, things);
    assert_eq!(play.steps(USE).cat().state, ThingState::RIDE);
    play
}

#[test]
fn only_the_snail_keeps_its_rider_from_burning_and_holds_down_a_pan() {
    let things = [
        "{ kind = 'fire', at = [0, 1, 3], size = [2, 2, 2] }",
        "{ kind = 'button', id = 'pan', at = [0, 0, 6], trigger = 'weight' }",
    ];
    for species in SPECIES {
        let mut play = riding(species, &things);
        play.steps("{ go_to = [0, 0, 6] }");
        let is_snail = species == "snail";
        assert_eq!(
            (play.hurts("player").is_empty(), play.thing("pan").state == ThingState::ON),
            (is_snail, is_snail),
            "{species}"
        );
    }
}

#[test]
fn the_otter_beats_a_current_that_the_cat_cannot_and_keeps_its_rider_dry() {
    let river = [
        "{ kind = 'water', at = [0, 1, 0], size = [60, 2, 60] }",
        "{ kind = 'current', at = [0, 1.5, 12], size = [60, 3, 20], push = [0, 0, -2.5] }",
    ];
    let swim = "{ seconds = 10, move = [0, 1] }";
    let rider = riding("otter", &river).steps(swim).cat();
    assert!(rider.at.z > 10.0 && rider.seconds_of(Effect::Wet).is_none(), "{rider:?}");
    let swimmer = beside("otter", &river).steps(swim).cat();
    assert!(swimmer.at.z < 2.5 && swimmer.seconds_of(Effect::Wet).is_some());
}

#[test]
fn the_otter_keeps_its_rider_dry_through_a_leap_and_not_once_it_gets_off() {
    let mut play = riding("otter", &["{ kind = 'water', at = [0, 1, 0], size = [60, 2, 60] }"]);
    play.steps("{ seconds = 10 }").steps("{ seconds = 3, press = ['jump'] }");
    assert!(play.highest() > 3.5 && play.history.iter().all(|moment| moment.player().effects.is_empty()));
    assert!(play.steps(USE).steps("{ seconds = 1.5 }").cat().seconds_of(Effect::Wet).is_some());
}

#[test]
fn the_pigeon_has_three_flaps_between_landings_and_glides_down() {
    let flaps = |count| "{ seconds = 0.55, press = ['jump'] },".repeat(count);
    let [three, six] = [3, 6].map(|count| riding("pigeon", &[]).steps(&flaps(count)).highest());
    assert!(three > 3.5 && six < three + 0.05, "{three} {six}");
    let mut play = riding("pigeon", &[]);
    assert_near(play.steps(&flaps(3)).steps("{ seconds = 1 }").cat().velocity.unwrap().y, -1.3, 0.01);
    assert_eq!(
        play.steps("{ seconds = 3 }").thing("mount").part(),
        Some(&MountStatus { flaps_left: 3, most_flaps: 3 })
    );
    assert!(riding("snail", &[]).steps(&flaps(3)).highest() < 0.6);
}

#[test]
fn getting_off_at_sixteen_headings_beside_a_thin_wall_never_passes_it() {
    let wall = "{ kind = 'block', at = [0, 2, 1.5], size = [20, 4, 0.05] }";
    for species in SPECIES {
        for (facing, stick) in (0..16).flat_map(|facing| [(facing, [0.0, 0.0]), (facing, [0.0, 1.0])]) {
            let way = level::heading(facing as f32 * 22.5) * 0.05;
            let mut play = riding(species, &[wall]);
            play.steps(&format!(
                "{{ seconds = 2, move = [0, 1] }}, {{ seconds = 1.2, move = [{}, {}] }}",
                way.x, way.z
            ));
            play.steps(&format!("{{ ticks = 2, move = {stick:?}, press = ['interact'] }}, {{ seconds = 1 }}"));
            assert!(play.history.iter().all(|moment| moment.player().at.z < 1.3), "{species} at {facing}");
            assert_eq!(play.cat().state, ThingState::IDLE, "{species} at {facing}");
        }
    }
}

#[test]
fn a_mount_behind_a_wall_cannot_be_got_on_to() {
    let wall = "{ kind = 'block', at = [0, 2, 0.24], size = [20, 4, 0.02], material = 'glass' }";
    assert_eq!(beside("otter", &[wall]).steps(USE).cat().state, ThingState::IDLE);
}

#[test]
fn a_mount_that_is_left_far_off_comes_back_at_a_meow_and_one_nearby_stays() {
    for (left_at, ends_at) in [(12.0, 0.6), (2.0, 2.0)] {
        let mut play = riding("otter", &[]);
        play.steps(&format!("{{ go_to = [0, 0, {left_at}] }}, {{ seconds = 1 }}, {USE}, {{ go_to = [1, 0, 0] }}, {{ seconds = 1, press = ['meow'] }}"));
        assert_near(play.thing("mount").at.z, ends_at, 0.4);
    }
}

#[test]
fn riding_into_a_pit_brings_both_back_to_the_checkpoint() {
    let mut play = riding("snail", &["{ kind = 'pit', at = [0, 1, 8], size = [9, 2, 2] }"]);
    play.steps("{ move = [0, 1], until = { near = [0, 0.56, 6] } }, { move = [0, 1], until = { near = [0, 0, 0] } }, { seconds = 0.5 }");
    assert!(play.cat().riding().is_none() && play.thing("mount").at.distance(Vec3::Z * 0.6) < 0.1);
}
