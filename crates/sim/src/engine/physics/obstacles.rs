//! The fixed solids, as the makers of navigation meshes need them.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use rapier3d::prelude as rapier;

use super::{Against, Physics, lazy_shape::LazyShape, ours, theirs};

/// A fixed solid that stands on the ground.
pub(crate) struct Obstacle<'a> {
    /// Its least and greatest coordinates.
    pub bounds: (Vec3, Vec3),
    /// Whether a ball with this centre and radius touches it.
    pub touches: Box<dyn Fn(Vec3, f32) -> bool + 'a>,
    /// Whether its top may be walked on.
    pub is_floor: bool,
    pub owner: Option<Entity>,
    solid: &'a rapier::Collider,
}

impl Obstacle<'_> {
    /// The first point of it straight below another, and its normal there.
    pub fn top_below(&self, from: Vec3) -> Option<(Vec3, Vec3)> {
        let ray = rapier::Ray::new(theirs(from), theirs(Vec3::NEG_Y));
        let hit =
            self.solid.shape().cast_ray_and_get_normal(self.solid.position(), &ray, from.y - self.bounds.0.y, true)?;
        (hit.time_of_impact > 0.0).then(|| (from - Vec3::Y * hit.time_of_impact, ours(hit.normal)))
    }
}

impl Physics {
    /// The fixed solids between two corners seen from above, but for the terrain.
    pub fn obstacles_within(&self, min: Vec2, max: Vec2) -> Vec<Obstacle<'_>> {
        let corner = |at: Vec2, height: f32| rapier::Vector::new(at.x, height * level::limits::WORLD_METRES, at.y);
        let query = self.query(Against::Fixed);
        let near = query.intersect_aabb_conservative(rapier::Aabb::new(corner(min, -1.0), corner(max, 1.0)));
        let obstacles = near.filter_map(|(handle, _)| {
            // Queries still find one that has gone since the last step.
            let solid = Some(&self.world.colliders[handle]).filter(|solid| solid.is_enabled())?;
            let touches: Box<dyn Fn(Vec3, f32) -> bool> = match solid.shape().as_shape::<LazyShape>() {
                Some(lazy) => {
                    let corners = lazy.corners()?;
                    Box::new(move |at, radius| corners.touch(theirs(at) - solid.translation(), radius))
                }
                None => {
                    Box::new(|at, radius| solid.shape().distance_to_point(solid.position(), theirs(at), true) < radius)
                }
            };
            let bounds = solid.compute_aabb();
            Some(Obstacle {
                bounds: (ours(bounds.mins), ours(bounds.maxs)),
                touches,
                is_floor: self.label(handle).is_floor,
                owner: self.label(handle).owner,
                solid,
            })
        });
        obstacles.collect()
    }

    /// The faces of the fixed solids that reach into a box, less those whose owner is to be skipped.
    pub fn faces_within(&self, (min, max): (Vec3, Vec3), skip: impl Fn(Entity) -> bool) -> Vec<[Vec3; 3]> {
        let query = self.query(Against::Fixed);
        let (bounds, mut faces) = (rapier::Aabb::new(theirs(min), theirs(max)), Vec::new());
        for (handle, collider) in query.intersect_aabb_conservative(bounds) {
            if self.label(handle).owner.is_some_and(&skip) {
                continue;
            }
            let (points, indices) = match collider.shape().as_typed_shape() {
                rapier::TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
                rapier::TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
                // A mesh is given in the world's own space, and may be far larger than the box.
                rapier::TypedShape::TriMesh(mesh) => {
                    let within = mesh.bvh().intersect_aabb(&bounds).map(|index| mesh.triangle(index));
                    faces.extend(within.map(|face| [face.a, face.b, face.c].map(ours)));
                    continue;
                }
                _ => continue,
            };
            let corner = |index: u32| ours(collider.position().transform_point(points[index as usize]));
            faces.extend(indices.iter().map(|face| face.map(corner)));
        }
        faces
    }
}
