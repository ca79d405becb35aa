//! The mesh is flat to a walker. This gives it its height on the real ground, and its facing.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::facing_of;

use super::{StepContext, Walker};
use crate::engine::{
    OrderedQuery,
    level_things::CurrentLevel,
    navigation::{NavMesh, Spot},
    physics::{Against, Physics},
    place::Place,
    tuning::{CrowdTuning, MOTION},
};

/// The metres of uneven ground that are taken to be one plane, which saves most rays.
const PROBE_EVERY: f32 = 0.08;
/// A creature that is further than this from the mesh is somewhere that it cannot walk.
const FURTHEST_FOOTHOLD: f32 = 1.0;

#[derive(Default)]
pub(super) struct Stance {
    /// The last point of uneven ground that it felt, and the rise there for each metre of x and z.
    ground: Option<(Vec3, Vec2)>,
    /// The direction that it faces, if it has finished turning to one.
    faces: Vec2,
}

impl Stance {
    pub fn move_to(&mut self, place: &mut Place, to: Spot, context: &StepContext) {
        let height = context.mesh.level_at(to).unwrap_or_else(|| self.feel(place.at.y, to.at, context.physics));
        place.at = Vec3::new(to.at.x, height, to.at.y);
    }

    fn feel(&mut self, height: f32, at: Vec2, physics: &Physics) -> f32 {
        let near = self.ground.filter(|(point, _)| point.xz().distance_squared(at) < PROBE_EVERY * PROBE_EVERY);
        let (point, slope) = near.unwrap_or_else(|| {
            let (here, reach) = (Vec3::new(at.x, height, at.y), MOTION.step_height * 2.0);
            let hit = physics.ray(here + Vec3::Y * reach, Vec3::NEG_Y, 3.0 * reach, Against::Fixed);
            let plane =
                hit.filter(|hit| hit.distance > 0.0).map(|hit| (hit.point, -hit.normal.xz() / hit.normal.y.max(0.6)));
            *self.ground.insert(plane.unwrap_or((here, Vec2::ZERO)))
        });
        point.y + slope.dot(at - point.xz())
    }

    pub fn face_along(&mut self, place: &mut Place, way: Vec2, tuning: &CrowdTuning) {
        /// The square of the cosine of the least angle that is worth the trigonometry, which is about 1°.
        const ALIGNED: f32 = 0.9997;
        let along = self.faces.dot(way);
        if along <= 0.0 || along * along < ALIGNED * way.length_squared() {
            let done = place.turn_towards(facing_of(Vec3::new(way.x, 0.0, way.y)), tuning.turn_speed);
            self.faces = if done { way.normalize_or_zero() } else { Vec2::ZERO };
        }
    }

    pub fn face(&mut self, place: &mut Place, facing: f32, tuning: &CrowdTuning) {
        place.turn_towards(facing, tuning.turn_speed);
        self.faces = Vec2::ZERO;
    }
}

/// What it takes to put a walker somewhere new.
#[derive(bevy_ecs::system::SystemParam)]
pub(crate) struct Ground<'w> {
    pub mesh: Res<'w, NavMesh>,
    physics: Res<'w, Physics>,
    level: Res<'w, CurrentLevel>,
}

impl Ground<'_> {
    /// The nearest point to another at which a walker could stand, on any floor.
    pub fn footing_near(&self, at: Vec3) -> Option<Vec3> {
        let (spot, _) = self.mesh.locate(at)?;
        let at = Vec3::new(spot.at.x, at.y, spot.at.y);
        Some(self.mesh.floor_at(spot).map_or_else(|| self.under(at), |floor| at.with_y(floor)))
    }

    pub fn under(&self, at: Vec3) -> Vec3 {
        self.level.terrain.as_ref().map_or_else(|| self.physics.ground_below(at), |terrain| terrain.ground(at.xz()))
    }
}

pub(super) fn foothold(mesh: &NavMesh, at: Vec3) -> Option<Spot> {
    mesh.locate(at).filter(|(_, distance)| *distance < FURTHEST_FOOTHOLD).map(|(spot, _)| spot)
}

/// Puts each walker on the mesh, as a level begins.
pub(crate) fn set_walkers_down(
    mesh: Res<NavMesh>,
    physics: Res<Physics>,
    mut walkers: OrderedQuery<(&mut Walker, &mut Place)>,
) {
    for (mut walker, mut place) in walkers.iter_mut().filter(|(walker, _)| !walker.is_parked) {
        place.at = physics.ground_below(place.at);
        walker.spot = foothold(&mesh, place.at);
    }
}
