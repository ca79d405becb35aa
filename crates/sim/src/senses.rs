//! Questions that the camera, the crosshair and the animator may ask of the world. None changes it.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3};
use level::kinds::Trigger;

use crate::{
    Id, RayHit, Sim, State,
    health::{Health, Side},
    hunting::Prey,
    machines::Switch,
    navigation::{NavMesh, Search},
    physics::{Against, Physics},
    things::{Bulk, Creature, Place, Roster},
    tuning::TUNING,
    water::WaterIndex,
};

/// Where a beam ends.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BeamEnd {
    pub point: Vec3,
    pub struck: bool,
    pub target: Option<Entity>,
}

/// Follows a beam to the first solid, or to the first of `balls` before it.
pub(crate) fn trace_beam(
    physics: &Physics,
    from: Vec3,
    direction: Vec3,
    range: f32,
    balls: impl Iterator<Item = (Entity, Vec3, f32)>,
) -> BeamEnd {
    let solid = physics.ray(from, direction, range, Against::Everything).map(|hit| (hit.distance, hit.owner));
    let creatures = balls.filter_map(|(entity, centre, radius)| {
        let along = (centre - from).dot(direction);
        let half_chord_squared = radius * radius - centre.distance_squared(from + direction * along);
        (along > 0.0 && half_chord_squared >= 0.0).then(|| ((along - half_chord_squared.sqrt()).max(0.0), Some(entity)))
    });
    let first = creatures.chain(solid).filter(|(distance, _)| *distance <= range).min_by(|a, b| a.0.total_cmp(&b.0));
    let (distance, target) = first.unwrap_or((range, None));
    BeamEnd { point: from + direction * distance, struck: first.is_some(), target }
}

/// Something that the player's laser could hit and affect.
#[derive(Debug, Clone, PartialEq)]
pub struct Sighting {
    pub id: Id,
    pub middle: Vec3,
}

impl Sim {
    fn physics(&self) -> &Physics {
        self.world.resource()
    }

    fn things(&self) -> impl Iterator<Item = EntityRef<'_>> {
        self.world.resource::<Roster>().0.values().map(|entity| self.world.entity(*entity))
    }

    /// Whether a creature is on the player's side.
    pub fn is_friendly(&self, id: &Id) -> bool {
        self.world.resource::<Roster>().0.get(id).is_some_and(|entity| self.world.get(*entity) == Some(&Side::Player))
    }

    /// The corners of the way that another cat would walk between two points, or as near as it could get.
    pub fn way(&self, from: Vec3, to: Vec3) -> Vec<Vec2> {
        let (mesh, mut corners) = (self.world.resource::<NavMesh>(), Vec::new());
        mesh.locate(from).into_iter().for_each(|(from, _)| _ = Search::default().path(mesh, from, to, &mut corners));
        corners.iter().rev().map(|corner| corner.at).collect()
    }

    /// The first solid along a ray that a paw could stand on.
    pub fn ray(&self, from: Vec3, direction: Vec3, range: f32) -> Option<RayHit> {
        self.physics().ray(from, direction, range, Against::Heavy)
    }

    /// Whether no solid but a loose prop lies between two points.
    pub fn is_in_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.physics().in_sight(from, to, None)
    }

    /// How far light goes, up to `range`: the same that creatures and buttons sense.
    pub fn light_reach(&self, from: Vec3, direction: Vec3, range: f32) -> f32 {
        self.physics().light_ray(from, direction, range).map_or(range, |hit| hit.distance)
    }

    /// How far a ball can go before it meets a solid that is not a loose prop.
    pub fn sweep(&self, from: Vec3, direction: Vec3, range: f32, radius: f32) -> f32 {
        self.physics().sweep(from, direction, range, radius)
    }

    /// The distance to the nearest solid that is not a loose prop, up to `at_most`. It is 0 inside one.
    pub fn clearance(&self, at: Vec3, at_most: f32) -> f32 {
        self.physics().nearest(at, at_most, Against::Fixed).map_or(at_most, |touch| touch.point.distance(at))
    }

    /// The height of the surface of any water that is within `reach` of a point.
    pub fn water_level(&self, at: Vec3, reach: f32) -> Option<f32> {
        self.world.resource::<WaterIndex>().surface_near(at, reach, |entity| self.world.get(entity))
    }

    /// Where a beam would end, on a solid or on any creature but the player.
    pub fn beam_end(&self, from: Vec3, direction: Vec3, range: f32) -> Vec3 {
        let others = self.things().filter(|thing| thing.contains::<Creature>() && thing.get() != Some(&Side::Player));
        let balls = others.filter_map(|thing| {
            let (place, bulk, state) = thing.get_components::<(&Place, &Bulk, &State)>().ok()?;
            (!state.is_gone()).then(|| (thing.id(), bulk.middle(place), bulk.radius))
        });
        trace_beam(self.physics(), from, direction, range, balls).point
    }

    /// The enemies, breakables and unlit laser buttons within the laser's range and in sight of `eyes`.
    pub fn sightings(&self, eyes: Vec3) -> impl Iterator<Item = Sighting> {
        self.things().filter_map(move |thing| {
            let (id, place, bulk, state) = thing.get_components::<(&Id, &Place, &Bulk, &State)>().ok()?;
            // The aim is not drawn to prey, which the laser would only spoil.
            let hurts = thing.contains::<Health>()
                && !thing.contains::<Prey>()
                && thing.get() != Some(&Side::Player)
                && !state.is_gone();
            let sets =
                thing.get::<Switch>().is_some_and(|switch| switch.trigger == Trigger::Laser && *state == State::Off);
            let middle = bulk.middle(place);
            let in_range = (hurts || sets) && eyes.distance(middle) < TUNING.laser.range;
            (in_range && self.physics().in_sight(eyes, middle, Some(thing.id())))
                .then(|| Sighting { id: id.clone(), middle })
        })
    }
}
