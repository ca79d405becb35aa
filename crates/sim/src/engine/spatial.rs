//! Finds the things near a place without looking at all of them, so that two kinds that meet do not cost the product
//! of their counts.

use glam::Vec3;
use level::{Volume, limits::WORLD_METRES};
use rapier3d::parry::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
    query::{Ray, RayCast},
};

/// An upright box that holds a thing, or all that the thing can reach.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds(Aabb);

impl Bounds {
    pub fn between(min: Vec3, max: Vec3) -> Self {
        /// Metres that cover the rounding of the caller's own, exact test.
        const SLACK: f32 = 0.02;
        // A level may give a range as large as it likes, and the tree needs sizes that it can multiply.
        let corner = |at: Vec3| at.clamp(Vec3::splat(-4.0 * WORLD_METRES), Vec3::splat(4.0 * WORLD_METRES)).to_array();
        Self(Aabb::new(corner(min - SLACK).into(), corner(max + SLACK).into()))
    }

    pub fn ball(centre: Vec3, radius: f32) -> Self {
        Self::between(centre - radius, centre + radius)
    }

    pub fn point(at: Vec3) -> Self {
        Self::ball(at, 0.0)
    }
}

impl From<Volume> for Bounds {
    fn from(volume: Volume) -> Self {
        let (min, max) = volume.bounds();
        Self::between(min, max)
    }
}

/// Collect it from pairs of bounds and an item: once for things that stay put, and in each tick for things that move.
///
/// A search gives candidates, which the caller tests exactly. They come in the order in which they were collected, so
/// the shape of the tree cannot change a run.
pub(crate) struct SpatialIndex<T> {
    items: Vec<T>,
    tree: Bvh,
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { items: Vec::new(), tree: Bvh::new() }
    }
}

impl<T> FromIterator<(Bounds, T)> for SpatialIndex<T> {
    fn from_iter<I: IntoIterator<Item = (Bounds, T)>>(all: I) -> Self {
        let (bounds, items): (Vec<_>, _) = all.into_iter().map(|(bounds, item)| (bounds.0, item)).unzip();
        Self { items, tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds) }
    }
}

impl<T> SpatialIndex<T> {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Those whose bounds meet these.
    pub fn within(&self, bounds: impl Into<Bounds>) -> impl Iterator<Item = &T> {
        let Bounds(bounds) = bounds.into();
        self.search(move |node| node.intersects(&bounds))
    }

    /// Those whose bounds come within `reach` of a point.
    pub fn near(&self, at: Vec3, reach: f32) -> impl Iterator<Item = &T> {
        self.within(Bounds::ball(at, reach))
    }

    /// Those whose bounds an endless ray passes through.
    pub fn along(&self, from: Vec3, direction: Vec3) -> impl Iterator<Item = &T> {
        let ray = Ray::new(from.to_array().into(), direction.to_array().into());
        self.search(move |node| node.intersects_local_ray(&ray, f32::MAX))
    }

    fn search(&self, meets: impl Fn(Aabb) -> bool) -> impl Iterator<Item = &T> {
        let mut found: Vec<_> = self.tree.leaves(|node| meets(node.aabb())).collect();
        found.sort_unstable();
        found.into_iter().map(|index| &self.items[index as usize])
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_search_finds_in_order_all_that_looking_at_each_finds_and_little_else() {
        let mut random = ChaCha8Rng::seed_from_u64(15);
        let mut point = || Vec3::from([(); 3].map(|()| random.random_range(-60.0..60.0)));
        for count in [0, 1, 2, 3, 2_000] {
            let balls: Vec<_> = (0..count).map(|index| (index, point(), point().x.abs() / 10.0)).collect();
            let index: SpatialIndex<_> = balls.iter().map(|ball| (Bounds::ball(ball.1, ball.2), *ball)).collect();
            for (at, way) in (0..100).map(|_| (point(), point().normalize())) {
                let is_near = |ball: &&(u32, Vec3, f32)| ball.1.distance(at) < ball.2 + 3.0;
                assert!(index.near(at, 3.0).filter(is_near).eq(balls.iter().filter(is_near)));
                let is_hit = |ball: &&(u32, Vec3, f32)| {
                    (ball.1 - at).dot(way) > 0.0 && (ball.1 - at).reject_from_normalized(way).length() < ball.2
                };
                assert!(index.along(at, way).filter(is_hit).eq(balls.iter().filter(is_hit)));
                assert!(index.near(at, 3.0).count() < 30 && index.along(at, way).count() < 60);
            }
        }
    }

    #[test]
    fn things_in_one_spot_and_of_endless_reach_are_found() {
        let heap = (0..5_000).map(|_| (Bounds::point(Vec3::ZERO), ()));
        let index: SpatialIndex<_> = heap.chain([(Bounds::ball(Vec3::X, f32::INFINITY), ())]).collect();
        assert_eq!([Vec3::ZERO, Vec3::splat(900.0)].map(|at| index.near(at, 0.0).count()), [5_001, 1]);
    }
}
