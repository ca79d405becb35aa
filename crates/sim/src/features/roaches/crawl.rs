//! Crawling over any solid, with nothing marked up.
//!
//! The head hovers just above the surface, and each stride feels for the next foothold along an arc from head to belly:
//! ahead, down, back and up. Since the head only ever moves along rays that met nothing, it cannot pass a surface of
//! any thickness or winding. The body lies along the last few footholds, which is what takes it smoothly round corners.

use bevy_ecs::{entity::Entity, prelude::*};
use glam::{Affine3A, Mat3, Quat, Vec3};

use super::tuning::{Pace, ROACHES};
use crate::engine::{DT, Physics, RayHit};

/// Metres.
const HOVER: f32 = 0.012;
const STRIDE: f32 = 0.04;
/// The cosine of a bend in the surface that counts as a corner.
const CORNER: f32 = 0.8;
/// The strides after a corner for which it keeps straight on. Steering there would send it to and fro across the corner.
const COMMITMENT: u8 = 5;
/// Degrees by which it can turn in a stride.
const TURN: f32 = 45.0;
/// The strides in a row that may find nothing, or only the same spot, before it lets go.
const MOST_MISSES: u8 = 5;

#[derive(Debug, Clone, Copy)]
struct Foothold {
    at: Vec3,
    rotation: Quat,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Crawl {
    /// The newest first. The body is `between` of the way from the last three to the first three.
    trail: [Foothold; 4],
    between: f32,
    /// In the open, above the newest foothold.
    pub head: Vec3,
    pub up: Vec3,
    /// The line that its trail weaves about.
    pub course: Vec3,
    /// In turns.
    weave: f32,
    committed: u8,
    misses: u8,
    /// The thing that it is on, if that is no fixed part of the level.
    pub carrier: Option<Entity>,
    /// The corners of the last stride's rays.
    pub arc: [Vec3; 5],
}

/// Why a roach leaves its surface.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Departure {
    /// It came to a drop, and wants to go on.
    Brink,
    LostGrip,
}

/// Turns +z to `ahead`, and +y as near to `up` as that allows.
pub(super) fn bearing(ahead: Vec3, up: Vec3) -> Quat {
    let side = up.cross(ahead).normalize_or(ahead.any_orthonormal_vector());
    Quat::from_mat3(&Mat3::from_cols(side, ahead.cross(side), ahead))
}

fn along_surface(way: Vec3, up: Vec3) -> Vec3 {
    way.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector())
}

impl Crawl {
    /// Comes down where a ray along `way` has met a surface, and faces along `ahead`.
    pub fn alight(physics: &Physics, way: Vec3, hit: RayHit, ahead: Vec3) -> Self {
        let (head, course) = (hover(physics, way, hit), along_surface(ahead, hit.normal));
        Self {
            trail: [Foothold { at: hit.point, rotation: bearing(course, hit.normal) }; 4],
            between: 1.0,
            head,
            up: hit.normal,
            course,
            weave: 0.0,
            committed: 0,
            misses: 0,
            carrier: hit.owner,
            arc: [head; 5],
        }
    }

    /// On the surface at a point, whichever way that faces, or else on the ground below.
    pub fn near(physics: &Physics, at: Vec3, ahead: Vec3) -> Option<Self> {
        const SUNK: f32 = 0.3;
        let close = [Vec3::NEG_Y, Vec3::Y].into_iter().chain([Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]);
        let close = close.map(|way| (at - way * HOVER, way, 0.1));
        let below =
            [HOVER, SUNK, SUNK * 4.0].map(|lift| (at + Vec3::Y * lift, Vec3::NEG_Y, level::limits::WORLD_METRES));
        let (way, hit) =
            close.chain(below).find_map(|(from, way, range)| Some((way, physics.ray_out(from, way, range)?)))?;
        Some(Self::alight(physics, way, hit, ahead))
    }

    /// Where the middle of its belly is, and how it lies.
    pub fn pose(&self) -> (Vec3, Quat) {
        let [head, middle, tail] = std::array::from_fn(|part| {
            let (to, from) = (self.trail[part], self.trail[part + 1]);
            Foothold { at: from.at.lerp(to.at, self.between), rotation: from.rotation.lerp(to.rotation, self.between) }
        });
        let rotation = tail.rotation.lerp(head.rotation, 0.5);
        // It bridges an inner corner, and pivots on an outer one.
        let (up, bridge) = (rotation * Vec3::Y, tail.at.midpoint(head.at) - middle.at);
        (middle.at + up * bridge.dot(up).max(0.0), rotation)
    }

    /// Goes along with the thing that it is on.
    pub fn ride(&mut self, motion: Affine3A) {
        let turn = Quat::from_mat3a(&motion.matrix3);
        for foothold in &mut self.trail {
            *foothold =
                Foothold { at: motion.transform_point3(foothold.at), rotation: (turn * foothold.rotation).normalize() };
        }
        (self.head, self.up) = (motion.transform_point3(self.head), (turn * self.up).normalize());
        self.course = along_surface(turn * self.course, self.up);
    }

    pub fn veer(&mut self, degrees: f32) {
        self.course = along_surface(Quat::from_axis_angle(self.up, degrees.to_radians()) * self.course, self.up);
    }

