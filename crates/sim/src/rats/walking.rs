//! Following a path over the navigation mesh.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::facing_of;

use crate::{
    DT, State,
    effects::Effects,
    motion::Velocity,
    navigation::{Gate, NavMesh},
    physics::{Against, Physics},
    things::{Creature, Place},
    tuning::TUNING,
};

/// A goal must move this many metres before it is worth a new path.
const STALE: f32 = 0.3;
const TURN_SPEED: f32 = 600.0;
/// Metres a second at which creatures that overlap step apart.
const ELBOWING: f32 = 1.5;
/// The share of a shove that is left after a tick.
const SHOVE_DECAY: f32 = 0.88;

#[derive(Component, Default)]
pub(crate) struct Route {
    goal: Option<Vec3>,
    /// The corners still to pass, last first. `None` until the path to `goal` has been sought.
    corners: Option<Vec<Vec3>>,
    speed: f32,
    /// The facing to turn to while standing.
    pub(super) look: Option<f32>,
    looks_at: Option<Vec3>,
    pub(super) shove: Vec3,
}

impl Route {
    /// Sets the goal, and tells whether the walker is already as near to it as it can get.
    pub(super) fn head_for(&mut self, goal: Vec3, speed: f32) -> bool {
        if self.goal.is_none_or(|old| old.distance(goal) > STALE) {
            *self = Self { goal: Some(goal), shove: self.shove, ..Self::default() };
        }
        self.speed = speed;
        self.corners.as_ref().is_some_and(Vec::is_empty)
    }

    pub(super) fn halt(&mut self, facing: f32) {
        *self = Self { look: Some(facing), shove: self.shove, ..Self::default() };
    }

    pub(super) fn face(&mut self, point: Vec3) {
        *self = Self { looks_at: Some(point), shove: self.shove, ..Self::default() };
    }

    /// This tick's level step along the path.
    fn advance(&mut self, from: Vec3, haste: f32) -> Vec3 {
        let stride = self.speed * haste * DT;
        let Some(corners) = &mut self.corners else { return Vec3::ZERO };
        let Some(corner) = corners.last() else { return Vec3::ZERO };
        let to_corner = (corner - from).with_y(0.0);
        // The last corner may be taken by another creature, so near it is near enough.
        let near_enough = if corners.len() == 1 { TUNING.rat.radius } else { stride };
        if to_corner.length() <= near_enough {
            corners.pop();
        }
        to_corner.clamp_length_max(stride)
    }
}

pub(crate) fn walk(
    navigation: Res<NavMesh>,
    physics: Res<Physics>,
    gates: Query<Ref<State>, With<Gate>>,
    mut creatures: Query<(Entity, &mut Place, &mut Velocity, &State, Option<(&mut Route, &Effects)>), With<Creature>>,
) {
    let is_open = |gate| gates.get(gate).is_ok_and(|state| Gate::lets_through(*state));
    let gates_moved = gates.iter().any(|state| state.is_changed());
    let standing = creatures.iter().filter(|(.., state, _)| !state.is_gone());
    let crowd: Vec<_> = standing.map(|(entity, place, ..)| (entity, place.at)).collect();

    for (entity, mut place, mut velocity, state, route) in &mut creatures {
        let Some((mut route, effects)) = route else { continue };
        if state.is_gone() {
            route.halt(place.facing);
        }
        if let Some(goal) = route.goal.filter(|_| route.corners.is_none() || gates_moved) {
            route.corners = Some(navigation.path(place.at, goal, &is_open));
        }
        let stride = route.advance(place.at, effects.speed_factor());
        let others = crowd.iter().filter(|(other, _)| *other != entity && !state.is_gone());
        let jostle = (route.shove + others.map(|(_, theirs)| elbow(place.at, *theirs, stride)).sum::<Vec3>()) * DT;
        route.shove = if route.shove.length() > 0.1 { route.shove * SHOVE_DECAY } else { Vec3::ZERO };

        let from = place.at;
        place.at += stride;
        if jostle != Vec3::ZERO {
            place.at = navigation.confine(place.at, jostle, &is_open);
            // Pushed off its path, it could cut a corner on the way back.
            route.corners.take_if(|corners| !corners.is_empty());
        }
        // The mesh's heights are rough, and the ground's are exact.
        let reach = TUNING.ground.step_height * 1.5;
        if let Some(ground) = physics.ray(place.at + Vec3::Y * reach, Vec3::NEG_Y, 4.0 * reach, Against::Fixed) {
            place.at.y = if ground.distance > 0.0 { ground.point.y } else { from.y };
        }
        velocity.0 = (place.at - from) / DT;

        let towards = Some(stride).filter(|stride| *stride != Vec3::ZERO).or(route.looks_at.map(|point| point - from));
        let facing = towards.map(facing_of).or(route.look).unwrap_or(place.facing);
        place.turn_towards(facing, TURN_SPEED);
    }
}

/// The velocity that takes one creature out of another, and round it if they meet head on.
fn elbow(ours: Vec3, theirs: Vec3, stride: Vec3) -> Vec3 {
    let room = TUNING.rat.radius * 2.2;
    let overlap = 1.0 - ours.distance(theirs) / room;
    if overlap <= 0.0 {
        return Vec3::ZERO;
    }
    let aside = Vec3::Y.cross(stride).normalize_or_zero() * 0.5;
    ((ours - theirs).with_y(0.0).normalize_or(Vec3::X) + aside) * ELBOWING * (overlap * 6.0).min(2.0)
}
