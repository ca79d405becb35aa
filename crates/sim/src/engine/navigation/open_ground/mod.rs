//! A cheap mesh for a whole valley. When a solid comes or goes, the tiles round it are made again, at most one in a tick.

mod links;
mod patches;

use std::{collections::VecDeque, sync::Arc};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{
    Level, Volume,
    terrain::{Terrain, grid},
};
use patches::Patch;
use rayon::prelude::*;

use super::{
    NavMesh,
    polygon::{Jump, Link, Polygon},
    tiles::SIDE,
};
use crate::engine::{physics::Physics, tuning::MOTION};

/// The cells along a tile's side, and the metres along a cell's.
const CELLS: i32 = 32;
const CELL: f32 = SIDE / CELLS as f32;

/// What such a mesh is made from. Its tiles are those of a grid, row by row.
pub(super) struct OpenGround {
    level: Arc<Level>,
    pools: Vec<Volume>,
    tiles: IVec2,
    /// One for each polygon.
    patches: Vec<Patch>,
    /// The polygons that no tile has any more.
    spare: Vec<u32>,
    stale: VecDeque<IVec2>,
    /// The ticks to wait before the next tile.
    rest: usize,
}

impl OpenGround {
    pub fn terrain(&self) -> &Terrain {
        self.level.terrain.as_ref().expect("only a level with terrain has open ground")
    }

    fn point(&self, cell: IVec2) -> Vec2 {
        self.terrain().origin + cell.as_vec2() * CELL
    }

    /// The water that is too deep to wade.
    fn depths(&self) -> impl Iterator<Item = Volume> {
        self.pools.iter().filter_map(|pool| pool.below(MOTION.swim_depth))
    }

    fn index(&self, tile: IVec2) -> usize {
        (tile.y * self.tiles.x + tile.x) as usize
    }

    /// A tile and its neighbours.
    fn around(&self, tile: IVec2) -> impl Iterator<Item = IVec2> + Clone + use<> {
        grid((tile - 1).max(IVec2::ZERO), (tile + 1).min(self.tiles - 1))
    }

    /// The heights of its corners are from the terrain.
    fn polygon(&self, patch: &Patch) -> Polygon {
        let middle = self.point(patch.min).midpoint(self.point(patch.max));
        let lift = patch.floor.map_or(0.0, |floor| floor - self.terrain().height(middle));
        let corners = patch.corners().map(|corner| self.point(corner)).map(|at| Vec3::new(at.x, lift, at.y));
        let mut polygon = Polygon::new(corners.into(), None);
        (polygon.floor, polygon.is_wet) = (patch.floor, patch.is_wet);
        polygon
    }
}

impl NavMesh {
    pub fn over(terrain: &Terrain, level: &Arc<Level>, physics: &Physics) -> Self {
        let (tiles, pools) = ((terrain.cells.as_vec2() / SIDE).ceil().as_ivec2(), level.waters().collect());
        let mut ground = OpenGround {
            level: level.clone(),
            pools,
            tiles,
            patches: Vec::new(),
            spare: Vec::new(),
            stale: VecDeque::new(),
            rest: 0,
        };
        let all: Vec<_> = grid(IVec2::ZERO, tiles - 1).collect();
        let middles = all.iter().map(|tile| (ground.point(tile * CELLS + CELLS / 2), Vec::new()));
        let mut mesh = Self { tiles: middles.collect(), ..Self::default() };
        let surveyed: Vec<_> = all.par_iter().map(|tile| ground.patches_of(*tile, physics)).collect();
        all.iter().zip(surveyed).for_each(|(tile, patches)| mesh.fill(&mut ground, *tile, patches));
        let ways: Vec<_> =
            all.par_iter().flat_map_iter(|tile| mesh.ways_from(&ground, *tile, *tile, physics)).collect();
        mesh.connect(ways);
        mesh.open_ground = Some(ground);
        mesh.number_islands();
        mesh
    }

