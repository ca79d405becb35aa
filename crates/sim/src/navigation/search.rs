//! A* over the polygons, and a funnel that pulls the result taut.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy_ecs::entity::Entity;
use glam::Vec3;

use super::{NavMesh, nearest_on, side};

#[derive(Clone, Copy)]
struct Visit {
    /// Metres from the start.
    cost: f32,
    entered_at: Vec3,
    /// The polygon before, and the index of the edge that it was left by.
    came_from: Option<(usize, usize)>,
}

impl NavMesh {
    /// The corners of a path, last first. If `to` is out of reach, it ends at the nearest point that is not.
    pub fn path(&self, from: Vec3, to: Vec3, is_open: &impl Fn(Entity) -> bool) -> Vec<Vec3> {
        let Some((start, from)) = self.locate(from, is_open) else { return Vec::new() };
        let goal = self.locate(to, is_open).map(|(goal, _)| goal);
        let (visits, last) = self.explore(start, from, goal, to, is_open);

        let steps =
            std::iter::successors(visits[last].and_then(|it| it.came_from), |(before, _)| visits[*before]?.came_from);
        let mut portals: Vec<_> = steps.map(|(polygon, edge)| self.polygons[polygon].edge(edge)).collect();
        portals.reverse();
        let mut corners = pull_taut(from, &portals, self.polygons[last].nearest(to));
        corners.reverse();
        corners
    }

    /// Returns how each polygon was reached, and the goal or else the reached polygon nearest to `to`.
    fn explore(
        &self,
        start: usize,
        from: Vec3,
        goal: Option<usize>,
        to: Vec3,
        is_open: &impl Fn(Entity) -> bool,
    ) -> (Vec<Option<Visit>>, usize) {
        let mut visits = vec![None; self.polygons.len()];
        visits[start] = Some(Visit { cost: 0.0, entered_at: from, came_from: None });
        let mut closed = vec![false; self.polygons.len()];
        // The bits of a positive float sort as the float does, and the index breaks ties.
        let mut frontier = BinaryHeap::from([Reverse((0_u32, start))]);
        let mut nearest = (f32::INFINITY, start);

        while let Some(Reverse((_, index))) = frontier.pop() {
            if Some(index) == goal {
                return (visits, index);
            }
            let (polygon, Some(here)) = (&self.polygons[index], visits[index]) else { continue };
            if std::mem::replace(&mut closed[index], true) {
                continue;
            }
            let miss = polygon.nearest(to).distance(to);
            if miss < nearest.0 {
                nearest = (miss, index);
            }
            for (edge, next) in polygon.neighbours.iter().enumerate() {
                let Some(next) = next.filter(|next| !closed[*next] && self.polygons[*next].gate.is_none_or(is_open))
                else {
                    continue;
                };
                let entered_at = nearest_on(polygon.edge(edge), here.entered_at);
                let cost = here.cost + here.entered_at.distance(entered_at);
                if visits[next].is_none_or(|known: Visit| cost < known.cost) {
                    visits[next] = Some(Visit { cost, entered_at, came_from: Some((index, edge)) });
                    frontier.push(Reverse(((cost + entered_at.distance(to)).to_bits(), next)));
                }
            }
        }
        (visits, nearest.1)
    }
}

/// The shortest line from `start` to `end` through each portal in turn, without `start`.
fn pull_taut(start: Vec3, portals: &[(Vec3, Vec3)], end: Vec3) -> Vec<Vec3> {
    let portal = |index: usize| portals.get(index).map_or([end, end], |(left, right)| [*left, *right]);
    let mut corners = Vec::new();
    let mut apex = start;
    // The funnel's left and right arms: where each ends, and at which portal.
    let mut arms = [(apex, 0), (apex, 0)];
    let mut index = 0;
    'portals: while index <= portals.len() {
        for (arm, outwards) in [(0, 1.0), (1, -1.0)] {
            let (point, (own, _), (other, other_index)) = (portal(index)[arm], arms[arm], arms[1 - arm]);
            if side(apex, own, point) * outwards > 0.0 {
                continue;
            }
            if own == apex || other == apex || side(apex, other, point) * outwards >= 0.0 {
                arms[arm] = (point, index);
            } else {
                // This arm has swung across the other, whose end is therefore a corner.
                corners.push(other);
                (apex, arms, index) = (other, [(other, other_index); 2], other_index + 1);
                continue 'portals;
            }
        }
        index += 1;
    }
    corners.push(end);
    corners
}
