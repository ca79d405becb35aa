//! Where creatures can walk: a mesh of convex polygons baked from the level's solids, and paths over it.

mod bake;
mod holes;
mod search;

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::Volume;

use crate::{State, physics::Physics, rats::Rat, tuning::TUNING};

/// A door, a crate or a platform's berth. The mesh runs through its box, and paths do so only once it is open or broken.
#[derive(Component)]
pub(crate) struct Gate(pub Volume);

impl Gate {
    pub fn lets_through(state: State) -> bool {
        matches!(state, State::Open | State::Broken)
    }
}

struct Polygon {
    corners: Vec<Vec3>,
    /// The polygon beyond the edge from each corner to the next.
    neighbours: Vec<Option<usize>>,
    centre: Vec3,
    /// The distance from the centre to the furthest corner.
    radius: f32,
    gate: Option<Entity>,
}

impl Polygon {
    fn edge(&self, index: usize) -> (Vec3, Vec3) {
        (self.corners[index], self.corners[(index + 1) % self.corners.len()])
    }

    fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        (0..self.corners.len()).map(|index| self.edge(index))
    }

    /// Its point that is nearest to `to`, seen from above. Heights inside it are rough.
    fn nearest(&self, to: Vec3) -> Vec3 {
        let on_edges = self.edges().map(|edge| nearest_on(edge, to));
        let on_edge = on_edges.min_by(|a, b| a.xz().distance(to.xz()).total_cmp(&b.xz().distance(to.xz())));
        let on_edge = on_edge.unwrap_or(self.centre);
        let inside = self.edges().all(|(from, next)| side(from, next, to) <= 0.0);
        if inside { to.with_y(on_edge.y) } else { on_edge }
    }
}

/// Twice the area of a triangle seen from above. Its sign tells on which side of `from`-`to` the point lies.
fn side(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    (to - from).xz().perp_dot((point - from).xz())
}

fn nearest_on((from, to): (Vec3, Vec3), point: Vec3) -> Vec3 {
    let along = (point - from).xz().dot((to - from).xz()) / from.xz().distance_squared(to.xz()).max(f32::EPSILON);
    from.lerp(to, along.clamp(0.0, 1.0))
}

#[derive(Resource, Default)]
pub(crate) struct NavMesh {
    polygons: Vec<Polygon>,
}

impl NavMesh {
    /// Covers as much of the level as its rats may reach, which in a level without rats is none of it.
    pub fn for_rats(world: &mut World) -> Self {
        let margin = Vec3::new(TUNING.rat.leash, 4.0, TUNING.rat.leash);
        let mut rats = world.query::<&Rat>();
        let haunts = rats.iter(world).filter_map(|rat| Volume::around(rat.haunts())).map(|haunt| haunt.bounds());
        let regions = join_overlapping(haunts.map(|(min, max)| (min - margin, max + margin)));
        let gates: Vec<_> =
            world.query::<(Entity, &Gate)>().iter(world).map(|(entity, gate)| (entity, gate.0)).collect();
        let moves = |entity: Entity| world.entity(entity).contains::<Gate>();

        let mut mesh = Self::default();
        for region in regions {
            let faces = world.resource::<Physics>().faces_within(region, moves);
            let first = mesh.polygons.len();
            mesh.polygons.extend(bake::polygons(&faces, region, &gates).into_iter().map(|mut polygon| {
                polygon.neighbours.iter_mut().flatten().for_each(|neighbour| *neighbour += first);
                polygon
            }));
        }
        mesh
    }

    /// The open polygon nearest to a point, and the place on it.
    fn locate(&self, point: Vec3, is_open: &impl Fn(Entity) -> bool) -> Option<(usize, Vec3)> {
        let mut best = None;
        let mut best_distance = f32::INFINITY;
        for (index, polygon) in self.polygons.iter().enumerate() {
            if polygon.centre.distance(point) - polygon.radius < best_distance && polygon.gate.is_none_or(is_open) {
                let nearest = polygon.nearest(point);
                if nearest.distance(point) < best_distance {
                    (best, best_distance) = (Some((index, nearest)), nearest.distance(point));
                }
            }
        }
        best
    }

    /// Where a short step from `from` ends, if it keeps to the mesh.
    pub fn confine(&self, from: Vec3, step: Vec3, is_open: &impl Fn(Entity) -> bool) -> Vec3 {
        let nearest = self.locate(from + step, is_open).map(|(_, nearest)| nearest.with_y(from.y));
        nearest.filter(|nearest| nearest.distance(from) <= step.length() * 1.5).unwrap_or(from)
    }
}

fn join_overlapping(boxes: impl Iterator<Item = (Vec3, Vec3)>) -> Vec<(Vec3, Vec3)> {
    let mut joined: Vec<(Vec3, Vec3)> = Vec::new();
    for (mut min, mut max) in boxes {
        while let Some(index) = joined.iter().position(|other| min.cmple(other.1).all() && other.0.cmple(max).all()) {
            let other = joined.swap_remove(index);
            (min, max) = (min.min(other.0), max.max(other.1));
        }
        joined.push((min, max));
    }
    joined
}
