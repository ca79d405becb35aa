//! The bodies that gravity and knocks move.

use bevy_ecs::prelude::*;
use glam::{Quat, Vec3};
use level::{Material, Volume};
use rapier3d::prelude as rapier;

use super::{Label, Physics, hull, ours, pose, theirs};

/// The share of its speed that a body loses in a second.
const DRAG: f32 = 0.15;

#[derive(Component, Debug, Clone, Copy)]
pub(crate) struct Body(pub(super) rapier::RigidBodyHandle);

pub(crate) struct BodyBuild<'a> {
    pub corners: &'a [Vec3],
    /// It is the ball within the box of its corners, and not their hull.
    pub is_round: bool,
    pub mass: f32,
    pub is_heavy: bool,
    pub bounce: f32,
    pub material: Material,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct BodyState {
    pub at: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub centre_of_mass: Vec3,
}

impl Physics {
    /// The velocity that lands a body at the end of `way`, by an arc that peaks about `height` above the higher end.
    pub fn lob(&self, way: Vec3, height: f32) -> Vec3 {
        let gravity = -self.world.gravity.y;
        let [up, down] = [way.y, -way.y].map(|rise| (2.0 * (rise.max(0.0) + height) / gravity).sqrt());
        let seconds = up + down;
        // Drag shortens a flight as if it had lasted only this long.
        let reach = (1.0 - libm::expf(-DRAG * seconds)) / DRAG;
        (way + Vec3::Y * gravity * (seconds - reach) / DRAG) / reach
    }

    pub fn add_body(&mut self, build: BodyBuild, owner: Entity) -> Body {
        let builder = rapier::RigidBodyBuilder::dynamic().ccd_enabled(true).linear_damping(DRAG).angular_damping(1.5);
        let body = Body(self.world.insert_body(builder));
        let bounds = Volume::around(build.corners.iter().copied()).expect("a loose prop has solid parts");
        let ball = || rapier::ColliderBuilder::ball(bounds.size.y.max(0.01) / 2.0).translation(theirs(bounds.centre));
        // A maker's prop may be too flat to have a hull.
        let shape = if build.is_round { ball() } else { hull(build.corners).unwrap_or_else(ball) };
        let shape = shape.mass(build.mass).friction(0.7).restitution(build.bounce);
        let group = if build.is_heavy { rapier::Group::GROUP_2 } else { rapier::Group::GROUP_3 };
        self.add(shape, group, Some(body), Label::moving(build.material, owner));
        body
    }

    pub fn remove_body(&mut self, body: Body) {
        self.world.remove_body(body.0);
    }

    /// A body that is out of play neither moves nor is met.
    pub fn set_in_play(&mut self, body: Body, is_in_play: bool) {
        self.world.bodies[body.0].set_enabled(is_in_play);
    }

    /// It stays exactly where it is until something touches it.
    pub fn still(&mut self, body: Body) {
        self.world.bodies[body.0].sleep();
    }

    pub fn spin_of(&self, body: Body) -> Vec3 {
        ours(self.world.bodies[body.0].angvel())
    }

    pub fn body(&self, body: Body) -> BodyState {
        let body = &self.world.bodies[body.0];
        BodyState {
            at: ours(body.translation()),
            rotation: Quat::from_array(body.rotation().to_array()),
            velocity: ours(body.linvel()),
            centre_of_mass: ours(body.center_of_mass()),
        }
    }

    pub fn place_body(&mut self, body: Body, at: Vec3, rotation: Quat) {
        self.world.bodies[body.0].set_position(pose(at, rotation), true);
        self.throw(body, Vec3::ZERO, Vec3::ZERO);
    }

    /// `spin` is in radians a second.
    pub fn throw(&mut self, body: Body, velocity: Vec3, spin: Vec3) {
        let body = &mut self.world.bodies[body.0];
        body.set_linvel(theirs(velocity), true);
        body.set_angvel(theirs(spin), true);
    }
}
