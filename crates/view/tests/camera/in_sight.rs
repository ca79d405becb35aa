//! Wherever the cat goes, and whoever it talks to, it is in the picture and does not fill it.

use std::collections::BTreeSet;

use bevy::math::{IVec3, UVec2, Vec2, Vec3, Vec3Swizzles, uvec2};
use level::{Kind, Level, heading, named_cats, noise};
use sim::{Button, DT, PlayerInput, Sim, Start};
use whiskerwatt_view::{Head, Orbit, Viewpoint};

use super::{look, on_floor};

/// The narrowest that the game is made for.
const SCREEN: UVec2 = uvec2(4, 3);
const MOST_AREAS: f32 = 5.0;

/// The share of the screen that a small ball at this point covers, to a scale. A ball is stretched towards the edges.
fn area(point: Vec3, view: &Viewpoint) -> f32 {
    let local = view.rotation.inverse() * (point - view.eye);
    local.length() / local.z.abs().powi(3) / (view.field_of_view.to_radians() / 2.0).tan().powi(2)
}

fn usual_area() -> f32 {
    let sim = on_floor("");
    area(sim.snapshot().player().middle, &look(&mut Orbit::default(), &sim))
}

/// Whether all of a ball is on the screen, above this share of its height.
fn holds(view: &Viewpoint, ball: Head, above: f32) -> bool {
    let edges = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y].map(|way| ball.at + view.rotation * way * ball.radius);
    edges.into_iter().all(|edge| view.on_screen(edge, SCREEN).is_some_and(|spot| spot.y < above))
}

fn is_behind_something_bulky(point: Vec3, view: &Viewpoint, sim: &Sim) -> bool {
    let (way, distance) = (view.eye - point).normalize_and_length();
    sim.sweep_past_slight(point, way, distance, 0.01) < distance
}

fn begin_at(level: &Level, at: Vec3, facing: f32) -> Sim {
    let mut level = level.clone();
    let player = level.things.iter_mut().find(|thing| matches!(thing.kind, Kind::Player(_))).unwrap();
    (player.at, player.facing) = (at, facing);
    Sim::new(level, Start::default())
}

#[test]
fn the_measures_find_a_cat_that_is_cut_off_hidden_or_too_near() {
    let sim = on_floor("{ kind = 'block', at = [0, 1, 2], size = [4, 2, 0.2] }");
    let (cat, usual) = (Head { at: sim.snapshot().player().middle, radius: 0.25 }, look(&mut Orbit::default(), &sim));
    let from = |eye| Viewpoint { eye, ..usual };
    assert!(holds(&usual, cat, 1.0) && !holds(&from(usual.eye + Vec3::Y * 2.0), cat, 1.0));
    assert!(
        !is_behind_something_bulky(cat.at, &usual, &sim)
            && is_behind_something_bulky(cat.at, &from(Vec3::new(0.0, 1.0, 3.0)), &sim)
    );
    assert!(area(cat.at, &from(cat.at.lerp(usual.eye, 0.4))) > MOST_AREAS * usual_area());
}

/// A bot runs and jumps at random from every start, checkpoint, camp and den, and swings the camera as it goes.
#[test]
fn the_cat_is_whole_in_the_picture_and_not_too_large_wherever_a_bot_goes() {
    let (usual, mut places, mut faults, mut largest) = (usual_area(), BTreeSet::new(), Vec::new(), 0.0_f32);
    for name in Level::built_in_names() {
        let level = Level::built_in(&name).unwrap();
        let starts = level
            .things
            .iter()
            .filter(|it| matches!(it.kind, Kind::Player(_) | Kind::Checkpoint(_) | Kind::Camp(_) | Kind::Den(_)));
        for (start, seed) in starts.zip(0..) {
            let (mut sim, mut orbit) =
                (begin_at(&level, start.at + heading(start.facing) * 0.3, start.facing), Orbit::default());
            sim.round().into_iter().for_each(|round| orbit.rise_over(round));
            for tick in 0..if name == "stampede" { 300 } else { 1200 } {
                let roll = |every: i32, which| noise::hash(IVec3::new(tick / every, seed, which));
                let held = [
                    (Button::Run, roll(120, 1) > 0.3),
                    (Button::Jump, roll(14, 2) > 0.75),
                    (Button::Crouch, roll(90, 3) > 0.9),
                ];
                let held = held.into_iter().filter(|(_, is_down)| *is_down).map(|(button, _)| button).collect();
                sim.step(&PlayerInput { stick: heading(roll(100, 0) * 360.0).xz(), held, ..PlayerInput::default() });
                if sim.level().built_in != level.built_in {
                    break;
                }
                let now = sim.snapshot();
                orbit.turn(Vec2::new(roll(45, 4) - 0.5, roll(45, 5) - 0.5) * Vec2::new(7.0, 1.6));
                orbit.heed(&now, sim.level());
                let (cat, view) = (now.player().middle, orbit.follow(DT, now.player(), &sim, false));
                // Over a field, a silhouette shows what a hedge hides.
                let is_hidden = !orbit.is_overhead() && is_behind_something_bulky(cat, &view, &sim);
                let (is_whole, areas) = (holds(&view, Head { at: cat, radius: 0.25 }, 1.0), area(cat, &view) / usual);
                places.insert((name.clone(), (cat * 2.0).as_ivec3().to_array()));
                largest = largest.max(areas);
                if is_hidden || !is_whole || areas > MOST_AREAS {
                    faults.push(format!(
                        "{name} at {cat}: hidden {is_hidden}, whole {is_whole}, {areas} areas, {view:?}"
                    ));
                }
            }
        }
    }
    println!("{} places, at most {largest} times the usual area", places.len());
    assert!(
        faults.is_empty(),
        "{} faults: {:#?}",
        faults.len(),
        faults.iter().step_by(faults.len() / 20 + 1).collect::<Vec<_>>()
    );
    assert!(places.len() > 5_000);
}

