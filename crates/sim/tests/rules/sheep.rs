//! Sheep.

use glam::{Vec3, Vec3Swizzles};
use level::{KindName, Level};
use whiskerwatt_sim::{Sim, Start, ThingState, sheep::SheepEvent, valley::SavedSpot};

use crate::play::*;

fn sheep_at(metres: f32) -> Play {
    Play::on_floor(&[&format!("{{ kind = 'sheep', id = 's', at = [0, 0, {metres}], home_radius = 2 }}")])
}

fn has_fled(play: &Play) -> bool {
    play.states_of("s").contains(&ThingState::FLEE)
}

#[test]
fn a_sheep_grazes_and_wanders_within_its_home() {
    let mut play = sheep_at(7.0);
    let states = play.steps("{ seconds = 90 }").states_of("s");
    assert!(states.len() > 8 && states.chunks(2).all(|pair| [ThingState::GRAZE, ThingState::WANDER].starts_with(pair)));
    let furthest = play.track("s").iter().map(|at| at.distance(Vec3::Z * 7.0)).fold(0.0, f32::max);
    assert!((1.0..2.2).contains(&furthest), "{furthest}");
    assert!(
        play.count(|_: &SheepEvent| true) > 0
            && sheep_at(20.0).steps("{ seconds = 90 }").count(|_: &SheepEvent| true) == 0
    );
}

#[test]
fn it_scatters_from_a_noise_a_swat_or_a_run_but_not_from_a_walk_or_from_afar() {
    for (metres, step, scatters) in [
        (8.0, "press = ['meow']", true),
        (8.0, "press = ['laser']", true),
        (12.0, "press = ['meow']", false),
        (3.0, "press = ['swat']", true),
        (8.0, "press = ['swat']", false),
        (6.0, "move = [0, 1], hold = ['run']", true),
        (4.0, "move = [0, 1]", false),
    ] {
        let mut play = sheep_at(metres);
        assert_eq!(has_fled(play.steps(&format!("{{ seconds = 1.5, {step} }}"))), scatters, "{step} at {metres}");
        assert_eq!(play.thing("s").at.z > metres + 2.0, scatters);
        assert_eq!(play.count(|_: &SheepEvent| true), usize::from(scatters));
    }
}

#[test]
fn it_drifts_home_after_a_fright_and_gives_room_to_a_cat_that_walks_up() {
    let mut play = sheep_at(6.0);
    assert!(play.steps("{ seconds = 2, press = ['meow'] }").thing("s").at.distance(Vec3::Z * 6.0) > 4.0);
    assert!(play.steps("{ seconds = 20 }").thing("s").at.distance(Vec3::Z * 6.0) < 2.2);
    let mut play = sheep_at(3.0);
    play.steps("{ seconds = 4, move = [0, 1] }");
    let gaps = play.track("s").into_iter().zip(play.track("player")).map(|(sheep, cat)| sheep.distance(cat));
    assert!(!has_fled(&play) && (0.9..1.3).contains(&gaps.fold(f32::MAX, f32::min)));
}

#[test]
fn the_committee_breaks_up_at_a_meow() {
    let valley = Level::built_in("valley").unwrap();
    let mut save = Sim::new(valley.clone(), Start::default()).save().unwrap();
    save.set(Some(SavedSpot { at: valley.thing("sheep_meeting").unwrap().at, facing: 270.0 }));
    let mut play = Play::of(Sim::load_in(valley, &save));
    let spread = |play: &Play| {
        let now = play.sim.snapshot();
        let flock: Vec<_> = now.of_kind(KindName::Sheep).map(|sheep| sheep.at.xz()).collect();
        flock.iter().flat_map(|one| flock.iter().map(|other| one.distance(*other))).fold(0.0, f32::max)
    };
    let before = spread(play.steps("{ seconds = 1 }"));
    assert!(spread(play.steps("{ seconds = 1.5, press = ['meow'] }")) > before + 2.0);
    assert_eq!(play.count(|_: &SheepEvent| true), 4);
}
