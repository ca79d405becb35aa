//! A bot that only runs, jumps and climbs finds its way on to every roof in the valley.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Level, Placement, Volume};
use whiskerwatt_sim::ThingState;

use crate::play::*;

/// The mill, the barn and the lighthouse are climbed by the scripts of their toys.
const BUILDINGS: &str = "bramble_hut bramble_hut_tall bramble_stall reed_hut reed_hut_tall reed_stall crag_hut crag_hut_tall \
    crag_stall wild_den home_den pump_house ruin_dome farmhouse open_shed silo hen_coop wishing_well treehouse old_tent \
    charcoal_kiln shy_awning far_mast mine_head";
/// The bot gives up after trying every way on from so many places.
const PATIENCE: usize = 40;

fn bearings() -> impl Iterator<Item = Vec2> {
    (0..12).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 12.0))
}

/// Where the cat comes to rest after a double jump, and after climbing whatever it catches.
fn leap(level: &Level, from: Vec3, stick: Vec2) -> Vec3 {
    let (mut play, stick) = (starting_at(level, from + Vec3::Y * 0.02), (stick * 0.99).to_array());
    let jump = format!("{{ seconds = 0.35, move = {stick:?}, press = ['jump'], hold = ['jump'] }}");
    if play.steps(&format!("{{ seconds = 0.1 }}, {jump}, {{ ticks = 1, move = {stick:?} }}")).cat().state
        != ThingState::CLIMB
    {
        play.steps(&jump);
    }
    let push = format!("{{ seconds = 0.15, move = {stick:?} }}");
    let is_rising = |play: &mut Play| matches!(play.steps(&push).cat().state, ThingState::CLIMB | ThingState::JUMP);
    (0..200).find(|_| !is_rising(&mut play));
    play.steps("{ seconds = 1.5 }").cat().at
}

/// Whether the cat can rest under open sky, as high as the middle one of the building's drawn tops.
fn reaches_the_roof(placed: &Placement) -> bool {
    let (name, scale) = (&placed.prop.name, placed.scale.y);
    let level = level(&[FLOOR, CAT, &format!("{{ kind = 'prop', prop = '{name}', at = [0, 0, 0], scale = {scale} }}")]);
    let drawn = placed.prop.parts.iter().filter(|part| !part.hidden).flat_map(|part| part.corners()).flatten();
    let (min, max) = Volume::around(drawn.map(|corner| corner * scale)).unwrap().bounds();
    let sim = starting_at(&level, Vec3::X * 35.0).sim;
    let top_at = |at: Vec2| sim.ray(at.extend(max.y + 1.0).xzy(), Vec3::NEG_Y, max.y + 2.0).unwrap().point.y;
    let grid = level::terrain::grid(glam::IVec2::ZERO, glam::IVec2::splat(15));
    let mut tops: Vec<_> =
        grid.map(|cell| top_at(min.xz() + (max - min).xz() * (cell.as_vec2() + 0.5) / 16.0)).collect();
    tops.retain(|top| *top > 0.8);
    tops.sort_by(f32::total_cmp);
    let Some(roof) = tops.get(tops.len() / 2) else { return false };

    let beside_a_wall = |out: Vec2| {
        let mut way_in = (0..150).rev().map(|step| out * step as f32 * 0.2);
        way_in.find(|at| top_at(at - out * 0.8) > 0.5).unwrap_or(out)
    };
    let below_a_climb =
        placed.prop.climbs.iter().filter(|climb| climb.from.y < 1.0).map(|climb| climb.from.xz() * scale);
    let starts = bearings().map(beside_a_wall).chain(below_a_climb.map(|foot| foot + foot.normalize_or_zero() * 0.6));
    let mut untried: Vec<_> = starts.map(|at| at.extend(0.0).xzy()).collect();
    let mut seen = untried.clone();
    for _ in 0..PATIENCE {
        let Some(from) = untried.pop() else { break };
        let inward = -from.xz().normalize_or(Vec2::X);
        for stick in bearings().flat_map(|turn| [inward.rotate(turn), inward.rotate(turn) * 0.5]) {
            let at = leap(&level, from, stick);
            if at.y > roof - 0.3 && at.y > top_at(at.xz()) - 0.3 {
                return true;
            }
            if at.y > 0.3 && seen.iter().all(|other| other.distance(at) > 0.5) {
                seen.push(at);
                untried.push(at);
            }
        }
        untried.sort_by(|one, other| one.y.total_cmp(&other.y));
    }
    false
}

#[test]
fn every_roof_can_be_reached_but_not_that_of_a_dovecote_on_its_pole() {
    let valley = Level::built_in("valley").unwrap();
    let tallest = |name: &str| {
        let placed = valley.props.iter().filter(|placed| placed.prop.name == name);
        placed
            .max_by(|one, other| one.scale.y.total_cmp(&other.scale.y))
            .unwrap_or_else(|| panic!("there is no {name}"))
    };
    let out_of_reach: Vec<_> = BUILDINGS.split_whitespace().filter(|name| !reaches_the_roof(tallest(name))).collect();
    assert!(out_of_reach.is_empty(), "{out_of_reach:?}");
    assert!(!reaches_the_roof(tallest("dovecote")));
}