    /// Notes that a solid has come or gone between two corners.
    pub(super) fn outdate(&mut self, (min, max): (Vec3, Vec3)) {
        let Some(ground) = &mut self.open_ground else { return };
        let (origin, last) = (ground.terrain().origin, ground.tiles - 1);
        let tile = |at: Vec2| ((at - origin) / SIDE).as_ivec2().clamp(IVec2::ZERO, last);
        for tile in grid(tile(min.xz() - 2.0 * CELL), tile(max.xz() + 2.0 * CELL)) {
            if !ground.stale.contains(&tile) {
                ground.stale.push_back(tile);
            }
        }
    }

    /// Makes the tile that has waited longest again. True if there was one.
    pub(super) fn renew_a_tile(&mut self, physics: &Physics) -> bool {
        /// A crowded tile is slow, and a frame of several ticks should hold only one such.
        const PATCHES_A_TICK: usize = 60;
        let is_due = |ground: &mut OpenGround| {
            ground.rest = ground.rest.saturating_sub(1);
            ground.rest == 0 && !ground.stale.is_empty()
        };
        let Some(mut ground) = self.open_ground.take_if(is_due) else { return false };
        if let Some(tile) = ground.stale.pop_front() {
            let patches = ground.patches_of(tile, physics);
            ground.rest = patches.len() / PATCHES_A_TICK;
            self.fill(&mut ground, tile, patches);
            let ways: Vec<_> =
                ground.around(tile).flat_map(|near| self.ways_from(&ground, near, tile, physics)).collect();
            self.connect(ways);
        }
        self.open_ground = Some(ground);
        self.number_islands();
        true
    }

    fn fill(&mut self, ground: &mut OpenGround, tile: IVec2, patches: Vec<Patch>) {
        let polygons = &mut self.tiles[ground.index(tile)].1;
        ground.spare.extend(polygons.drain(..).rev());
        for patch in patches {
            let polygon = ground.polygon(&patch);
            if let Some(index) = ground.spare.pop() {
                (self.polygons[index as usize], ground.patches[index as usize]) = (polygon, patch);
                polygons.push(index);
            } else {
                polygons.push(self.polygons.len() as u32);
                self.polygons.push(polygon);
                ground.patches.push(patch);
            }
        }
    }

    /// The ways out of each polygon of a tile that is within a jump of the tile that has been `remade`.
    fn ways_from(
        &self,
        ground: &OpenGround,
        tile: IVec2,
        remade: IVec2,
        physics: &Physics,
    ) -> Vec<(u32, Vec<Link>, Vec<Jump>)> {
        let of = |tile: IVec2| {
            self.tiles[ground.index(tile)].1.iter().map(|index| (*index, &ground.patches[*index as usize]))
        };
        let reach = (MOTION.longest_jump / CELL) as i32;
        let [whole, remade] =
            [tile, remade].map(|tile| Patch { min: tile * CELLS, max: (tile + 1) * CELLS, floor: None, is_wet: false });
        let near: Vec<_> =
            ground.around(tile).flat_map(of).filter(|(_, patch)| patch.is_within(&whole, reach)).collect();
        let ways = of(tile).filter(|(_, patch)| patch.is_within(&remade, reach)).map(|(index, ours)| {
            let (mut links, mut jumps) = (Vec::new(), Vec::new());
            for &(to, theirs) in near.iter().filter(|(to, theirs)| *to != index && ours.is_within(theirs, reach)) {
                let before = links.len();
                if ours.is_within(theirs, 0) {
                    ground.add_steps(ours, theirs, to, &mut links);
                }
                if links.len() == before && ours.floor.or(theirs.floor).is_some() {
                    jumps.extend(ground.jump(ours, theirs, to, physics));
                }
            }
            (index, links, jumps)
        });
        ways.collect()
    }

    fn connect(&mut self, ways: Vec<(u32, Vec<Link>, Vec<Jump>)>) {
        for (index, links, jumps) in ways {
            let polygon = &mut self.polygons[index as usize];
            (polygon.links, polygon.jumps) = (links, jumps);
        }
    }
}
