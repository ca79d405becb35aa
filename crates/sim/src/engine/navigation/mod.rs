//! Where creatures can walk: a mesh of convex polygons baked from the level's solids, and lines and paths over it.

mod bake;
mod holes;
mod lines;
mod open_ground;
mod polygon;
mod search;
mod tiles;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::Volume;
use open_ground::OpenGround;
use polygon::Polygon;
pub(crate) use search::{Corner, Search};
use tiles::WalkingArea;

use super::{level_things::CurrentLevel, physics::Physics, state::ThingState};
use crate::engine::OrderedQuery;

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
    tiles: Vec<(Vec2, Vec<u32>)>,
    /// Each gate, and whether it is open.
    gates: Vec<(Entity, bool)>,
    /// For each polygon, a number that it shares with all that can be walked to from it. `None` in a shut gate.
    islands: Vec<Option<u32>>,
    /// With this, the heights of its polygons are from the terrain.
    open_ground: Option<OpenGround>,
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

    /// The rough height of a spot that lies above the terrain of open ground.
    pub fn floor_at(&self, spot: Spot) -> Option<f32> {
        self.polygon(spot.polygon).floor
    }

    /// Whether the spot of someone at a height is still one, now that the mesh has changed.
    pub fn still_has(&self, spot: Spot, height: f32) -> bool {
        let polygon = self.polygon(spot.polygon);
        let is_renewed = |ground: &OpenGround| {
            let floor = polygon.floor.unwrap_or_else(|| ground.terrain().height(spot.at));
            !polygon.contains(spot.at) || (floor - height).abs() > 0.3
        };
        self.is_open(spot.polygon) && !self.open_ground.as_ref().is_some_and(is_renewed)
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
        /// Metres. A point further above the terrain than this is sought as if it were at this height.
        const HIGHEST_FLOOR: f32 = 12.0;
        let above = |ground: &OpenGround| (point.y - ground.terrain().height(point.xz())).clamp(0.0, HIGHEST_FLOOR);
        let point = point.with_y(self.open_ground.as_ref().map_or(point.y, above));
        let gap = |middle: Vec2| ((point.xz() - middle).abs() - tiles::SIDE / 2.0).max(Vec2::ZERO).length_squared();
        // The tile under the point nearly always has the answer, which then rules out the rest.
        let under = self.tiles.iter().filter(|(middle, _)| gap(*middle) == 0.0);
        let (mut best, mut least) = (None, f32::INFINITY);
        for (middle, polygons) in under.chain(self.tiles.iter().filter(|(middle, _)| gap(*middle) > 0.0)) {
            if gap(*middle) >= least * least {
                continue;
            }
            for index in polygons.iter().copied().filter(|index| allowed(*index)) {
                let polygon = self.polygon(index);
                if polygon.least_distance(point) < least {
                    let nearest = polygon.nearest(point);
                    if nearest.distance(point) < least {
                        (best, least) = (Some(Spot { polygon: index, at: nearest.xz() }), nearest.distance(point));
                    }
                }
            }
        }
        best.map(|spot| (spot, if self.open_ground.is_some() { spot.at.distance(point.xz()) } else { least }))
    }

    fn number_islands(&mut self) {
        let passable = |polygon: &Polygon| polygon.gate.is_none_or(|gate| self.gates[gate].1);
        let mut islands = vec![None; self.polygons.len()];
        let mut shore = Vec::new();
        for first in self.tiles.iter().flat_map(|(_, polygons)| polygons).copied() {
            shore.push(first);
            while let Some(index) = shore.pop() {
                if islands[index as usize].is_none() && passable(self.polygon(index)) {
                    islands[index as usize] = Some(first);
                    let Polygon { links, jumps, .. } = self.polygon(index);
                    shore.extend(links.iter().map(|link| link.to).chain(jumps.iter().map(|jump| jump.to)));
                }
            }
        }
        self.islands = islands;
    }
}

/// Changes the mesh only when a gate opens or shuts, so that its being changed tells walkers to think again.
pub(crate) fn watch_gates(mut mesh: ResMut<NavMesh>, states: OrderedQuery<&ThingState>) {
    let is_open = |gate| states.get(gate).is_ok_and(|state| state.is_passable());
    if mesh.gates.iter().any(|(gate, open)| is_open(*gate) != *open) {
        mesh.gates.iter_mut().for_each(|(gate, open)| *open = is_open(*gate));
        mesh.number_islands();
    }
}

/// Renews a tile before it notes this tick's changes, which queries see only after the next step of the physics.
pub(crate) fn follow_solids(mut mesh: ResMut<NavMesh>, mut physics: ResMut<Physics>) {
    if mesh.bypass_change_detection().renew_a_tile(&physics) {
        mesh.set_changed();
    }
    physics.changed.drain(..).for_each(|bounds| mesh.bypass_change_detection().outdate(bounds));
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
    world.resource_mut::<Physics>().changed.clear();
    world.insert_resource(mesh);
}