/// Begins a talk with `who` from each side that a cat can, nearer and further, and says how many there were and what was wrong with them.
fn talk_from_all_sides(level: &Level, who: &str, faults: &mut Vec<String>) -> usize {
    /// The card is below this share of the screen.
    const CARD: f32 = 0.72;
    let (theirs, usual) = (Sim::new(level.clone(), Start::default()).snapshot().get(who).unwrap().at, usual_area());
    let talk = |bearing: &f32| {
        let (mut sim, mut orbit) = (
            begin_at(level, theirs - heading(*bearing) * (0.25 + bearing / 450.0) + Vec3::Y * 0.05, *bearing),
            Orbit::default(),
        );
        let has_room = sim.clearance(sim.snapshot().player().middle, 0.12) == 0.12;
        orbit.start_behind(*bearing);
        let follow = |tick| {
            sim.step(&PlayerInput {
                held: (tick == 8).then_some(Button::Interact).into_iter().collect(),
                ..PlayerInput::default()
            });
            orbit.heed(&sim.snapshot(), sim.level());
            look(&mut orbit, &sim)
        };
        let view = (0..150).map(follow).fold(Viewpoint::default(), |_, last| last);
        let Some(heads) = orbit.talk().filter(|_| has_room).map(|talk| talk.heads) else { return false };
        let wrong = [
            ("cut off", heads.iter().any(|head| !holds(&view, *head, CARD))),
            ("hidden", heads.iter().any(|head| is_behind_something_bulky(head.at, &view, &sim))),
            ("overlapping", heads[0].overlaps(heads[1], view.eye)),
            ("too large", area(sim.snapshot().player().middle, &view) > MOST_AREAS * usual),
        ];
        faults.extend(
            wrong.iter().filter(|(_, is)| *is).map(|(what, _)| format!("{who} at {theirs} from {bearing}: {what}")),
        );
        true
    };
    [0.0, 90.0, 180.0, 270.0].into_iter().filter(talk).count()
}

#[test]
fn in_every_talk_both_heads_are_whole_apart_and_in_sight() {
    let (mut faults, mut talks) = (Vec::new(), 0);
    for name in Level::built_in_names() {
        let mut level = Level::built_in(&name).unwrap();
        for thing in &mut level.things {
            if let Kind::Talker(talker) = &mut thing.kind {
                talker.needs = None;
            }
        }
        let talkers: Vec<_> =
            level.things.iter().filter(|it| matches!(it.kind, Kind::Talker(_))).map(|it| it.id.clone()).collect();
        for who in talkers.into_iter().chain(named_cats::all().keys().filter(|_| name == "valley").cloned()) {
            let hours = if named_cats::all().contains_key(&who) { &[9.5, 18.5][..] } else { &[9.5] };
            let at_hour = |hour: &f32| {
                level.calendar =
                    level.calendar.map(|_| serde_json::from_str(&format!(r#"{{ "hour": {hour} }}"#)).unwrap());
                talk_from_all_sides(&level, &who, &mut faults)
            };
            let count: usize = hours.iter().map(at_hour).sum();
            faults.extend((count == 0).then(|| format!("{name}: no talk with {who}")));
            talks += count;
        }
    }
    println!("{talks} talks");
    assert!(faults.is_empty(), "{faults:#?}");
}
