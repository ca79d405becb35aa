//! Solids and loose bodies, on Rapier. Rapier has a newer `glam` than Bevy, and its vectors stop here.

mod bodies;
mod lazy_shape;
mod obstacles;

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy_ecs::prelude::*;
pub(crate) use bodies::{Body, BodyBuild};
use glam::{Quat, Vec3};
use lazy_shape::LazyShape;
use level::{Level, Material, Solid, SolidShape, Volume};
pub(crate) use obstacles::Obstacle;
use rapier3d::{parry::query::ShapeCastOptions, prelude as rapier};

use super::time::DT;

/// Metres from a solid that comes or goes within which bodies feel it.
const WAKES_WITHIN: f32 = 3.0;

/// A thing's own solid.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(crate) struct Collider(rapier::ColliderHandle);

/// Which solids a query meets. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Against {
    /// All but loose props and slight ones.
    Bulky = 0b0001,
    /// All but loose props.
    Fixed = 0b1001,
    /// Also movers, and the loose props that are too heavy to brush aside.
    Heavy = 0b1011,
    Everything = 0b1111,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RayHit {
    pub distance: f32,
    pub point: Vec3,
    /// Towards the side that the ray came from.
    pub normal: Vec3,
    pub material: Material,
    pub(crate) owner: Option<Entity>,
}

/// The point of any solid that is nearest to a given one, which it equals if that is inside.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Touch {
    pub point: Vec3,
    pub material: Material,
    pub owner: Option<Entity>,
}

#[derive(Clone, Copy)]
struct Label {
    material: Material,
    owner: Option<Entity>,
    /// It is a loose prop, or a platform that has set off.
    moves: bool,
    is_floor: bool,
}

impl Label {
    fn moving(material: Material, owner: Entity) -> Self {
        Self { material, owner: Some(owner), moves: true, is_floor: false }
    }

    fn still(material: Material, owner: Entity) -> Self {
        Self { moves: false, ..Self::moving(material, owner) }
    }
}

#[derive(Resource)]
pub(crate) struct Physics {
    world: rapier::PhysicsWorld,
    /// By the index of each collider's handle. Rapier gives that of a removed one to a later one.
    labels: Vec<Label>,
    /// The height of the lowest solid, or infinity with none.
    pub lowest: f32,
    /// How often a solid has come or gone.
    pub changes: u32,
    /// The least and greatest coordinates of each that has, until navigation takes note.
    pub(super) changed: Vec<(Vec3, Vec3)>,
    rays_cast: AtomicU64,
}

impl Physics {
    pub fn new(level: &Arc<Level>) -> Self {
        let mut physics = Self {
            world: rapier::PhysicsWorld::new(),
            labels: Vec::new(),
            lowest: f32::INFINITY,
            changes: 0,
            changed: Vec::new(),
            rays_cast: AtomicU64::new(0),
        };
        physics.world.integration_parameters.dt = DT;
        // Rapier would keep stale contacts over 5 cm, which is enough for a teacup to pass through the ground.
        physics.world.integration_parameters.contact_recycling = false;
        level.solids().for_each(|solid| _ = physics.add_solid(level, solid, None));
        physics
    }

    /// `None` for a mesh with no area.
    pub fn add_solid(&mut self, level: &Arc<Level>, solid: Solid, owner: Option<Entity>) -> Option<Collider> {
        let Solid { shape, material, is_slight, is_floor } = solid;
        let lazy = |shape: LazyShape| rapier::ColliderBuilder::new(rapier::SharedShape::new(shape));
        let shape = match shape {
            SolidShape::Box(volume) => cuboid(volume),
            SolidShape::Hull(hull) => lazy(LazyShape::hull(hull.clone())).translation(theirs(hull.origin())),
            SolidShape::Ground(from, to) => lazy(LazyShape::ground(level.clone(), from, to)),
            SolidShape::Mesh(triangles) => rapier::ColliderBuilder::new(lazy_shape::mesh(triangles)?),
        };
        let group = if is_slight { rapier::Group::GROUP_4 } else { rapier::Group::GROUP_1 };
        Some(self.add(shape, group, None, Label { material, owner, moves: false, is_floor }))
    }

    fn add(
        &mut self,
        shape: rapier::ColliderBuilder,
        group: rapier::Group,
        body: Option<Body>,
        label: Label,
    ) -> Collider {
        let collider = shape.collision_groups(rapier::InteractionGroups::all().with_memberships(group)).build();
        if body.is_none() {
            self.lowest = self.lowest.min(collider.compute_aabb().mins.y);
        }
        let handle = self.world.insert_collider(collider, body.map(|body| body.0));
        self.labels.resize(self.labels.len().max(index_of(handle) + 1), label);
        self.labels[index_of(handle)] = label;
        Collider(handle)
    }

