//! A cheap mesh for a whole valley: the cells of the terrain that a cat can stand on, joined into rectangles.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{
    Level, Volume,
    terrain::{Terrain, grid},
};
use rayon::prelude::*;

use super::{
    NavMesh,
    polygon::{Link, Polygon, edges},
    tiles::SIDE,
};
use crate::engine::{
    physics::{Obstacle, Physics},
    tuning::MOTION,
};

/// The cells along a tile's side, and the metres along a cell's.
const CELLS: i32 = 32;
const CELL: f32 = SIDE / CELLS as f32;
/// A cell is shut if a ball of this radius, this high above its middle, touches a solid.
const BALL: f32 = 0.4;
const LIFT: f32 = 0.55;

/// In cells: the first, and the one past the last.
type Rectangle = (IVec2, IVec2);

impl NavMesh {
    /// It has one storey, so all its heights are 0.
    pub fn over(terrain: &Terrain, level: &Level, physics: &Physics) -> Self {
        let depths: Vec<_> = level.waters().filter_map(|pool| pool.below(MOTION.swim_depth)).collect();
        let count = (terrain.cells.as_vec2() / SIDE).ceil().as_ivec2();
        let firsts: Vec<_> = grid(IVec2::ZERO, count - 1).map(|tile| tile * CELLS).collect();
        let tiles: Vec<_> =
            firsts.par_iter().map(|first| join(*first, open_cells(*first, terrain, &depths, physics))).collect();

        let point = |cell: IVec2| terrain.origin + cell.as_vec2() * CELL;
        let slot = |cell: IVec2| (cell.y + 1) as usize * (count.x * CELLS + 2) as usize + (cell.x + 1) as usize;
        let mut owners = vec![None; slot(count * CELLS) + 1];
        for ((min, max), index) in tiles.iter().flatten().zip(0..) {
            grid(*min, max - 1).for_each(|cell| owners[slot(cell)] = Some(index));
        }
        let mut mesh = Self { is_flat: true, ..Self::default() };
        for (first, rectangles) in firsts.iter().zip(tiles).filter(|(_, rectangles)| !rectangles.is_empty()) {
            let start = mesh.polygons.len() as u32;
            mesh.polygons.extend(rectangles.into_iter().map(|it| polygon(it, point, |cell| owners[slot(cell)])));
            mesh.tiles.push((point(first + CELLS / 2), start..mesh.polygons.len() as u32));
        }
        mesh.number_islands();
        mesh
    }
}

/// A tile's rows, with a bit for each cell.
fn open_cells(first: IVec2, terrain: &Terrain, depths: &[Volume], physics: &Physics) -> [u32; CELLS as usize] {
    let corner = terrain.origin + first.as_vec2() * CELL;
    let middle = |cell: IVec2| corner + (cell.as_vec2() + 0.5) * CELL;
    let cells_within = |(min, max): (Vec3, Vec3), margin: f32| {
        let cell = |at: Vec2| ((at - corner) / CELL).floor().as_ivec2();
        grid(cell(min.xz() - margin).max(IVec2::ZERO), cell(max.xz() + margin).min(IVec2::splat(CELLS - 1)))
    };
    let steepest = libm::cosf(MOTION.steepest_slope.to_radians());
    let is_gentle = terrain.least_upright(corner, corner + SIDE) > steepest;
    let mut rows = [0; CELLS as usize];
    for cell in grid(IVec2::ZERO, IVec2::splat(CELLS - 1)) {
        let is_open = terrain.is_within_rim(middle(cell)) && (is_gentle || terrain.normal(middle(cell)).y > steepest);
        rows[cell.y as usize] |= u32::from(is_open) << cell.x;
    }
    let mut shut_if = |cell: IVec2, is_shut: &dyn Fn(Vec3) -> bool| {
        let (row, bit) = (&mut rows[cell.y as usize], 1 << cell.x);
        if *row & bit != 0 && is_shut(terrain.ground(middle(cell))) {
            *row &= !bit;
        }
    };
    for depth in depths {
        let is_under = |ground: Vec3| ground.y < depth.top() && depth.contains(ground);
        cells_within(depth.bounds(), 0.0).for_each(|cell| shut_if(cell, &is_under));
    }
    for Obstacle { bounds: (min, max), touches } in physics.obstacles_within(corner - BALL, corner + SIDE + BALL) {
        let is_touched = |ground: Vec3| {
            let ball = ground + Vec3::Y * LIFT;
            ball.clamp(min, max).distance_squared(ball) < BALL * BALL && touches(ball, BALL)
        };
        cells_within((min, max), BALL).for_each(|cell| shut_if(cell, &is_touched));
    }
    rows
}

/// Takes the first run of open cells in a row, and as many rows after it as have the same run, until none is left.
fn join(first: IVec2, mut rows: [u32; CELLS as usize]) -> Vec<Rectangle> {
    let mut rectangles = Vec::new();
    for z in 0..rows.len() {
        while rows[z] != 0 {
            let x = rows[z].trailing_zeros();
            let width = (rows[z] >> x).trailing_ones();
            let run = u32::MAX >> (u32::BITS - width) << x;
            let depth = rows[z..].iter_mut().take_while(|row| **row & run == run).map(|row| *row &= !run).count();
            let min = first + IVec2::new(x as i32, z as i32);
            rectangles.push((min, min + IVec2::new(width as i32, depth as i32)));
        }
    }
    rectangles
}

fn polygon((min, max): Rectangle, point: impl Fn(IVec2) -> Vec2, owner: impl Fn(IVec2) -> Option<u32>) -> Polygon {
    let corners = [IVec2::new(min.x, max.y), max, IVec2::new(max.x, min.y), min];
    let mut polygon = Polygon::new(corners.map(&point).map(|at| Vec3::new(at.x, 0.0, at.y)).into(), None);
    for [from, to] in edges(&corners) {
        let along = (to - from).signum();
        for at in (0..(to - from).abs().max_element()).map(|step| from + along * step) {
            let Some(beyond) = owner(at + along.min(IVec2::ZERO) + along.perp().min(IVec2::ZERO)) else { continue };
            match polygon.links.last_mut().filter(|link| link.to == beyond) {
                Some(link) => link.ends[1] = point(at + along),
                None => polygon.links.push(Link { to: beyond, ends: [at, at + along].map(&point) }),
            }
        }
    }
    polygon
}
