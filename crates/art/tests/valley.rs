//! Regions, hours, seasons, wide water, far trees and the map.

use std::{path::Path, sync::Arc};

use glam::{IVec2, Vec2, Vec3Swizzles};
use level::{Level, Moment, Season, Source, Weather, props};
use whiskerwatt_art::{
    Detail, Squares, chart,
    climate::CLIMATE,
    forest::is_tree,
    meadow::{Litter, Meadow},
    props::leafiness_of,
    regions::{self, Wash},
    water,
};

/// Fields towards +x and the Hush towards -x, with a pond in the north of the fields.
fn two_regions() -> Level {
    let text = r#"
        format = 1
        things = [
            { kind = "terrain", at = [0, 0, 0], size = [200, 0.1, 200], rim = 1, flats = [{ at = [30, 30], radius = 9, height = -3 }] },
            { kind = "player", at = [0, 1, 0] },
            { kind = "water", at = [0, -3, 0], size = [180, 4, 180] },
            { kind = "territory", id = "west", at = [50, 0, 0], name = "West", region = "fields" },
            { kind = "territory", id = "east", at = [-50, 0, 0], name = "East", region = "hush" },
        ]"#;
    Level::from_source(&Source::new("two regions", text), Path::new("")).unwrap()
}

#[test]
fn the_map_has_north_up_and_positive_x_to_the_left() {
    let picture = chart::paint(&two_regions(), 100);
    let at = |x: i32, z: i32| picture[((50 - z / 2) * 100 + 50 - x / 2) as usize];
    let is_blue = |[red, _, blue, _]: [u8; 4]| blue > red;
    assert_eq!(picture.len(), 100 * 100);
    assert!(is_blue(at(30, 30)) && !is_blue(at(30, -30)), "the pond is in the north of the golden fields");
    assert!(is_blue(at(-40, -30)), "the Hush is violet");
    assert_eq!(at(98, 98), at(-98, -98), "the corners are parchment");
    assert_ne!(at(98, 98), at(30, -30));
}

#[test]
fn regions_keep_their_own_soil_and_meet_without_a_step() {
    let level = two_regions();
    let wash = Wash::new(&level.land, level.terrain.as_ref().unwrap(), |region| region.soil.grass_height, 0.0);
    let heights: Vec<_> = (-50..=50).map(|x| wash.at(Vec2::X * x as f32)).collect();
    let [hush, fields] = ["hush", "fields"].map(|name| regions::all()[name].soil.grass_height);
    assert!(hush != fields && heights[0] == hush && heights[100] == fields);
    assert!(heights.array_windows().all(|[a, b]| (a - b).abs() < (hush - fields).abs() / 10.0));
}

#[test]
fn grass_grows_on_land_and_not_in_a_pond() {
    let meadow = Meadow::new(Arc::new(two_regions()), 0.0);
    assert!(!meadow.grass(IVec2::new(7, -7), 20.0, Litter::default()).is_empty());
    assert!(meadow.grass(IVec2::new(7, 7), 20.0, Litter::default()).is_empty());
}

#[test]
fn wide_water_is_meshed_only_where_it_is_wet() {
    let level = two_regions();
    let tiles = water::tiles(&level.waters().next().unwrap(), level.terrain.as_ref().unwrap());
    let vertices =
        || tiles.iter().flat_map(|tile| tile.fine.vertices.iter().map(|it| (it.position + tile.middle, it.extra.x)));
    assert!(vertices().all(|(at, _)| at.xz().distance(Vec2::splat(30.0)) < 17.0 && at.y == -1.0));
    assert!(vertices().any(|(_, depth)| depth > 1.9) && vertices().any(|(_, depth)| depth < 0.0));
}

