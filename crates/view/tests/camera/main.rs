//! The camera, without a window.

mod in_sight;

use std::path::Path;

use bevy::math::{IVec3, Vec2, Vec3};
use game::{Game, input::CameraAim, settings::USUAL_FIELD_OF_VIEW};
use level::{Level, Source, noise};
use sim::{
    Button, DT, PlayerInput, Sim, Start, ThingState,
    script::{Playback, PlaybackStep, Script},
};
use whiskerwatt_view::{Comfort, Dive, FreeCamera, Orbit, Viewpoint};

fn on_floor(more: &str) -> Sim {
    let things = format!(
        "{{ kind = 'block', at = [0, -0.5, 0], size = [40, 1, 40] }}, {{ kind = 'player', at = [0, 0, 0] }}, {more}"
    );
    let source = Source::new("test", format!("format = 1\nthings = [{things}]"));
    Sim::new(Level::from_source(&source, Path::new("")).unwrap(), Start::default())
}

fn look(orbit: &mut Orbit, sim: &Sim) -> Viewpoint {
    orbit.follow(DT, sim.snapshot().player(), sim, false)
}

#[test]
fn it_is_never_in_a_bulky_solid_in_any_work_however_it_is_swung() {
    ["glade-to-coil", "pumphouse", "mine", "mast", "farmhouse"].into_iter().for_each(swing_throughout);
}

#[test]
fn over_a_field_it_rises_once_pip_moves_and_stays_high_as_pip_runs_under_the_rails() {
    let mut sim = Sim::new(Level::built_in("paddock").unwrap(), Start::default());
    let mut orbit = Orbit::default();
    orbit.rise_over(sim.round().unwrap());
    let mut heights = |stick: Vec2, ticks| -> Vec<f32> {
        let command = PlayerInput { stick, ..PlayerInput::default() };
        (0..ticks).map(|_| (sim.step(&command), look(&mut orbit, &sim).eye.y).1).collect()
    };
    assert!(heights(Vec2::ZERO, 120).iter().all(|height| *height < 4.0));
    heights(Vec2::Y, 150);
    assert!(heights(Vec2::X, 260).iter().all(|height| *height > 8.0));
    assert!(sim.snapshot().player().at.x > 8.3);
}

#[test]
fn against_ninja_it_keeps_further_off_than_usual_with_a_wall_or_a_pillar_behind() {
    for solid in ["{ kind = 'block', at = [0, 3, -0.8], size = [20, 6, 1] }", "{ kind = 'pillar', at = [0, 0, -1.6] }"]
    {
        let [at_peace, fighting] = [30, 19].map(|z| {
            let mut sim = on_floor(&format!("{solid}, {{ kind = 'ninja', at = [0, 0, {z}] }}"));
            let mut orbit = Orbit::default();
            let eye = |_| {
                sim.step(&PlayerInput::default());
                orbit.heed(&sim.snapshot(), sim.level());
                let eye = look(&mut orbit, &sim).eye;
                assert!(sim.clearance(eye, 1.0) >= Viewpoint::CLEARANCE);
                eye.length()
            };
            (0..200).map(eye).fold(0.0, |_, last| last)
        });
        assert!(at_peace < 3.2 && fighting > 3.5, "{at_peace} {fighting}");
    }
}

fn swing_throughout(solution: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../examples/{solution}.toml"));
    let script = Script::read(&path).unwrap();
    let mut sim = Sim::for_script(&script).unwrap();
    let mut playback = Playback::new(&script);
    let mut orbits = vec![Orbit::default(); 6];
    let mut pushed_in = 0;
    while let Some(cue) = playback.next(&sim).unwrap() {
        let PlaybackStep::Tick(command) = cue else { continue };
        sim.step(&command);
        let snapshot = sim.snapshot();
        for (orbit, index) in orbits.iter_mut().zip(0..) {
            let roll = |which| noise::hash(IVec3::new(sim.tick() as i32 / 20, index, which)) - 0.5;
            orbit.turn(Vec2::new(roll(0) * 30.0, roll(1) * 12.0));
            orbit.zoom(roll(2) * 0.1);
            orbit.aiming = roll(3) > 0.2;
            let eye = orbit.follow(DT, snapshot.player(), &sim, false).eye;
            let clearance = sim.clearance_past_slight(eye, 1.0);
            assert!(
                clearance >= Viewpoint::CLEARANCE,
                "{solution}: at tick {} the eye at {eye} has {clearance}",
                sim.tick()
            );
            pushed_in += usize::from(clearance < Viewpoint::CLEARANCE + 0.02);
        }
    }
    assert!(pushed_in > 1_000, "the sweep hardly met a solid");
}

