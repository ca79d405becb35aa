//! The aimed hop: a cat that aims at a ledge, a rail or the far side of a gap jumps exactly there.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{
    Player, PlayerEvent,
    activity::Activity,
    balancing::Lines,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::engine::{Against, DT, Events, Id, MOTION, Mover, Physics, Place, Velocity};

/// Where a jump would land, while the cat aims at somewhere that it could hop to.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct HopMark(pub Option<Vec3>);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Flight {
    pub to: Vec3,
    /// The seconds to its end.
    left: f32,
    /// The metres a second at which it began to rise.
    upward: f32,
}

impl Flight {
    /// Its peak is `height` above the higher of its ends.
    pub fn new(from: Vec3, to: Vec3, height: f32, legs: &Legs) -> Self {
        let (peak, gravity) = (from.y.max(to.y) + height, legs.build.gravity());
        let upward = legs.build.speed_to_rise(peak - from.y);
        let pull = gravity * PLAYER.feel.fall_gravity_factor;
        let speeding = (2.0 * (peak - to.y) / pull).sqrt().min(PLAYER.feel.fastest_fall / pull);
        let falling = speeding + (peak - to.y - pull * speeding * speeding / 2.0) / PLAYER.feel.fastest_fall;
        Self { to, left: upward / gravity + falling, upward }
    }

    pub fn take_off(self, legs: &mut Legs, velocity: &mut Velocity) -> Activity {
        *legs = Legs::new(legs.build);
        legs.leap(self.upward.powi(2) / (2.0 * legs.build.gravity()), &mut velocity.0);
        Activity::Hopping(self)
    }

    /// The level velocity that brings it there in time. It makes up for whatever wall has held it back.
    pub fn velocity(self, from: Vec3) -> Vec3 {
        ((self.to - from).with_y(0.0) / self.left.max(4.0 * DT)).clamp_length_max(PLAYER.hop.fastest)
    }
}

pub(super) fn hop(
    (physics, lines): (Res<Physics>, Lines),
    cat: Single<(&Id, &Controller, &mut Place, &mut Legs, &mut Velocity, &mut Activity), With<Player>>,
    (mut mark, mut events): (ResMut<HopMark>, ResMut<Events>),
) {
    let (id, input, mut place, mut legs, mut velocity, mut activity) = cat.into_inner();
    if let Activity::Hopping(flight) = &mut *activity {
        flight.left -= DT;
        if !legs.is_airborne() || flight.left < -0.15 {
            (*activity, velocity.0) = (Activity::Free, Vec3::Y * velocity.0.y);
        }
    }
    let is_poised = matches!(*activity, Activity::Balancing(_)) || *activity == Activity::Free && legs.ground.is_some();
    let is_aiming = is_poised && input.held(Button::Zoom) && input.stick() == Vec3::ZERO && !legs.crouched;
    mark.0 = is_aiming.then(|| landing(input, &place, &legs, &physics, &lines)).flatten();
    if let Some(to) = mark.0.take_if(|_| input.pressed(Button::Jump)) {
        place.facing = facing_of(to - place.at);
        *activity = Flight::new(place.at, to, PLAYER.hop.arch, &legs).take_off(&mut legs, &mut velocity);
        events.push(PlayerEvent::Hop { source: id.clone(), to });
    }
}

/// On a line that the aim passes close to, or else on top of what it points at or narrowly misses.
fn landing(input: &Controller, place: &Place, legs: &Legs, physics: &Physics, lines: &Lines) -> Option<Vec3> {
    let (tuning, eyes, from) = (&PLAYER.hop, legs.eyes(place), place.at);
    let along = input.aim_from(eyes, heading(place.facing));
    let hit_along = |way: Vec3| physics.ray(eyes, way.normalize(), tuning.range * 1.5, Against::Heavy);
    let hit = hit_along(along);
    let on_lines = lines.near(from, tuning.range).into_iter().filter_map(|line| {
        let on_ray = |point: Vec3| eyes + along * (point - eyes).dot(along).max(0.0);
        // Each is the nearest point to the other after a few turns.
        let point =
            (0..4).fold(line.nearest(input.current.aim.unwrap_or(eyes)), |point, _| line.nearest(on_ray(point)));
        let is_hidden = hit.is_some_and(|hit| hit.distance < eyes.distance(point) - 0.3);
        (on_ray(point).distance(point) < tuning.snap && !is_hidden).then_some(point)
    });
    let right = along.cross(Vec3::Y).normalize_or(Vec3::X);
    let up = right.cross(along);
    let misses = [0.5, 1.0].into_iter().flat_map(|share| [-up, up, right, -right].map(|way| way * share * tuning.miss));
    let on_top = hit.into_iter().chain(misses.filter_map(|miss| hit_along(along + miss))).filter_map(|hit| {
        // From below, only the side of a ledge can be aimed at.
        let inside =
            hit.point - hit.normal.with_y(0.0).normalize_or_zero() * tuning.snap * f32::from(hit.normal.y < 0.7);
        let top = physics.ray(inside + Vec3::Y * tuning.lip, Vec3::NEG_Y, tuning.lip + 0.1, Against::Heavy)?;
        let has_room = || Mover::new(physics, legs.shape(), from).fits(top.point + Vec3::Y * 0.12);
        (top.distance > 0.0 && top.normal.y > 0.7 && has_room()).then_some(top.point)
    });
    on_lines.chain(on_top).find(|to| is_worth_a_hop(from, *to, physics))
}

/// In range, with nothing in the way, and not just more of the same floor.
fn is_worth_a_hop(from: Vec3, to: Vec3, physics: &Physics) -> bool {
    let (tuning, span) = (&PLAYER.hop, (to - from).with_y(0.0).length());
    let has_floor = |share: f32| {
        let below = physics.ray(
            from.lerp(to, share) + Vec3::Y * MOTION.step_height / 2.0,
            Vec3::NEG_Y,
            MOTION.step_height,
            Against::Heavy,
        );
        below.is_some_and(|floor| floor.distance > 0.0)
    };
    let peak = from.y.max(to.y) + tuning.arch;
    let arc = [from + Vec3::Y * tuning.arch, from.lerp(to, 0.35).with_y(peak), to + Vec3::Y * tuning.arch];
    (0.5..tuning.range).contains(&span)
        && to.y - from.y < tuning.highest
        && ![0.2, 0.4, 0.6, 0.8].into_iter().all(has_floor)
        && arc.array_windows().all(|[from, to]| physics.in_sight(*from, *to, None))
}
