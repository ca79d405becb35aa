//! The cells of one tile that a cat can stand on, on the terrain and on each floor above it, joined into rectangles.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{Volume, terrain::grid};

use super::{CELL, CELLS, OpenGround, SIDE};
use crate::engine::{
    physics::{Against, Obstacle, Physics},
    tuning::MOTION,
};

/// A cell is shut if a ball of this radius, this high above its middle, touches a solid.
const BALL: f32 = 0.4;
const LIFT: f32 = 0.55;
/// Metres between the heights that floors are rounded to, and the least between two floors of one cell.
const GRAIN: f32 = 0.05;
const STOREY: f32 = 0.5;
/// Of one solid in one cell.
const MOST_FLOORS: usize = 6;

/// A tile's rows, with a bit for each cell.
type Rows = [u32; CELLS as usize];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Patch {
    /// In cells: the first, and the one past the last.
    pub min: IVec2,
    pub max: IVec2,
    /// Its height, unless it lies on the terrain.
    pub floor: Option<f32>,
    pub is_wet: bool,
}

impl OpenGround {
    pub(super) fn patches_of(&self, tile: IVec2, physics: &Physics) -> Vec<Patch> {
        let survey = Survey { ground: self, first: tile * CELLS };
        let corner = self.point(survey.first);
        let obstacles = physics.obstacles_within(corner - BALL, corner + SIDE + BALL);
        let open = survey.open_cells(&obstacles);
        let mut dry = open;
        self.pools.iter().for_each(|pool| survey.shut_under(&mut dry, pool));
        let wet = std::array::from_fn(|row| open[row] & !dry[row]);
        let floors = survey.floors(&obstacles, &open, physics).into_iter();
        let layers = floors.map(|(height, rows)| (rows, Some(height as f32 * GRAIN), false));
        let patches =
            [(dry, None, false), (wet, None, true)].into_iter().chain(layers).flat_map(|(rows, floor, is_wet)| {
                join(survey.first, rows).into_iter().map(move |(min, max)| Patch { min, max, floor, is_wet })
            });
        patches.collect()
    }
}

/// One tile while it is looked over. Its cells are counted from its first.
struct Survey<'a> {
    ground: &'a OpenGround,
    first: IVec2,
}

impl Survey<'_> {
    fn middle(&self, cell: IVec2) -> Vec2 {
        self.ground.point(self.first + cell) + CELL / 2.0
    }

    fn cells_within(&self, (min, max): (Vec3, Vec3), margin: f32) -> impl Iterator<Item = IVec2> + use<> {
        let cell = |at: Vec2| ((at - self.ground.point(self.first)) / CELL).floor().as_ivec2();
        grid(cell(min.xz() - margin).max(IVec2::ZERO), cell(max.xz() + margin).min(IVec2::splat(CELLS - 1)))
    }

    fn shut_if(&self, rows: &mut Rows, cell: IVec2, is_shut: impl Fn(Vec3) -> bool) {
        if has(rows, cell) && is_shut(self.ground.terrain().ground(self.middle(cell))) {
            rows[cell.y as usize] &= !(1 << cell.x);
        }
    }

    fn shut_under(&self, rows: &mut Rows, water: &Volume) {
        let is_under = |ground: Vec3| ground.y < water.top() && water.contains(ground);
        self.cells_within(water.bounds(), 0.0).for_each(|cell| self.shut_if(rows, cell, is_under));
    }

    fn open_cells(&self, obstacles: &[Obstacle]) -> Rows {
        let (terrain, corner, steepest) = (self.ground.terrain(), self.ground.point(self.first), steepest());
        let is_gentle = terrain.least_upright(corner, corner + SIDE) > steepest;
        let mut rows = Rows::default();
        for cell in grid(IVec2::ZERO, IVec2::splat(CELLS - 1)) {
            let middle = self.middle(cell);
            let is_open =
                terrain.is_within_rim(middle) && (is_gentle || terrain.least_upright(middle, middle) > steepest);
            rows[cell.y as usize] |= u32::from(is_open) << cell.x;
        }
        self.ground.depths().for_each(|depth| self.shut_under(&mut rows, &depth));
        for Obstacle { bounds: (min, max), touches, .. } in obstacles {
            let is_touched = |ground: Vec3| {
                let ball = ground + Vec3::Y * LIFT;
                ball.clamp(*min, *max).distance_squared(ball) < BALL * BALL && touches(ball, BALL)
            };
            self.cells_within((*min, *max), BALL).for_each(|cell| self.shut_if(&mut rows, cell, is_touched));
        }
        rows
    }

    /// The cells at each height, in grains.
    fn floors(&self, obstacles: &[Obstacle], open: &Rows, physics: &Physics) -> BTreeMap<i32, Rows> {
        let mut tops = Vec::new();
        for obstacle in obstacles.iter().filter(|it| it.is_floor) {
            for cell in self.cells_within(obstacle.bounds, 0.0) {
                let ground = self.ground.terrain().ground(self.middle(cell));
                let first = obstacle.top_below(ground.with_y(obstacle.bounds.1.y + 1.0));
                let all = std::iter::successors(first, |(top, _)| obstacle.top_below(top - Vec3::Y * GRAIN));
                let lowest = ground.y + if has(open, cell) { STOREY } else { 0.0 };
                let fits = |(top, normal): &(Vec3, Vec3)| {
                    top.y > lowest
                        && normal.y.abs() > steepest()
                        && !self.ground.depths().any(|depth| depth.contains(*top))
                        && physics.nearest(top + Vec3::Y * LIFT, BALL, Against::Fixed).is_none()
                };
                tops.extend(all.take(MOST_FLOORS).filter(fits).map(|(top, _)| (cell.to_array(), top.y)));
            }
        }
        tops.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        tops.dedup_by(|lower, higher| lower.0 == higher.0 && higher.1 - lower.1 < STOREY);
        let mut floors = BTreeMap::<i32, Rows>::new();
        for ([x, z], height) in tops {
            floors.entry((height / GRAIN).round() as i32).or_default()[z as usize] |= 1 << x;
        }
        floors
    }
}

fn has(rows: &Rows, cell: IVec2) -> bool {
    rows[cell.y as usize] & 1 << cell.x != 0
}

/// The least upward share of the normal of walkable ground.
fn steepest() -> f32 {
    libm::cosf(MOTION.steepest_slope.to_radians())
}

/// Takes the first run of open cells in a row, and as many rows after it as have the same run, until none is left.
fn join(first: IVec2, mut rows: Rows) -> Vec<(IVec2, IVec2)> {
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
