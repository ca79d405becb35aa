//! Pillars: what they cover, and the way round them.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Material, heading, kinds};

use super::tuning::BOSS;
use crate::engine::{Collider, HitSphere, Id, Physics, Place, ThingBuilder, ThingState};

#[derive(Component)]
pub(crate) struct Pillar;

pub(super) fn spawn(builder: &mut ThingBuilder, _: &kinds::Pillar) {
    let (tuning, owner) = (&BOSS.pillar, builder.entity.id());
    let ring = (0..24).map(|side| heading(side as f32 * 15.0) * tuning.radius);
    let corners: Vec<_> = ring.flat_map(|foot| [foot, foot.with_y(tuning.height)]).collect();
    let solid = builder.entity.resource_mut::<Physics>().add_hull(builder.thing.at, &corners, Material::Stone, owner);
    builder.insert((Pillar, solid, HitSphere { lift: tuning.height / 2.0, radius: tuning.radius }, ThingState::WHOLE));
}

/// Whether a pillar stands between two points, seen from above. Whoever is on top of it is not behind it.
pub fn pillar_covers(pillar: Vec3, from: Vec3, spot: Vec3) -> bool {
    lies_between(pillar.xz(), BOSS.pillar.radius, from.xz(), spot.xz())
}

/// The corners of the floor that a pillar covers from a point, out to `length` metres behind it.
pub fn pillar_shadow(pillar: Vec3, from: Vec3, length: f32) -> [Vec3; 4] {
    let (way, distance) = (pillar - from).with_y(0.0).normalize_and_length();
    let sine = (BOSS.pillar.radius / distance).min(0.99);
    let cosine = (1.0 - sine * sine).sqrt();
    let edge = |side: f32, beyond: f32| {
        from + (way * cosine + way.cross(Vec3::Y) * sine * side) * (distance * cosine + beyond)
    };
    [edge(-1.0, 0.0), edge(1.0, 0.0), edge(1.0, length), edge(-1.0, length)]
}

fn lies_between(centre: Vec2, radius: f32, from: Vec2, to: Vec2) -> bool {
    let (way, distance) = (to - from).normalize_and_length();
    let offset = centre - from;
    (0.0..distance).contains(&offset.dot(way))
        && offset.perp_dot(way).abs() < radius
        && centre.distance(to) > radius.min(BOSS.pillar.radius)
}

pub(super) type PillarParts = (Entity, &'static Id, &'static Place, &'static Collider, &'static mut ThingState);

/// The pillars that still stand.
pub(super) struct StandingPillars(pub Vec<(Entity, Vec3)>);

impl StandingPillars {
    pub fn of<'a>(pillars: impl Iterator<Item = (Entity, &'a Place, &'a ThingState)>) -> Self {
        Self(pillars.filter(|(.., state)| **state == ThingState::WHOLE).map(|(it, place, _)| (it, place.at)).collect())
    }

    /// As if each were `wider` metres greater in radius.
    pub fn cover(&self, from: Vec3, spot: Vec3, wider: f32) -> bool {
        self.0.iter().any(|(_, at)| lies_between(at.xz(), BOSS.pillar.radius + wider, from.xz(), spot.xz()))
    }

    /// The level direction in which a body of this radius goes to get past the first pillar in its way.
    pub fn way_round(&self, from: Vec3, to: Vec3, radius: f32) -> Vec3 {
        let (from, to, berth) = (from.xz(), to.xz(), BOSS.pillar.radius + radius);
        let straight = (to - from).normalize_or_zero();
        let in_the_way = self.0.iter().map(|(_, at)| at.xz()).filter(|at| lies_between(*at, berth, from, to));
        let first = in_the_way.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        let way = first.map_or(straight, |pillar| {
            let (towards, distance) = (pillar - from).normalize_and_length();
            let aside = (berth / distance).min(1.0);
            towards * (1.0 - aside * aside).sqrt() + towards.perp() * aside.copysign(towards.perp_dot(straight))
        });
        Vec3::new(way.x, 0.0, way.y)
    }
}
