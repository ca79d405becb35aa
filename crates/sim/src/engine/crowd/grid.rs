//! The bodies of the crowd, sorted by the square that each stands in.

use std::ops::Range;

use bevy_ecs::prelude::*;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::surroundings::Body;

/// Metres within which walkers see each other, and the side of a square.
pub(super) const SIGHT: f32 = 1.5;
/// Bodies that are further above or below each other than this are on different storeys.
const STOREY: f32 = 0.5;
/// Distances are measured this many at a time.
const LANES: usize = 4;

/// The squares are numbered row by row and wrap round, so that a crowd may spread as far as it likes.
#[derive(Resource, Default)]
pub(crate) struct Crowd {
    pub(super) ticks: u32,
    /// The squares in a row, which is a power of two. There are as many rows.
    side: u32,
    /// As they were gathered, each with its square.
    unsorted: Vec<(Body, u32)>,
    /// Where each square's bodies begin in the three lists below.
    starts: Vec<u32>,
    xs: Vec<f32>,
    zs: Vec<f32>,
    bodies: Vec<Body>,
}

impl Crowd {
    /// A counting sort.
    pub(super) fn gather(&mut self, bodies: impl Iterator<Item = Body>) {
        self.ticks = self.ticks.wrapping_add(1);
        self.unsorted.clear();
        bodies.for_each(|body| self.unsorted.push((body, 0)));
        let count = self.unsorted.len();
        self.side = (2 * count as u32).isqrt().next_power_of_two().max(4);
        self.starts.clear();
        self.starts.resize((self.side * self.side) as usize + 1, 0);
        for (body, square) in &mut self.unsorted {
            *square = number(square_at(body.at.xz()), self.side);
            self.starts[*square as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.xs.resize(count + LANES, 0.0);
        self.zs.resize(count + LANES, 0.0);
        self.bodies.resize(count, Body::unmoved(Entity::PLACEHOLDER, Vec3::ZERO, Vec3::ZERO));
        for (body, square) in &self.unsorted {
            self.starts[*square as usize] -= 1;
            let slot = self.starts[*square as usize] as usize;
            (self.xs[slot], self.zs[slot], self.bodies[slot]) = (body.at.x, body.at.z, *body);
        }
    }

    /// Visits the bodies within sight of a point, on its storey.
    pub(super) fn each_near(&self, at: Vec3, mut visit: impl FnMut(&Body)) {
        let (square, squares) = (square_at(at.xz()), (self.side * self.side) as usize);
        for row in -1..=1 {
            let first = number(square + IVec2::new(-1, row), self.side) as usize;
            self.scan(first..squares.min(first + 3), at, &mut visit);
            if first + 3 > squares {
                self.scan(0..first + 3 - squares, at, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn scan(&self, squares: Range<usize>, at: Vec3, visit: &mut impl FnMut(&Body)) {
        let (mut slot, end) = (self.starts[squares.start] as usize, self.starts[squares.end] as usize);
        // Most rows hold up to four bodies, and measuring an empty one costs less than a mispredicted branch.
        loop {
            let (x, z) = (Vec4::from_slice(&self.xs[slot..]) - at.x, Vec4::from_slice(&self.zs[slot..]) - at.z);
            let in_row = (1 << (end - slot).min(LANES)) - 1;
            let mut near = (x * x + z * z).cmplt(Vec4::splat(SIGHT * SIGHT)).bitmask() & in_row;
            while near != 0 {
                let body = &self.bodies[slot + near.trailing_zeros() as usize];
                near &= near - 1;
                if (body.at.y - at.y).abs() < STOREY {
                    visit(body);
                }
            }
            slot += LANES;
            if slot >= end {
                return;
            }
        }
    }

    /// Whether any creature in sight of a point is bolting, from a place for which `counts` holds.
    pub fn has_bolter_near(&self, at: Vec3, counts: impl Fn(Vec3) -> bool) -> bool {
        let mut found = false;
        if !self.bodies.is_empty() {
            self.each_near(at, |body| found |= body.priority.is_panic() && counts(body.at));
        }
        found
    }
}

fn square_at(point: Vec2) -> IVec2 {
    /// Makes every coordinate positive, so that cutting off its fraction rounds it down.
    const SHIFT: f32 = 2.0 * level::limits::WORLD_METRES;
    (point * (1.0 / SIGHT) + SHIFT).as_ivec2()
}

fn number(square: IVec2, side: u32) -> u32 {
    (square.y as u32).wrapping_mul(side).wrapping_add(square.x as u32) & (side * side - 1)
}
