//! The shapes of props and terrain. A valley has tens of thousands, so each is made only once something comes near it.

use std::sync::{Arc, OnceLock};

use glam::IVec2;
use level::{Hull, Level, Triangles, terrain::Terrain};
use rapier3d::{
    parry::{
        bounding_volume::BoundingSphere,
        query::{PointProjection, PointQuery, RayCast, details::intersection_test_support_map_support_map},
        shape::{CompositeShape, PolygonalFeatureMap, SupportMap},
        utils::point_cloud_support_point,
    },
    prelude::{
        Aabb, Ball, FeatureId, MassProperties, Pose, Ray, RayIntersection, Shape, ShapeType, SharedShape, TypedShape,
        Vector,
    },
};

use super::theirs;

/// It knows its own bounds, and passes every other question on to the real shape.
#[derive(Clone)]
pub(super) struct LazyShape {
    recipe: Recipe,
    bounds: Aabb,
    made: OnceLock<SharedShape>,
}

#[derive(Clone)]
enum Recipe {
    Hull(Hull),
    /// The level's terrain between two points of its grid.
    Ground(Arc<Level>, IVec2, IVec2),
}

impl LazyShape {
    pub fn hull(hull: Hull) -> Self {
        let bounds = Aabb::from_points(hull.points().map(theirs));
        Self { recipe: Recipe::Hull(hull), bounds, made: OnceLock::new() }
    }

    pub fn ground(level: Arc<Level>, from: IVec2, to: IVec2) -> Self {
        let (min, max) = terrain_of(&level).bounds(from, to);
        let bounds = Aabb::new(theirs(min), theirs(max));
        Self { recipe: Recipe::Ground(level, from, to), bounds, made: OnceLock::new() }
    }

    /// For a prop's hull, its corners, which can be measured against without making it.
    pub fn corners(&self) -> Option<Corners> {
        let Recipe::Hull(hull) = &self.recipe else { return None };
        Some(Corners(hull.points().map(theirs).collect()))
    }

    fn made(&self) -> &dyn Shape {
        let make = || match &self.recipe {
            Recipe::Hull(hull) => SharedShape::convex_hull(&hull.points().map(theirs).collect::<Vec<_>>()),
            Recipe::Ground(level, from, to) => mesh(terrain_of(level).triangles(*from, *to, 1)),
        };
        // A part with no volume has nothing to collide with.
        &**self.made.get_or_init(|| make().unwrap_or_else(|| SharedShape::ball(0.0)))
    }
}

fn terrain_of(level: &Level) -> &Terrain {
    level.terrain.as_ref().expect("only a level with terrain has ground")
}

/// `None` if no triangle has an area.
pub(super) fn mesh(Triangles { points, indices }: Triangles) -> Option<SharedShape> {
    SharedShape::trimesh(points.into_iter().map(theirs).collect(), indices).ok()
}

pub(super) struct Corners(Vec<Vector>);

impl Corners {
    /// Whether a ball touches their convex hull.
    pub fn touch(&self, centre: Vector, radius: f32) -> bool {
        intersection_test_support_map_support_map(&Pose::from_translation(centre), self, &Ball::new(radius))
    }
}

impl SupportMap for Corners {
    fn local_support_point(&self, direction: Vector) -> Vector {
        point_cloud_support_point(direction, &self.0)
    }
}

impl RayCast for LazyShape {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, range: f32, solid: bool) -> Option<RayIntersection> {
        self.made().cast_local_ray_and_get_normal(ray, range, solid)
    }
}

impl PointQuery for LazyShape {
    fn project_local_point(&self, at: Vector, solid: bool) -> PointProjection {
        self.made().project_local_point(at, solid)
    }

    fn project_local_point_and_get_feature(&self, at: Vector) -> (PointProjection, FeatureId) {
        self.made().project_local_point_and_get_feature(at)
    }
}

impl Shape for LazyShape {
    fn compute_local_aabb(&self) -> Aabb {
        self.bounds
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.bounds.bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, subdivisions: u32) -> Option<Box<dyn Shape>> {
        self.made().scale_dyn(scale, subdivisions)
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.made().mass_properties(density)
    }

    // Parry would downcast it to any type that it claimed.
    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.made().as_typed_shape()
    }

    fn ccd_thickness(&self) -> f32 {
        self.made().ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.made().ccd_angular_thickness()
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        self.made().as_support_map()
    }

    fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
        self.made().as_composite_shape()
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        self.made().as_polygonal_feature_map()
    }
}