#[test]
fn the_light_never_jumps_and_hides_the_change_from_sun_to_moon() {
    for minute in 0..24 * 60 {
        let [now, next] = [minute, minute + 1].map(|minute| Moment::on(0, minute as f32 / 60.0));
        let [tones, later] = [now, next].map(|moment| CLIMATE.tones(moment.hour()));
        assert!(tones.light.distance(later.light) < 0.03, "at {}", now.hour());
        assert!(now.sun().distance(next.sun()) < 0.1 || tones.light.distance(tones.shade) < 0.03, "at {}", now.hour());
    }
    assert!(CLIMATE.tones(12.0).light.distance(CLIMATE.tones(12.0).shade) > 0.5);
}

#[test]
fn no_night_is_too_dark_to_play_in() {
    assert_eq!(
        CLIMATE.weather.len(),
        [Weather::Clear, Weather::Cloud, Weather::Mist, Weather::Rain, Weather::Snow].len()
    );
    for (weather, region) in
        CLIMATE.weather.values().flat_map(|it| regions::all().values().map(move |region| (it, region)))
    {
        let [night, noon] = [0.0, 12.0].map(|hour| CLIMATE.tones(hour).under(&weather.look).within(&region.air));
        assert!(night.shade.y > 0.15 && night.light.y < noon.light.y, "{}", region.title);
    }
}

#[test]
fn a_season_eases_in_but_the_first_spring_follows_no_winter() {
    let winter = |day, hour| {
        let shares = CLIMATE.turning(Moment::on(day, hour));
        shares.iter().filter(|(season, _)| *season == Season::Winter).map(|(_, share)| share).sum::<f32>()
    };
    assert_eq!(
        [winter(0, 1.0), winter(21, 0.0), winter(21, 12.0), winter(22, 0.0), winter(28, 0.0)],
        [0.0, 0.0, 1.0, 1.0, 1.0]
    );
    assert!((0.1..0.9).contains(&winter(21, 3.0)));
    assert!(Season::ALL.iter().all(|season| CLIMATE.seasons.contains_key(season)));
}

#[test]
fn fireflies_are_out_across_midnight_and_not_at_noon() {
    let fireflies = CLIMATE.seasons[&Season::Summer].specks.iter().find(|specks| specks.hover.is_some()).unwrap();
    assert_eq!([23.0, 1.0, 12.0].map(|hour| fireflies.turnout(Moment::on(8, hour))), [1.0, 1.0, 0.0]);
}

#[test]
fn a_tree_has_a_cutout_and_turns_with_the_seasons_and_a_boulder_does_neither() {
    let [oak, boulder] =
        ["oak", "boulder"].map(|name| whiskerwatt_art::props::build(&props::all()[name], Detail::Middle));
    assert!(is_tree(&props::all()["oak"]) && !is_tree(&props::all()["boulder"]));
    assert!(oak.foliage.vertices.iter().all(|vertex| leafiness_of(vertex) > 0.0));
    assert!(oak.opaque.vertices.iter().chain(&boulder.opaque.vertices).all(|vertex| leafiness_of(vertex) == 0.0));
}

#[test]
fn squares_find_what_is_near_and_leave_what_is_far() {
    let mut squares = Squares::new(4.0);
    [-5.0, -0.1, 4.9, 30.0].into_iter().for_each(|x| squares.add(Vec2::X * x, x));
    assert_eq!(squares.near(Vec2::ZERO, 5.0).copied().collect::<Vec<_>>(), [-5.0, -0.1, 4.9]);
}

#[test]
fn no_grass_comes_through_the_floor_of_a_room() {
    let things = "{ kind = 'terrain', at = [0, 0, 0], size = [60, 0.01, 60] }, { kind = 'player', at = [0, 0, 0] },
        { kind = 'room', at = [0, 1.53, 0], size = [18, 3, 18] }";
    let source = level::Source::new("hut", format!("format = 1\nthings = [{things}]"));
    let meadow = Meadow::new(Arc::new(Level::from_source(&source, "".as_ref()).unwrap()), 0.0);
    assert!(
        meadow.grass(IVec2::ZERO, 20.0, Litter::default()).is_empty()
            && !meadow.grass(IVec2::new(-5, 0), 20.0, Litter::default()).is_empty()
    );
}