#[test]
fn a_wall_has_it_rise_and_neither_a_fence_nor_a_stool_moves_it() {
    let [open, walled, fenced, by_a_stool] = [
        "",
        "{ kind = 'block', at = [0, 1, -1], size = [9, 6, 1] }",
        "{ kind = 'prop', prop = 'fence', at = [0, 0, -0.8] }",
        "{ kind = 'prop', prop = 'stool', at = [0, 0, -0.6] }",
    ]
    .map(|more| look(&mut Orbit::default(), &on_floor(more)).eye);
    assert!(open.z < -2.0 && walled.z > -0.5 && walled.y > open.y && walled.x.abs() < 0.01, "{walled}");
    assert_eq!([fenced, by_a_stool], [open; 2]);
}

#[test]
fn it_closes_in_rather_than_rise_where_a_wall_leaves_some_room_or_the_player_aims() {
    let rises = |wall: f32, aiming| {
        let sim = on_floor(&format!("{{ kind = 'block', at = [0, 1, {}], size = [9, 6, 1] }}", -wall - 0.5));
        let mut orbit = Orbit::default();
        orbit.aiming = aiming;
        (0..90).map(|_| look(&mut orbit, &sim)).last().unwrap().eye.y > 1.3
    };
    assert_eq!([rises(1.6, false), rises(0.95, true), rises(0.95, false)], [false, false, true]);
}

#[test]
fn it_ignores_one_jump_and_rises_with_two() {
    let rise = |second_jump: bool| {
        let (mut sim, mut orbit) = (on_floor(""), Orbit::default());
        let start = look(&mut orbit, &sim).eye;
        let heights = (0..70).map(|tick| {
            let jumping = tick < 22 || (second_jump && tick == 24);
            sim.step(&PlayerInput {
                held: jumping.then_some(Button::Jump).into_iter().collect(),
                ..PlayerInput::default()
            });
            look(&mut orbit, &sim).eye.y - start.y
        });
        heights.fold(0.0, f32::max)
    };
    assert!(rise(false) < 0.01 && rise(true) > 0.3);
}

#[test]
fn aiming_looks_over_the_shoulder_and_the_stick_follows_the_view() {
    let (sim, mut orbit) = (on_floor(""), Orbit::default());
    let usual = look(&mut orbit, &sim);
    assert!(usual.eye.x.abs() < 0.001);
    orbit.aiming = true;
    let aimed = (0..60).map(|_| look(&mut orbit, &sim)).last().unwrap();
    assert!(aimed.eye.x < -0.3 && aimed.eye.z > usual.eye.z + 0.6 && aimed.field_of_view < usual.field_of_view);

    orbit.turn(Vec2::new(40.0, 0.0));
    let right = look(&mut orbit, &sim).rotation * Vec3::X;
    assert!(
        CameraAim { facing: orbit.facing, ..Default::default() }
            .to_world(Vec2::X)
            .distance(Vec2::new(right.x, right.z))
            < 0.001
    );
}

#[test]
fn looking_up_from_a_swim_keeps_it_above_the_water() {
    let mut sim = on_floor("{ kind = 'water', at = [0, 1, 0], size = [30, 2, 30] }");
    (0..240).for_each(|_| drop(sim.step(&PlayerInput::default())));
    let mut orbit = Orbit::default();
    look(&mut orbit, &sim);
    orbit.turn(Vec2::new(0.0, -90.0));
    let viewpoint = (0..60).map(|_| look(&mut orbit, &sim)).last().unwrap();
    assert!((viewpoint.rotation * Vec3::NEG_Z).y > 0.3 && viewpoint.eye.y > 2.0, "{viewpoint:?}");
}

/// Where photo mode's camera is after ten seconds of one stick.
fn flown(sim: &Sim, stick: Vec3) -> Vec3 {
    let cat = sim.snapshot().player().middle;
    let mut camera = FreeCamera::at(&look(&mut Orbit::default(), sim));
    (0..40).for_each(|_| camera.fly(stick, true, 0.25, sim, cat));
    camera.settle(sim, cat).eye - cat
}

#[test]
fn the_photo_camera_stops_at_its_tether_and_slides_along_a_thin_wall() {
    let (open, walled) = (on_floor(""), on_floor("{ kind = 'block', at = [0, 20, 3], size = [60, 40, 0.02] }"));
    for stick in [Vec3::Z, Vec3::Y, Vec3::new(1.0, -1.0, 1.0)] {
        assert!((24.0..25.01).contains(&flown(&open, stick).length()), "{stick}");
    }
    assert!((2.5..3.0).contains(&flown(&walled, Vec3::Z).z));
    let slid = flown(&walled, Vec3::new(0.3, -1.0, 1.0));
    assert!(slid.z < 3.0 && slid.x < -10.0 && slid.y > -0.3, "{slid}");
}