    fn label(&self, handle: rapier::ColliderHandle) -> Label {
        self.labels[index_of(handle)]
    }

    pub fn add_box(&mut self, volume: Volume, material: Material, owner: Entity) -> Collider {
        self.add(cuboid(volume), rapier::Group::GROUP_1, None, Label::still(material, owner))
    }

    /// The convex hull of some points.
    pub fn add_hull(&mut self, at: Vec3, corners: &[Vec3], material: Material, owner: Entity) -> Collider {
        let shape = hull(corners).expect("the corners enclose a volume").translation(theirs(at));
        self.add(shape, rapier::Group::GROUP_1, None, Label::still(material, owner))
    }

    /// Convex hulls that move as one. Like a heavy prop, it bears a creature and cannot pin one.
    pub fn add_moving(
        &mut self,
        hulls: impl Iterator<Item = Vec<Vec3>>,
        material: Material,
        owner: Entity,
    ) -> Option<Collider> {
        let parts: Vec<_> = hulls.filter_map(|corners| Some((rapier::Pose::IDENTITY, hull(&corners)?.shape))).collect();
        let shape = (!parts.is_empty()).then(|| rapier::ColliderBuilder::compound(parts))?;
        let lowest = self.lowest;
        let collider = self.add(shape, rapier::Group::GROUP_2, None, Label::moving(material, owner));
        // It has yet to be put in its place.
        self.lowest = lowest;
        Some(collider)
    }

    /// Puts such hulls somewhere, or with `None` out of play.
    pub fn pose_moving(&mut self, collider: Collider, to: Option<(Vec3, Quat)>) {
        let collider = &mut self.world.colliders[collider.0];
        collider.set_enabled(to.is_some());
        to.into_iter().for_each(|(at, rotation)| collider.set_position(pose(at, rotation)));
    }

    /// Lets queries see the solids that were added, without letting time pass.
    pub fn refresh(&mut self) {
        self.world.integration_parameters.dt = 0.0;
        self.world.step();
        self.world.integration_parameters.dt = DT;
    }

    pub fn set_solid(&mut self, collider: Collider, solid: bool) {
        self.world.colliders[collider.0].set_enabled(solid);
        let bounds = self.world.colliders[collider.0].compute_aabb();
        let (min, max) = (ours(bounds.mins), ours(bounds.maxs));
        for (_, body) in self.world.bodies.iter_mut() {
            let at = ours(body.translation());
            if at.clamp(min, max).distance(at) < WAKES_WITHIN {
                body.wake_up(true);
            }
        }
        self.changed.push((min, max));
        self.changes += 1;
    }

    pub fn remove(&mut self, collider: Collider) {
        self.set_solid(collider, false);
        self.world.remove_collider(collider.0);
    }

    /// For hulls that move, of which navigation knows nothing.
    pub fn remove_moving(&mut self, collider: Collider) {
        self.world.remove_collider(collider.0);
    }

    pub fn shift(&mut self, collider: Collider, to: Vec3) {
        self.world.colliders[collider.0].set_translation(theirs(to));
        self.labels[index_of(collider.0)].moves = true;
    }

