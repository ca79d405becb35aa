//! The light on floors and walls that never changes: dark corners, shade where things stand, and the light of what glows.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles, Vec4};
use level::{Level, Placement, Volume, noise::smoothstep, props::Prop};

use crate::{
    Squares,
    glows::{self, Glow},
    masonry,
};

/// The metres within which the largest thing shades a surface.
const REACH: f32 = 0.9;
/// Metres. What is wider is the ground itself.
const WIDEST: f32 = 30.0;
/// So many at most are kept for one square, however many are piled there.
const MOST_NEAR: usize = 64;

pub struct Surroundings {
    obstacles: Vec<Volume>,
    /// By their indices.
    near: Squares<u32>,
    glows: Squares<Glow>,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self { obstacles: Vec::new(), near: Squares::new(2.0), glows: Squares::new(4.0) }
    }
}

impl Surroundings {
    pub fn of(level: &Level) -> Self {
        let mut surroundings = Self::default();
        // Most of a valley's props stand on its terrain, far from any slab.
        let mut paved = Squares::new(WIDEST * 2.0);
        for (min, max) in level.slabs.iter().map(|slab| slab.volume.grown(WIDEST / 4.0).bounds()) {
            paved.spread(min.xz(), max.xz(), 1, ());
        }
        let is_near_a_slab = |at: Vec3| paved.near(at.xz(), 0.0).next().is_some();

        let blocks = level.slabs.iter().filter(|it| it.seen_from.is_none() && !masonry::is_see_through(it.material));
        let mut obstacles: Vec<_> = blocks.map(|slab| slab.volume).collect();
        let mut by_prop = BTreeMap::new();
        for placed in level.props.iter().filter(|placed| placed.is_always_there() && is_near_a_slab(placed.at)) {
            let boxes = by_prop.entry(&placed.prop.name).or_insert_with(|| boxes_of(placed.prop));
            obstacles.extend(boxes.iter().map(|volume| in_the_world(volume, placed)));
        }
        obstacles.retain(|volume| volume.size.max_element() < WIDEST);
        for (volume, index) in obstacles.iter().zip(0..) {
            let (min, max) = volume.grown(REACH).bounds();
            surroundings.near.spread(min.xz(), max.xz(), MOST_NEAR, index);
        }
        surroundings.obstacles = obstacles;
        // Outdoors they come and go with the night, and roaches would not mind a light that their probes lack.
        if level.indoors && !level.has_roaches() {
            let is_steady = |(index, glow): &(usize, Glow)| !glow.is_a_lamp && level.props[*index].is_always_there();
            for (_, glow) in glows::of_level(level).into_iter().filter(is_steady).filter(|it| it.1.range < WIDEST) {
                surroundings.glows.spread(glow.at.xz() - glow.range, glow.at.xz() + glow.range, MOST_NEAR, glow);
            }
        }
        surroundings
    }

    /// The light that falls on a point of a surface, and fourth how open it is, from 0 to 1.
    pub fn at(&self, point: Vec3, normal: Vec3, room: Option<Volume>) -> Vec4 {
        let obstacles = self.near.near(point.xz(), 0.0).map(|index| &self.obstacles[*index as usize]);
        let past_things: f32 = obstacles.map(|obstacle| 1.0 - shade_of(obstacle, point, normal)).product();
        let openness = past_things.max(0.3) * room.map_or(1.0, |room| openness_in(room, point));
        let is_in_the_room = |glow: &&Glow| room.is_none_or(|room| room.distance_to(glow.at) < 0.25);
        let glows = self.glows.near(point.xz(), 0.0).filter(is_in_the_room);
        let light: Vec3 = glows.map(|glow| glow.colour * glow.strength_at(point)).sum();
        (light * 1.6 / (light.max_element() + 0.8)).extend(openness)
    }
}

/// Round each of a prop's solid parts, or round all of a prop that has none and stands up from the floor.
fn boxes_of(prop: &Prop) -> Vec<Volume> {
    // A box round something round would shade its corners too.
    let round = |corners: &Vec<Vec3>| {
        let shrink = if corners.len() > 8 { Vec3::new(0.75, 1.0, 0.75) } else { Vec3::ONE };
        Volume::around(corners.iter().copied()).map(|volume| Volume { size: volume.size * shrink, ..volume })
    };
    let is_clutter = prop.size().max_element() < 1.5 && prop.parts.iter().all(|it| it.sheer.is_none() && it.glow < 0.5);
    match prop.hulls() {
        [] if is_clutter => vec![Volume { size: prop.size() * 0.6, ..prop.bounds() }],
        hulls => hulls.iter().filter_map(round).collect(),
    }
}

fn in_the_world(volume: &Volume, placed: &Placement) -> Volume {
    let centre = placed.transform().transform_point3(volume.centre);
    Volume { centre, size: volume.size * placed.scale, rotation: level::turned(placed.facing) }
}

/// From 0 to 1. Only what stands out in front of a surface shades it, and so a block does not shade itself.
fn shade_of(obstacle: &Volume, point: Vec3, normal: Vec3) -> f32 {
    let Volume { centre, size, rotation } = *obstacle;
    let girth = size.element_sum() - size.min_element() - size.max_element();
    let nearness = 1.0 - obstacle.distance_to(point) / (0.3 + girth * 0.6).min(REACH);
    if nearness <= 0.0 {
        return 0.0;
    }
    let standing_out = (centre - point).dot(normal) + (rotation.inverse() * normal).abs().dot(size) / 2.0;
    nearness * nearness.sqrt() * smoothstep(0.04, 0.45, standing_out) * (0.3 + girth).min(0.66)
}

/// Less than 1 where two sides of a room meet, and high up its walls.
fn openness_in(room: Volume, point: Vec3) -> f32 {
    let mut to_sides = (room.size / 2.0 - (point - room.centre).abs()).to_array();
    to_sides.sort_by(f32::total_cmp);
    let reach = (room.size.x.min(room.size.z) * 0.25).min(2.6);
    let in_a_corner = |distance: f32| 0.52 + 0.48 * smoothstep(-0.25 * reach, reach, distance);
    in_a_corner(to_sides[1]) * in_a_corner(to_sides[2]) * (1.0 - 0.35 * smoothstep(2.5, 9.0, point.y - room.bottom()))
}
