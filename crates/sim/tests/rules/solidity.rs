//! What is drawn is solid, and what is solid is drawn.

use std::collections::BTreeMap;

use glam::{FloatExt, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use level::{
    Kind, Level, Placement, Volume, kinds,
    props::{self, Part, Prop, Shape},
};
use whiskerwatt_sim::{Sim, Start};

use crate::play::*;

const FAR_CAT: &str = "{ kind = 'player', at = [900, 0, 0] }";
/// The radius of a ball that would hide most of a cat.
const BULKY: f32 = 0.2;
/// Metres above a prop's foot, or the top of its climb, that a cat can get to.
const REACH: f32 = 2.6;

/// Balls that lie within a shape. A hollow or flat one has none.
fn inner_balls(shape: &Shape) -> Vec<Vec4> {
    let within = |half: Vec3| {
        let (radius, corners) = (half.min_element(), Volume::between(-half, half).grown(-half.min_element()).corners());
        corners
            .into_iter()
            .map(|corner| (corner * 0.7).extend(radius * 0.9))
            .chain([Vec3::ZERO.extend(radius)])
            .collect()
    };
    match shape {
        Shape::Box(size) => within(size / 2.0),
        Shape::Ball(radii) => within(radii * 0.9),
        Shape::Rock { radii, .. } => within(radii * 0.66),
        Shape::Lumps(balls) => balls.clone(),
        Shape::Limb(joints) => joints.array_windows().map(|[from, to]| from.lerp(*to, 0.5)).collect(),
        Shape::Lathe(profile) if profile.is_sorted_by_key(|point| point.y) => {
            let (foot, top) = (profile[0].y, profile[profile.len() - 1].y);
            let middles = profile.array_windows().map(|[from, to]| from.lerp(*to, 0.5));
            middles.map(|it| (Vec3::Y * it.y).extend((it.x * 0.8).min(it.y - foot).min(top - it.y))).collect()
        }
        Shape::Prism { outline, depth } => {
            let middle = outline.iter().sum::<glam::Vec2>() / outline.len() as f32;
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            let room = sides.map(|(from, to)| (to - from).normalize_or_zero().perp_dot(middle - from).abs());
            vec![middle.extend(0.0).extend(room.fold(depth / 2.0, f32::min))]
        }
        _ => Vec::new(),
    }
}

fn looks_solid(part: &Part) -> bool {
    !(part.hidden || part.soft || part.walk || part.foliage || part.sheer.is_some() || part.sway > 0.0)
}

/// The index of each part of a placed prop that a cat could get inside.
fn hollow_parts(placed: &Placement, sim: &Sim) -> Vec<usize> {
    let (level, prop) = (sim.level(), placed.prop);
    let highest = prop.climbs.iter().map(|climb| climb.to.y).fold(0.0, f32::max) * placed.scale.y + placed.at.y + REACH;
    let is_in_a_room =
        |at: Vec3| level.things.iter().any(|it| matches!(it.kind, Kind::Room(_)) && it.volume().contains(at));
    let can_be_reached = |at: Vec3| {
        let is_on_land = |land: &level::terrain::Terrain| land.is_within_rim(at.xz()) && at.y > land.height(at.xz());
        at.y < highest && level.terrain.as_ref().is_none_or(is_on_land) && (!level.indoors || is_in_a_room(at))
    };
    let is_hollow = |part: &Part| {
        let balls = inner_balls(&part.shape);
        part.copies().any(|copy| {
            balls.iter().any(|ball| {
                let (at, radius) =
                    ((placed.transform() * copy).transform_point3(ball.xyz()), ball.w * placed.scale.min_element());
                radius >= BULKY && can_be_reached(at) && sim.clearance(at, radius) > radius.lerp(BULKY, 0.5) * 0.75
            })
        })
    };
    let parts = prop.parts.iter().enumerate();
    parts
        .filter(|(_, part)| !prop.backdrop && !part.solid && looks_solid(part) && is_hollow(part))
        .map(|(index, _)| index)
        .collect()
}

fn hollow_props(level: Level) -> BTreeMap<&'static str, Vec<usize>> {
    let sim = Sim::new(level, Start::default());
    // One that is not there yet is tried alone.
    let faults = sim.level().props.iter().filter(|placed| placed.is_always_there());
    faults
        .map(|placed| (placed.prop.name.as_str(), hollow_parts(placed, &sim)))
        .filter(|(_, parts)| !parts.is_empty())
        .collect()
}

