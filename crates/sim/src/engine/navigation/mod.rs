//! Where creatures can walk: a mesh of convex polygons baked from the level's solids, and lines and paths over it.

mod bake;
mod holes;
mod lines;
mod open_ground;
mod polygon;
mod search;
mod tiles;

use std::ops::Range;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::Volume;
use polygon::Polygon;
pub(crate) use search::{Corner, Search};
use tiles::WalkingArea;

use super::{level_things::CurrentLevel, physics::Physics, state::ThingState};

/// A door, a crate, a platform's berth or a pool that drains. The mesh runs through its box, and walkers do so only
/// once it is open, broken or empty.
#[derive(Component)]
pub(crate) struct Gate(pub Volume);

/// Where the level's creatures start and may go. It is there until the mesh has been baked.
#[derive(Resource, Default)]
pub(crate) struct WalkingRanges {
    starts: Vec<Vec3>,
    areas: Vec<WalkingArea>,
}

impl WalkingRanges {
    pub fn add(&mut self, start: Vec3, visits: &[Vec3], range: f32) {
        self.starts.push(start);
        self.areas.push(WalkingArea::around(start, visits, range));
    }
}

/// A point of the mesh. The polygon tells which storey it is on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    pub polygon: u32,
    pub at: Vec2,
}

#[derive(Resource, Default)]
pub(crate) struct NavMesh {
    polygons: Vec<Polygon>,
    /// The middle of each tile, and its polygons.
    tiles: Vec<(Vec2, Range<u32>)>,
    /// Each gate, and whether it is open.
    gates: Vec<(Entity, bool)>,
    /// For each polygon, a number that it shares with all that can be walked to from it. `None` in a shut gate.
    islands: Vec<Option<u32>>,
    /// Whether it has one storey, and knows no heights.
    is_flat: bool,
}

impl NavMesh {
    fn polygon(&self, index: u32) -> &Polygon {
        &self.polygons[index as usize]
    }

    pub fn is_open(&self, polygon: u32) -> bool {
        self.islands[polygon as usize].is_some()
    }

    /// The height of the ground, if it is the same all over this spot's polygon.
    pub fn level_at(&self, spot: Spot) -> Option<f32> {
        self.polygon(spot.polygon).level
    }

    /// The open spot that is nearest to a point, and its distance.
    pub fn locate(&self, point: Vec3) -> Option<(Spot, f32)> {
        self.nearest(point, |polygon| self.is_open(polygon))
    }

    /// The nearest spot to a point that can be walked to from another, and its distance.
    pub fn locate_from(&self, from: Spot, point: Vec3) -> Option<(Spot, f32)> {
        self.nearest(point, |polygon| self.islands[polygon as usize] == self.islands[from.polygon as usize])
    }

    fn nearest(&self, point: Vec3, allowed: impl Fn(u32) -> bool) -> Option<(Spot, f32)> {
        let point = if self.is_flat { point.with_y(0.0) } else { point };
        let gap = |middle: Vec2| ((point.xz() - middle).abs() - tiles::SIDE / 2.0).max(Vec2::ZERO).length_squared();
        // The tile under the point nearly always has the answer, which then rules out the rest.
        let under = self.tiles.iter().filter(|(middle, _)| gap(*middle) == 0.0);
        let (mut best, mut least) = (None, f32::INFINITY);
        for (middle, polygons) in under.chain(self.tiles.iter().filter(|(middle, _)| gap(*middle) > 0.0)) {
            if gap(*middle) >= least * least {
                continue;
            }
            for index in polygons.clone().filter(|index| allowed(*index)) {
                let polygon = self.polygon(index);
                if polygon.least_distance(point) < least {
                    let nearest = polygon.nearest(point);
                    if nearest.distance(point) < least {
                        (best, least) = (Some(Spot { polygon: index, at: nearest.xz() }), nearest.distance(point));
                    }
                }
            }
        }
        best.map(|spot| (spot, least))
    }

    fn number_islands(&mut self) {
        let passable = |polygon: &Polygon| polygon.gate.is_none_or(|gate| self.gates[gate].1);
        let mut islands = vec![None; self.polygons.len()];
        let mut shore = Vec::new();
        for first in 0..self.polygons.len() as u32 {
            shore.push(first);
            while let Some(index) = shore.pop() {
                if islands[index as usize].is_none() && passable(self.polygon(index)) {
                    islands[index as usize] = Some(first);
                    shore.extend(self.polygon(index).links.iter().map(|link| link.to));
                }
            }
        }
        self.islands = islands;
    }
}

/// Changes the mesh only when a gate opens or shuts, so that its being changed tells walkers to think again.
pub(crate) fn watch_gates(mut mesh: ResMut<NavMesh>, states: Query<&ThingState>) {
    let is_open = |gate| states.get(gate).is_ok_and(|state| state.is_passable());
    if mesh.gates.iter().any(|(gate, open)| is_open(*gate) != *open) {
        mesh.gates.iter_mut().for_each(|(gate, open)| *open = is_open(*gate));
        mesh.number_islands();
    }
}

/// Bakes the mesh wherever the level's creatures may walk, which in a level without any is nowhere.
pub(crate) fn bake_mesh(world: &mut World) {
    let (level, ranges) =
        (world.resource::<CurrentLevel>().0.clone(), world.remove_resource::<WalkingRanges>().unwrap_or_default());
    let mesh = match level.terrain.as_ref().filter(|_| level.calendar.is_some()) {
        Some(terrain) => NavMesh::over(terrain, &level, world.resource()),
        None => {
            let starts: Vec<_> = ranges.starts.iter().map(|at| world.resource::<Physics>().ground_below(*at)).collect();
            NavMesh::bake(world, &level, &starts, &ranges.areas)
        }
    };
    world.insert_resource(mesh);
}
