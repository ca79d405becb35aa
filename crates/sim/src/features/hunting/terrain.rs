//! Where prey can go. It feels its way with rays, and needs no mesh.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{facing_of, heading};

use super::{Habitat, Prey};
use crate::{
    engine::{Against, DT, OrderedQuery, Physics, Place},
    mechanics::Waters,
    player::Climbables,
};

/// Metres of water in which a fish can swim, and how far under the surface it does.
const SWIMMABLE: f32 = 0.25;
const FIN_DEPTH: f32 = 0.14;
/// The metres above or below itself at which prey looks for the ground.
const STEP: f32 = 0.4;

#[derive(SystemParam)]
pub(crate) struct PreyTerrain<'w, 's> {
    pub physics: Res<'w, Physics>,
    pub climbables: Res<'w, Climbables>,
    waters: Waters<'w, 's>,
}

impl PreyTerrain<'_, '_> {
    /// The ground within `reach` above or below a point, and the depth of any water on it.
    fn bed(&self, at: Vec3, reach: f32) -> Option<(Vec3, f32)> {
        const DEEPEST: f32 = 12.0;
        let hit = self.physics.ray(at + Vec3::Y * reach, Vec3::NEG_Y, reach + DEEPEST, Against::Fixed)?;
        let depth = self.waters.surface_at(hit.point).map_or(0.0, |surface| surface - hit.point.y);
        (hit.distance > 0.0 && hit.normal.y > 0.6 && at.y - hit.point.y - depth < reach).then_some((hit.point, depth))
    }

    /// Where a creature of this habitat would be, over or under a point.
    pub(super) fn footing(&self, at: Vec3, habitat: Habitat) -> Option<Vec3> {
        let (ground, depth) = self.bed(at, STEP)?;
        match habitat {
            Habitat::Water => (depth > SWIMMABLE).then_some(ground + Vec3::Y * (depth - FIN_DEPTH)),
            Habitat::Air => Some(ground + Vec3::Y * depth),
            Habitat::Ground | Habitat::Shore => (depth <= 0.0).then_some(ground),
        }
    }

    /// The nearest water to a point, of those that lie on a few rings round it.
    pub(super) fn water_near(&self, at: Vec3) -> Option<Vec3> {
        let ring = |radius: f32| (0..8).map(move |way| at + heading(way as f32 * 45.0) * radius);
        [2.0, 4.5, 8.0]
            .into_iter()
            .flat_map(ring)
            .find(|there| self.bed(*there, 4.0).is_some_and(|(_, depth)| depth > 0.0))
    }
}

/// Prey that a level puts in the air could take no step there, so it starts on what is below.
pub(crate) fn set_prey_down(around: PreyTerrain, mut placed: OrderedQuery<(&mut Prey, &mut Place)>) {
    for (mut prey, mut place) in &mut placed {
        let ground = around.physics.ground_below(place.at);
        let top = ground.with_y(around.waters.surface_at(ground).unwrap_or(ground.y));
        if place.at.y - top.y >= STEP {
            place.at = around.footing(top, prey.species.habitat).unwrap_or(top);
            prey.home = place.at;
        }
    }
}

impl Prey {
    /// One tick's move over a habitat, turning aside from whatever is in the way.
    pub(super) fn go(&self, velocity: Vec3, over: Habitat, place: &mut Place, around: &PreyTerrain) {
        let (speed, feet) = (velocity.length(), place.at - Vec3::Y * self.lift);
        let step = |turn: f32| {
            let way = heading(facing_of(velocity) + turn);
            let reach = speed * DT + self.species.radius;
            let is_clear = around.physics.ray(feet + Vec3::Y * 0.25, way, reach, Against::Fixed).is_none();
            Some((way, around.footing(feet + way * speed * DT, over).filter(|_| is_clear)?))
        };
        if let Some((way, to)) = [0.0, 50.0, -50.0, 100.0, -100.0].into_iter().filter(|_| speed > 0.0).find_map(step) {
            place.at = to + Vec3::Y * self.lift;
            place.turn_towards(facing_of(way), 900.0);
        }
    }

    pub(super) fn rise_to(&mut self, lift: f32, place: &mut Place) {
        place.at.y += lift - std::mem::replace(&mut self.lift, lift);
    }
}
