//! A* over the polygons, and a funnel that pulls the result taut.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    NavMesh, Spot,
    polygon::{Link, share_along},
};
use crate::engine::tuning::MOTION;

/// Metres by which a path keeps off the ends of a link, where the walls are.
const CLEARANCE: f32 = 0.06;

/// A point of a path.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Corner {
    pub at: Vec2,
    /// Those that it lies between, or twice the one that it lies in.
    pub(super) polygons: [u32; 2],
    /// The height at which a jump from the corner before lands here.
    pub lands_at: Option<f32>,
}

impl Corner {
    fn within(polygon: u32, at: Vec2) -> Self {
        Self { at, polygons: [polygon; 2], lands_at: None }
    }

    pub fn spot(&self) -> Spot {
        Spot { polygon: self.polygons[1], at: self.at }
    }
}

/// The memory of a search, which is kept so that the next allocates nothing.
#[derive(Default)]
pub(crate) struct Search {
    /// One for each polygon.
    visits: Vec<Visit>,
    /// Counts the searches. A visit with another number is left over from an earlier one.
    number: u32,
    /// The bits of a positive float sort as the float does, and the polygon breaks ties.
    frontier: BinaryHeap<Reverse<(u32, u32)>>,
    /// The left and the right end of each link on the way.
    portals: Vec<[Corner; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    number: u32,
    closed: bool,
    /// Metres from the start.
    cost: f32,
    entered_at: Vec2,
    /// The polygon before, and the index of the link that it was left by. Its jumps come after its links.
    came_from: (u32, usize),
}

impl Search {
    /// Finds the corners of a path, last first. If `to` is out of reach, it ends at the nearest point that is not.
    ///
    /// Returns the work that it took, in polygons.
    pub fn path(&mut self, mesh: &NavMesh, from: Spot, to: Vec3, corners: &mut Vec<Corner>) -> usize {
        /// Finding the goal on the mesh takes about as long as visiting this many.
        const LOCATING: usize = 10;
        let goal = mesh.locate_from(from, to).map_or(from, |(goal, _)| goal);
        let end = Corner::within(goal.polygon, goal.at);
        corners.clear();
        if mesh.has_short_cut(from, &end) {
            corners.push(end);
            return LOCATING;
        }
        let visited = self.explore(mesh, from, goal);
        if self.visits[goal.polygon as usize].number == self.number {
            let mut end = Some(end);
            while let Some(last) = end {
                let (jump, first) = (self.list_portals(mesh, from, last), corners.len());
                corners.extend(jump.map(|[_, landing]| landing));
                pull_taut(jump.map_or(from.at, |[_, landing]| landing.at), &self.portals, corners);
                corners[first..].reverse();
                end = jump.map(|[take_off, _]| take_off);
            }
        }
        LOCATING + visited
    }

    fn explore(&mut self, mesh: &NavMesh, from: Spot, goal: Spot) -> usize {
        self.visits.resize(mesh.polygons.len(), Visit::default());
        self.number += 1;
        self.visits[from.polygon as usize] = Visit { number: self.number, entered_at: from.at, ..Visit::default() };
        self.frontier.clear();
        self.frontier.push(Reverse((0, from.polygon)));

        let mut visited = 0;
        while let Some(Reverse((_, index))) = self.frontier.pop().filter(|Reverse((_, next))| *next != goal.polygon) {
            if std::mem::replace(&mut self.visits[index as usize].closed, true) {
                continue;
            }
            visited += 1;
            let here = self.visits[index as usize];
            let polygon = mesh.polygon(index);
            let toll = if polygon.is_wet { MOTION.wading_cost } else { 1.0 };
            for way in 0..polygon.links.len() + polygon.jumps.len() {
                let jump = way.checked_sub(polygon.links.len()).map(|way| &polygon.jumps[way]);
                let to = jump.map_or_else(|| polygon.links[way].to, |jump| jump.to);
                let next = &mut self.visits[to as usize];
                let is_new = next.number != self.number;
                if !mesh.is_open(to) || !is_new && next.closed {
                    continue;
                }
                let entered_at = match jump {
                    Some(jump) => jump.ends[1].xz(),
                    None => crossing(polygon.links[way].ends, here.entered_at, goal.at),
                };
                let cost =
                    here.cost + here.entered_at.distance(entered_at) * toll + jump.map_or(0.0, |_| MOTION.jump_cost);
                let estimate = cost + entered_at.distance(goal.at);
                if is_new || estimate < next.cost + next.entered_at.distance(goal.at) {
                    *next = Visit { number: self.number, closed: false, cost, entered_at, came_from: (index, way) };
                    self.frontier.push(Reverse((estimate.to_bits(), to)));
                }
            }
        }
        visited
    }

    /// Those of the last stretch before `end` that is walked, from first to last. Returns the ends of any jump before it.
    fn list_portals(&mut self, mesh: &NavMesh, from: Spot, end: Corner) -> Option<[Corner; 2]> {
        self.portals.clear();
        self.portals.push([end; 2]);
        let (mut polygon, mut jump) = (end.polygons[0], None);
        while polygon != from.polygon && jump.is_none() {
            let (before, way) = self.visits[polygon as usize].came_from;
            let links = &mesh.polygon(before).links;
            if let Some(&Link { ends: [left, right], .. }) = links.get(way) {
                let inwards = ((right - left) / 3.0).clamp_length_max(CLEARANCE);
                let corner = |at| Corner { at, polygons: [before, polygon], lands_at: None };
                self.portals.push([left + inwards, right - inwards].map(corner));
            } else {
                let [take_off, landing] = mesh.polygon(before).jumps[way - links.len()].ends;
                let landing = Corner { lands_at: Some(landing.y), ..Corner::within(polygon, landing.xz()) };
                jump = Some([Corner::within(before, take_off.xz()), landing]);
            }
            polygon = before;
        }
        self.portals.reverse();
        jump
    }
}

/// The point of a link by which the way from one point to another is shortest.
fn crossing([left, right]: [Vec2; 2], from: Vec2, to: Vec2) -> Vec2 {
    let [near, far] = [from, to].map(|point| (right - left).perp_dot(point - left).abs());
    left.lerp(right, share_along([left, right], from.lerp(to, near / (near + far).max(f32::EPSILON))))
}

/// Adds the corners of the shortest line from `apex` through each portal in turn.
fn pull_taut(mut apex: Vec2, portals: &[[Corner; 2]], corners: &mut Vec<Corner>) {
    // The funnel's left and right arms: where each ends, and at which portal.
    let mut arms = [(apex, 0), (apex, 0)];
    let mut index = 0;
    'portals: while index < portals.len() {
        for (arm, outwards) in [(0, 1.0), (1, -1.0)] {
            let (point, (own, _), (other, other_index)) = (portals[index][arm].at, arms[arm], arms[1 - arm]);
            let beyond = |end: Vec2| (end - apex).perp_dot(point - apex) * outwards;
            if beyond(own) > 0.0 {
                continue;
            }
            if own == apex || other == apex || beyond(other) >= 0.0 {
                arms[arm] = (point, index);
            } else {
                // This arm has swung across the other, whose end is therefore a corner.
                corners.push(portals[other_index][1 - arm]);
                (apex, arms, index) = (other, [(other, other_index); 2], other_index + 1);
                continue 'portals;
            }
        }
        index += 1;
    }
    corners.extend(portals.last().map(|[end, _]| *end));
}