fn alone(prop: &Prop) -> Level {
    level(&[&format!("{{ kind = 'prop', prop = '{}', at = [0, 0, 0] }}", prop.name), FAR_CAT])
}

#[test]
fn in_no_level_can_a_cat_get_inside_anything_that_looks_solid() {
    let mut faults = BTreeMap::new();
    for level in Level::built_in_names().iter().map(|name| Level::built_in(name).unwrap()) {
        let passing: BTreeMap<_, _> = level
            .props
            .iter()
            .filter(|it| !it.is_always_there() && it.prop.seasons.is_empty())
            .map(|it| (&it.prop.name, it.prop))
            .collect();
        faults.extend(passing.into_values().flat_map(|prop| hollow_props(alone(prop))));
        faults.extend(hollow_props(level));
    }
    assert!(faults.is_empty(), "these parts are not solid: {faults:?}");
    // A crate's solid is its thing's, and not its prop's.
    assert!(hollow_props(alone(&props::all()["crate"])).contains_key("crate"));
}

#[test]
fn nor_inside_any_that_moves_or_that_a_town_is_built_of() {
    let valley = Level::built_in("valley").unwrap();
    let movers = valley.things.iter().filter_map(|thing| thing.kind.get::<kinds::Mover>());
    let mut largest = BTreeMap::<&str, Vec3>::new();
    for (prop, scale) in movers.map(|mover| (mover.prop.as_str(), mover.scale)) {
        largest.insert(prop, largest.get(prop).map_or(scale, |other| other.max(scale)));
    }
    let of_movers = largest
        .into_iter()
        .map(|(prop, scale)| format!("{{ kind = 'prop', prop = '{prop}', at = [0, 0, 0], scale = {scale} }}"));
    let of_pieces = level::town::piece_types().values().map(|piece| {
        let rotor = piece.rotor.iter().map(|it| format!(", {{ kind = 'prop', prop = '{}', at = {} }}", it.prop, it.at));
        format!("{{ kind = 'prop', prop = '{}', at = [0, 0, 0] }}{}", piece.prop().name, String::from_iter(rotor))
    });
    let faults = of_movers.chain(of_pieces).flat_map(|things| hollow_props(level(&[&things, FAR_CAT])));
    assert_eq!(Vec::from_iter(faults), []);
}

/// Of the solid tops on a grid, how many have nothing drawn near them, and how many there are.
fn tops_on_air(prop: &Prop, drawn: &Prop) -> (usize, usize) {
    const NEAR: f32 = 0.15;
    let Some(bounds) = Volume::around(prop.hulls().iter().flatten().copied()) else { return (0, 0) };
    let (sim, (min, max)) = (Sim::new(alone(prop), Start::default()), bounds.bounds());
    let parts = drawn.parts.iter().filter(|part| !part.hidden).flat_map(Part::corners);
    let parts: Vec<_> = parts.filter_map(Volume::around).collect();
    let grid = level::terrain::grid(glam::IVec2::ZERO, glam::IVec2::splat(7)).map(|cell| (cell.as_vec2() + 0.5) / 8.0);
    let tops = grid
        .filter_map(|share| sim.ray(min + (max - min) * share.extend(1.0).xzy() + Vec3::Y, Vec3::NEG_Y, max.y + 1.0));
    let tops: Vec<_> = tops.filter(|top| top.normal.y > 0.7).map(|top| top.point).collect();
    (tops.iter().filter(|top| parts.iter().all(|part| part.distance_to(**top) > NEAR)).count(), tops.len())
}

#[test]
fn no_prop_has_a_solid_top_where_nothing_is_drawn() {
    let stand_ins = props::all().values().filter(|prop| prop.parts.iter().any(|part| part.solid && part.hidden));
    let faults =
        stand_ins.map(|prop| (&prop.name, tops_on_air(prop, prop))).filter(|(_, (on_air, all))| on_air * 8 > *all);
    assert_eq!(faults.collect::<Vec<_>>(), []);
    assert!(tops_on_air(&props::all()["bale"], &props::all()["apple"]).0 > 40);
}

#[test]
fn a_hedgerow_and_a_rim_rock_stop_a_cat_and_long_grass_does_not() {
    for (prop, stops) in [("hedgerow", true), ("rim_rock", true), ("tall_grass", false)] {
        let mut play = Play::on_floor(&[&format!("{{ kind = 'prop', prop = '{prop}', at = [0, 0, 6] }}")]);
        assert_eq!(play.steps("{ seconds = 5, move = [0, 1] }").cat().at.z < 6.0, stops, "{prop}");
    }
}