#[test]
fn it_dives_to_the_cats_eyes_and_faces_a_charging_roach_from_any_side_and_then_comes_back() {
    for (at, loudness) in [([0, 0, 3], 1.0), ([-2, 0, -2], 1.0), ([0, 0, 3], 0.3)] {
        let mut game = Game::new(on_floor(&format!("{{ kind = 'roach', id = 'r', at = {at:?} }}")));
        let (mut orbit, mut dive, mut nearest, mut is_back) = (Orbit::default(), Dive::default(), f32::MAX, false);
        for tick in 0..240 {
            game.step(&PlayerInput { loudness: if tick < 5 { loudness } else { 0.0 }, ..PlayerInput::default() });
            let usual = look(&mut orbit, game.sim());
            let (view, roach) = (dive.bend(usual, &game, DT), game.now().get("r").unwrap());
            let (way, distance) = (roach.at - view.eye).normalize_and_length();
            if roach.state == ThingState::CHARGE_MOUTH && tick > 30 {
                assert!(way.dot(view.rotation * Vec3::NEG_Z) > 0.9, "{at:?} at tick {tick}");
                nearest = nearest.min(distance);
            }
            is_back = view.eye == usual.eye;
        }
        assert!(is_back && (nearest < 0.2) == (loudness > 0.6), "{at:?}: {nearest}");
    }
}

#[test]
fn with_reduced_motion_it_neither_shakes_nor_widens_in_a_run_and_it_keeps_the_players_field_of_view() {
    for reduced_motion in [false, true] {
        let (mut sim, mut orbit) = (on_floor(""), Orbit::default());
        orbit.comfort = Comfort { widening: 12.0, reduced_motion, ..Comfort::default() };
        let still = look(&mut orbit, &sim);
        assert_eq!(still.field_of_view, USUAL_FIELD_OF_VIEW + 12.0);
        for _ in 0..60 {
            sim.step(&PlayerInput { stick: Vec2::Y, held: Button::Run.into(), ..PlayerInput::default() });
            look(&mut orbit, &sim);
        }
        orbit.jolt(1.0);
        let moving = look(&mut orbit, &sim);
        assert_eq!(
            [moving.rotation == still.rotation, moving.field_of_view == still.field_of_view],
            [reduced_motion; 2]
        );
    }
}

#[test]
fn it_turns_to_the_stage_as_a_scene_hands_play_back_and_then_leaves_the_player_to_look() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/capers/dabble-1.toml");
    let script = Script::read(&path).unwrap();
    let (mut sim, mut playback) = (Sim::for_script(&script).unwrap(), Playback::new(&script));
    let mut orbit = Orbit::default();
    while !sim.snapshot().has::<sim::talk::Goal>() {
        if let PlaybackStep::Tick(input) = playback.next(&sim).unwrap().unwrap() {
            sim.step(&input);
            orbit.heed(&sim.snapshot(), sim.level());
        }
    }
    let to_the_jar = level::facing_of(sim.describe("dabble_zap").unwrap().at - sim.snapshot().player().at);
    let is_in_view = |orbit: &Orbit| level::turn_between(orbit.facing, to_the_jar).abs() < 40.0;
    assert!(is_in_view(&orbit) && !is_in_view(&Orbit::default()));
    orbit.turn(Vec2::X * 120.0);
    orbit.heed(&sim.snapshot(), sim.level());
    assert!(!is_in_view(&orbit));
}

#[test]
fn on_arrival_it_turns_only_as_far_as_it_must_to_have_room() {
    let arrive = |behind: &str| {
        let (sim, mut orbit) = (on_floor(behind), Orbit::default());
        orbit.find_room(sim.snapshot().player(), &sim);
        (orbit.facing.abs(), look(&mut orbit, &sim).eye.length())
    };
    let (turn, in_the_open) = arrive("");
    assert_eq!(turn, 0.0);
    let (turn, beside_a_post) = arrive("{ kind = 'block', at = [0, 2, -1.2], size = [0.6, 4, 0.6] }");
    assert!(turn == 30.0 && beside_a_post > in_the_open - 0.01, "{turn} {beside_a_post}");
    let (turn, against_a_wall) = arrive("{ kind = 'block', at = [0, 2, -1], size = [20, 4, 1] }");
    assert!(turn == 0.0 && against_a_wall > 1.5, "{turn} {against_a_wall}");
}