    /// One tick, steering along `wish` as far as the surface allows. `dares` is asked at each drop.
    pub fn advance(
        &mut self,
        physics: &Physics,
        pace: &Pace,
        wish: Option<Vec3>,
        mut dares: impl FnMut() -> bool,
    ) -> Result<(), Departure> {
        let mut metres = pace.speed * DT;
        loop {
            let span = self.trail[1].at.distance(self.trail[2].at).max(HOVER);
            let left = (1.0 - self.between) * span;
            if metres <= left {
                self.between += metres / span;
                return Ok(());
            }
            (metres, self.between) = (metres - left, 1.0);
            if !self.stride(physics, pace, wish, &mut dares)? {
                return Ok(());
            }
        }
    }

    /// False if it found no foothold, and has turned to try again.
    fn stride(
        &mut self,
        physics: &Physics,
        pace: &Pace,
        wish: Option<Vec3>,
        dares: impl FnOnce() -> bool,
    ) -> Result<bool, Departure> {
        let ahead = self.steer(pace, wish);
        let Some((way, hit)) = self.feel(physics, ahead) else {
            self.misses += 1;
            self.veer(110.0);
            return if self.misses < MOST_MISSES { Ok(false) } else { Err(Departure::LostGrip) };
        };
        // On a wire, every stride comes round to where it began.
        let makes_headway = self.trail.iter().any(|foothold| foothold.at.distance(hit.point) > STRIDE * 0.75);
        self.misses = if makes_headway { 0 } else { self.misses + 1 };
        if self.misses >= MOST_MISSES {
            return Err(Departure::LostGrip);
        }
        let is_over_an_edge = self.up.y > 0.7 && hit.normal.y < 0.3 && way != ahead;
        if is_over_an_edge && physics.ray_out(self.arc[1], Vec3::NEG_Y, ROACHES.roach.least_drop).is_none() && dares() {
            self.course = ahead;
            return Err(Departure::Brink);
        }
        let bend = self.up.dot(hit.normal);
        // Round the edge of a thin board there is no shortest turn, and it goes head over heels.
        let fold = if bend > -0.98 {
            Quat::from_rotation_arc(self.up, hit.normal)
        } else {
            Quat::from_axis_angle(self.up.cross(ahead), std::f32::consts::PI)
        };
        self.course = fold * self.course;
        if bend < CORNER {
            // One corner hard on another is a leg or a rail, which it runs along rather than round and round.
            if self.committed > 0 {
                let edge = self.up.cross(hit.normal).normalize_or_zero();
                self.course += edge * edge.dot(self.course).signum() * 0.7;
            }
            self.committed = COMMITMENT;
        }
        (self.head, self.up, self.carrier) = (hover(physics, way, hit), hit.normal, hit.owner);
        self.course = along_surface(self.course, self.up);
        self.trail.rotate_right(1);
        self.trail[0] = Foothold { at: hit.point, rotation: bearing(along_surface(fold * ahead, self.up), self.up) };
        self.between = 0.0;
        Ok(true)
    }

    /// The way of the next stride.
    fn steer(&mut self, pace: &Pace, wish: Option<Vec3>) -> Vec3 {
        if self.committed > 0 {
            (self.committed, self.weave) = (self.committed - 1, 0.0);
            return self.course;
        }
        // A wish that points into the surface, or straight off it, says nothing about which way to go.
        if let Some(wish) = wish.map(Vec3::normalize_or_zero).filter(|wish| wish.dot(self.up).abs() < 0.9) {
            let aside = libm::atan2f(self.course.cross(wish).dot(self.up), self.course.dot(wish));
            self.veer(aside.to_degrees().clamp(-TURN, TURN));
        }
        self.weave = (self.weave + STRIDE / pace.wavelength).fract();
        let (sin, cos) = libm::sincosf(pace.weave.to_radians() * libm::sinf(self.weave * std::f32::consts::TAU));
        self.course * cos + self.up.cross(self.course) * sin
    }

    /// The first surface along the arc, and the way of the ray that met it. Each ray looks a little further than it goes.
    fn feel(&mut self, physics: &Physics, ahead: Vec3) -> Option<(Vec3, RayHit)> {
        let legs = [(ahead, STRIDE), (-self.up, HOVER * 2.0), (-ahead, STRIDE), (self.up, HOVER)];
        self.arc = [self.head; 5];
        legs.into_iter().enumerate().find_map(|(leg, (way, length))| {
            let from = self.arc[leg];
            let hit = physics.ray_out(from, way, length + HOVER);
            self.arc[leg + 1..].fill(hit.map_or(from + way * length, |hit| hit.point));
            Some((way, hit?))
        })
    }
}

/// A point in the open above where a ray hit: back along the ray, and then out from the surface as far as there is room.
fn hover(physics: &Physics, way: Vec3, hit: RayHit) -> Vec3 {
    let back = hit.point - way * hit.distance.min(HOVER);
    let lack = HOVER - (back - hit.point).dot(hit.normal);
    if lack < HOVER * 0.2 {
        return back;
    }
    back + hit.normal * physics.ray_out(back, hit.normal, lack * 2.0).map_or(lack, |roof| roof.distance / 2.0)
}
