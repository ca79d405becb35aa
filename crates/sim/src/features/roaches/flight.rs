//! A roach on the wing, which lands on the first thing that it meets.

use glam::Vec3;
use level::limits::WORLD_METRES;

use super::{crawl::Crawl, tuning::ROACHES};
use crate::engine::{DT, Physics};

/// Metres ahead at which it takes hold of a surface, and from a point at which it has passed it.
const REACH: f32 = 0.02;
const PASSED: f32 = 0.2;

#[derive(Debug, Clone, Copy)]
pub(super) struct Flight {
    pub at: Vec3,
    pub velocity: Vec3,
    pub seconds: f32,
    /// The points that it flies through in turn. After the last it comes straight down.
    route: [Option<Vec3>; 2],
}

impl Flight {
    pub fn new(at: Vec3, velocity: Vec3, route: [Option<Vec3>; 2]) -> Self {
        Self { at, velocity, seconds: 0.0, route }
    }

    /// Out over a drop for some metres, and down.
    pub fn onwards(physics: &Physics, from: Vec3, ahead: Vec3, metres: f32) -> Self {
        const DEEPEST: f32 = 8.0;
        let (out, down) = (from + ahead * metres + Vec3::Y * 0.15, (ahead * 0.8 - Vec3::Y).normalize());
        let landing = physics.ray_out(out, down, DEEPEST).map(|hit| hit.point);
        Self::new(from, ahead + Vec3::Y, [Some(out), landing])
    }

    /// One tick along its route, in a bumbling way. With nothing below to come down on, it makes for `home`.
    pub fn bumble(&mut self, physics: &Physics, home: Vec3) -> Option<Crawl> {
        if self.route[0].is_some_and(|point| point.distance(self.at) < PASSED) {
            self.route = [self.route[1], None];
        }
        let is_over_nothing = || physics.ray_out(self.at, Vec3::NEG_Y, WORLD_METRES).is_none();
        let goal = self.route[0].or_else(|| is_over_nothing().then_some(home));
        let way = goal.map_or(Vec3::NEG_Y, |point| (point - self.at).normalize_or_zero());
        let wobble = way.cross(Vec3::Y) * libm::sinf(self.seconds * 11.0) * 0.5
            + Vec3::Y * libm::sinf(self.seconds * 17.0) * 0.3;
        self.velocity = self.velocity.lerp((way + wobble) * ROACHES.roach.fly_speed, 0.14);
        self.advance(physics)
    }

    /// One tick of a charge: it rises for `wind_up` seconds to spread its wings, and then comes dead straight.
    pub fn charge(&mut self, physics: &Physics, mouth: Vec3, wind_up: f32) -> Option<Crawl> {
        if self.seconds >= wind_up {
            self.velocity = (mouth - self.at).normalize_or_zero() * ROACHES.roach.charge_speed;
        }
        self.advance(physics)
    }

    fn advance(&mut self, physics: &Physics) -> Option<Crawl> {
        self.seconds += DT;
        let (way, metres) = (self.velocity * DT).normalize_and_length();
        let hit = physics.ray_out(self.at, way, metres + REACH);
        self.at += way * if hit.is_some() { 0.0 } else { metres };
        hit.map(|hit| Crawl::alight(physics, way, hit, way + Vec3::Y * 0.3))
    }
}