    fn query(&self, against: Against) -> rapier::QueryPipeline<'_> {
        let groups = rapier::InteractionGroups::all().with_filter(rapier::Group::from_bits_truncate(against as u32));
        self.world.query_pipeline_with_filter(rapier::QueryFilter::new().groups(groups))
    }

    /// `direction` has length 1.
    pub fn ray(&self, from: Vec3, direction: Vec3, range: f32, against: Against) -> Option<RayHit> {
        self.cast(self.query(against), from, direction, range)
    }

    /// Where a thing that was put at `at` comes down, or else `at` itself.
    pub fn ground_below(&self, at: Vec3) -> Vec3 {
        const SUNK: f32 = 0.3;
        let hit = self.ray(at + Vec3::Y * SUNK, Vec3::NEG_Y, level::limits::WORLD_METRES, Against::Fixed);
        hit.filter(|hit| hit.distance > 0.0).map_or(at, |hit| hit.point)
    }

    /// A ray that glass lets through.
    pub fn light_ray(&self, from: Vec3, direction: Vec3, range: f32) -> Option<RayHit> {
        self.ray_among(from, direction, range, |label| label.material != Material::Glass)
    }

    /// Whether anything that stays where it is casts its shade along a ray.
    pub fn is_shaded(&self, from: Vec3, direction: Vec3, range: f32) -> bool {
        self.ray_among(from, direction, range, |label| label.material != Material::Glass && !label.moves).is_some()
    }

    /// A ray that meets every solid but a thing's that has closed round its start.
    pub fn ray_out(&self, from: Vec3, direction: Vec3, range: f32) -> Option<RayHit> {
        match self.ray(from, direction, range, Against::Everything)? {
            hit if hit.distance > 0.0 => Some(hit),
            RayHit { owner: None, .. } => None,
            RayHit { owner, .. } => {
                self.ray_among(from, direction, range, |label| label.owner != owner).filter(|hit| hit.distance > 0.0)
            }
        }
    }

    /// Whether no solid lies between two points, but those whose owner is to be skipped.
    pub fn is_clear(&self, from: Vec3, to: Vec3, skip: impl Fn(Entity) -> bool) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.ray_among(from, direction, distance, |label| !label.owner.is_some_and(&skip)).is_none()
    }

    /// A ray that meets only the solids of some things.
    pub fn ray_at(&self, from: Vec3, direction: Vec3, range: f32, meets: impl Fn(Entity) -> bool) -> Option<RayHit> {
        self.ray_among(from, direction, range, |label| label.owner.is_some_and(&meets))
    }

    fn ray_among(&self, from: Vec3, direction: Vec3, range: f32, meets: impl Fn(&Label) -> bool) -> Option<RayHit> {
        let meets = |handle: rapier::ColliderHandle, _: &rapier::Collider| meets(&self.label(handle));
        let query = self.world.query_pipeline_with_filter(rapier::QueryFilter::new().predicate(&meets));
        self.cast(query, from, direction, range)
    }

    pub fn rays_cast(&self) -> u64 {
        self.rays_cast.load(Ordering::Relaxed)
    }

    fn cast(&self, query: rapier::QueryPipeline, from: Vec3, direction: Vec3, range: f32) -> Option<RayHit> {
        self.rays_cast.fetch_add(1, Ordering::Relaxed);
        let ray = rapier::Ray::new(theirs(from), theirs(direction));
        let (handle, hit) = query.cast_ray_and_get_normal(&ray, range, true)?;
        let Label { material, owner, .. } = self.label(handle);
        let normal = ours(hit.normal).normalize_or(-direction);
        Some(RayHit {
            distance: hit.time_of_impact,
            point: from + direction * hit.time_of_impact,
            normal: if normal.dot(direction) > 0.0 { -normal } else { normal },
            material,
            owner,
        })
    }

    /// Whether no fixed solid lies between two points, other than `target`'s own.
    pub fn in_sight(&self, from: Vec3, to: Vec3, target: Option<Entity>) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.ray(from, direction, distance, Against::Fixed).is_none_or(|hit| target.is_some() && hit.owner == target)
    }

    pub fn nearest(&self, to: Vec3, within: f32, against: Against) -> Option<Touch> {
        let (handle, projection) = self.query(against).project_point(theirs(to), within, true)?;
        let Label { material, owner, .. } = self.label(handle);
        let point = if projection.is_inside { to } else { ours(projection.point) };
        (point.distance(to) < within).then_some(Touch { point, material, owner })
    }

    /// How far a ball can go before it meets a solid.
    pub fn sweep(&self, from: Vec3, direction: Vec3, range: f32, radius: f32, against: Against) -> f32 {
        let options =
            ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(range) };
        let (start, ball) = (pose(from, Quat::IDENTITY), rapier::Ball::new(radius));
        let hit = self.query(against).cast_shape(&start, theirs(direction), &ball, options);
        hit.map_or(range, |(_, hit)| hit.time_of_impact)
    }
}

/// Rigid bodies move by one tick.
pub(crate) fn step(mut physics: ResMut<Physics>) {
    physics.world.step();
}

fn index_of(handle: rapier::ColliderHandle) -> usize {
    handle.into_raw_parts().0 as usize
}

fn cuboid(volume: Volume) -> rapier::ColliderBuilder {
    let half = volume.size / 2.0;
    rapier::ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose(volume.centre, volume.rotation))
}

fn hull(points: &[Vec3]) -> Option<rapier::ColliderBuilder> {
    rapier::ColliderBuilder::convex_hull(&points.iter().copied().map(theirs).collect::<Vec<_>>())
}

fn pose(at: Vec3, rotation: Quat) -> rapier::Pose {
    rapier::Pose::from_parts(theirs(at), rapier::Rotation::from_array(rotation.to_array()))
}

fn theirs(vector: Vec3) -> rapier::Vector {
    vector.to_array().into()
}

fn ours(vector: rapier::Vector) -> Vec3 {
    vector.to_array().into()
}
