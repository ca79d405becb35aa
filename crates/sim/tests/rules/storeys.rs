//! The navigation of a living level: floors above the ground, jumps between them, and solids that come and go.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use level::{Kind, Level, kinds::Effect};
use whiskerwatt_sim::{Sim, Start, ThingState, valley::SavedSpot};

use crate::{
    bot::{Bot, meadow},
    play::*,
};

fn outdoors(things: &[&str]) -> Play {
    Play::of(Sim::new(meadow("", &[&[CAT], things].concat()), Start::default()))
}

#[test]
fn a_cat_jumps_up_from_floor_to_floor_but_not_to_one_that_is_too_high() {
    for (step, arrives) in [(Some(block([8.0, 0.6, 4.0], [2.0, 1.2, 2.0])), true), (None, false)] {
        let top = block([8.0, 1.2, 7.0], [3.0, 2.4, 3.0]);
        let mut play = outdoors(
            &[&step.unwrap_or_default(), &top, &walker("tom", [8.0, 0.0, -2.0], [8.0, 2.4, 7.0])]
                .into_iter()
                .map(String::as_str)
                .filter(|it| !it.is_empty())
                .collect::<Vec<_>>(),
        );
        assert_eq!(play.steps("{ seconds = 15 }").thing("tom").at.y > 2.3, arrives);
    }
}

#[test]
fn one_cat_goes_over_a_deck_while_another_goes_under_it() {
    let mut play = outdoors(&[
        &block([10.0, 1.3, 0.0], [2.0, 0.2, 14.0]),
        &walker("over", [10.0, 1.4, -6.0], [10.0, 1.4, 6.0]),
        &walker("under", [4.0, 0.0, 0.0], [16.0, 0.0, 0.0]),
    ]);
    play.steps("{ seconds = 12 }");
    assert!(play.track("over").iter().all(|at| at.y > 1.3) && play.thing("over").at.z > 5.0);
    assert!(play.track("under").iter().all(|at| at.y < 0.1) && play.thing("under").at.x > 15.0);
}

#[test]
fn the_way_across_the_river_is_by_the_bridge() {
    let bot = Bot::in_valley(0);
    let [from, to] = [vec3(-66.0, 0.0, 38.0), vec3(-98.0, 0.0, 38.0)];
    let way: Vec<_> = std::iter::once(from.xz()).chain(bot.sim.way(from, to)).collect();
    let crossing = way.array_windows().find(|[from, to]| from.x > -82.0 && to.x <= -82.0).unwrap();
    assert!(crossing.iter().all(|corner| (corner.y - 30.0).abs() < 1.5), "{way:?}");
}

/// A long wall that is there only once the cat has the yarn.
fn walled() -> Play {
    outdoors(&[
        "{ kind = 'pickup', at = [0, 0, 0.5], item = 'yarn' }",
        "{ kind = 'prop', prop = 'stone_wall', at = [0, 0, 6], scale = [12, 4, 2], needs = 'yarn' }",
    ])
}

#[test]
fn a_solid_prop_that_comes_later_stops_the_cat_and_turns_the_way_aside_alike_in_every_run() {
    const TAKE: &str = "{ seconds = 0.2 }, { seconds = 1, press = ['interact'] },";
    const WALK: &str = "{ seconds = 6, move = [0, 1] }";
    let detour = |play: &Play| play.sim.way(Vec3::ZERO, Vec3::Z * 12.0).iter().any(|corner| corner.x.abs() > 11.0);
    assert!(!detour(walled().steps("{ seconds = 1 }")) && walled().steps(WALK).cat().at.z > 8.0);
    let [mut first, mut second] = [walled(), walled()];
    assert!(detour(first.steps(TAKE)) && first.steps(WALK).cat().at.z < 6.0);
    assert_eq!(second.steps(TAKE).steps(WALK).sim.state_hash(), first.sim.state_hash());
}

#[test]
fn the_towns_land_is_wide_and_clear_and_has_a_slope_a_stream_and_big_trees() {
    let valley = Level::built_in("valley").unwrap();
    let (land, terrain) = (valley.thing("town_land").unwrap(), valley.terrain.as_ref().unwrap());
    let is_on_it = |at: Vec3| ((at - land.at).xz() / land.volume().size.xz()).length() < 0.5;
    let sim = Sim::new(valley.clone(), Start::default());
    let cells = level::terrain::grid(glam::IVec2::splat(-32), glam::IVec2::splat(32));
    let ground: Vec<_> =
        cells.map(|cell| terrain.ground(land.at.xz() + cell.as_vec2())).filter(|at| is_on_it(*at)).collect();
    let is_wet = |at: &&Vec3| valley.waters().any(|water| water.contains(**at));
    let is_open = |at: &&Vec3| !is_wet(at) && sim.clearance(**at + Vec3::Y * 0.6, 0.3) >= 0.3;
    // Square metres, two to a cat.
    assert!(ground.iter().filter(is_open).count() > 2000 && ground.iter().filter(is_wet).count() > 30);
    assert!(ground.iter().any(|at| at.y > 4.0));
    assert!(valley.props.iter().filter(|placed| is_on_it(placed.at) && placed.prop.name == "giant_oak").count() >= 3);
    assert!(land.at.distance(valley.thing("home").unwrap().at) < 60.0);
}

#[test]
fn a_saved_cat_wakes_on_safe_ground_whatever_has_been_put_where_it_stood() {
    let bot = Bot::in_valley(0);
    let valley = bot.sim.level();
    let ground = |x, z| valley.terrain.as_ref().unwrap().ground(Vec2::new(x, z));
    let fire = valley.things.iter().find(|thing| matches!(thing.kind, Kind::Camp(_))).unwrap().at;
    // Under the ground, in a new tree, over the new brook and in a fire.
    for at in [ground(60.0, -60.0) - Vec3::Y * 2.0, ground(60.0, -47.0), ground(77.5, -56.0) + Vec3::Y, fire] {
        let mut save = bot.sim.save().unwrap();
        save.get_mut::<SavedSpot>().unwrap().at = at;
        let mut play = Play::of(Sim::load(&save).unwrap());
        let cat = play.steps("{ seconds = 2 }").cat();
        assert!(cat.state == ThingState::IDLE && cat.seconds_of(Effect::Burning).is_none(), "{at}: {:?}", cat.state);
        assert!(cat.at.xz().distance(at.xz()) < 3.0 && play.sim.clearance(cat.middle, 0.2) > 0.15, "{at}");
    }
    let mut play = starting_at(valley, fire + Vec3::Y * 0.3);
    assert!(play.steps("{ seconds = 1 }").cat().seconds_of(Effect::Burning).is_some(), "the fire is real");
}
