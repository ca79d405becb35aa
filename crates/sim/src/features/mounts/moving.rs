//! Crawling, swimming, climbing and flying. A mount goes the way that it faces, and turns towards the stick.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{Mount, MountEvent};
use crate::{
    engine::{Carrier, CurrentLevel, DT, Events, Id, Mover, OrderedQuery, Physics, Place, ThingState, Velocity, float},
    mechanics::{Drift, Waters},
    player::{Activity, Button, Controller, PLAYER, Player},
};

pub(crate) fn move_mounts(
    (physics, level): (Res<Physics>, Res<CurrentLevel>),
    waters: Waters,
    carriers: OrderedQuery<&Carrier>,
    rider: Single<(&Controller, &Activity), With<Player>>,
    mut mounts: OrderedQuery<(Entity, &Id, &Drift, &mut Mount, &mut Place, &mut Velocity, &mut ThingState)>,
    mut events: ResMut<Events>,
) {
    let (input, activity) = *rider;
    let idle = Controller::default();
    for (entity, id, drift, mut mount, mut place, velocity, mut state) in &mut mounts {
        let ridden = *activity == Activity::Riding(entity);
        let input = if ridden { input } else { &idle };
        let Velocity(velocity) = velocity.into_inner();
        if let Some(Carrier(moved)) = mount.ground.and_then(|ground| carriers.get(ground.owner?).ok()) {
            place.at = Mover::new(&physics, mount.shape(), place.at).fly(place.at, *moved).feet;
        }
        let depth = waters.surface_at(place.at).map_or(0.0, |surface| surface - place.at.y);
        mount.swimming = depth > mount.stats.draught && velocity.y < mount.stats.swim_speed;
        if mount.swimming {
            mount.ground = None;
        }

        if !mount.is_airborne() {
            mount.flaps = mount.stats.flaps;
        }
        mount.steer(input, &mut place, velocity);
        if input.pressed(Button::Jump) && mount.spring(velocity) {
            events.push(MountEvent::Leapt { target: id.clone() });
        }
        mount.rise(input, depth, &mut velocity.y);
        // Left alone, a mount holds its place against any current, so that it is there to come back to.
        let drift = if ridden { mount.carried_by(drift.0) } else { Vec3::ZERO };
        let by = match mount.wall.filter(|_| ridden) {
            Some(wall) => mount.climb(wall, input, &mut place, velocity),
            None => (*velocity + drift) * DT,
        };
        let mover = Mover::new(&physics, mount.shape(), place.at);
        let moved = if mount.ground.is_some() { mover.walk(place.at, by) } else { mover.fly(place.at, by) };
        place.at = moved.feet;
        mount.ground = moved.ground.filter(|_| velocity.y <= 0.0 && !mount.swimming);
        moved.stop(velocity, mount.ground.is_some());
        if ridden {
            mount.cling(&moved, input, &level);
        } else {
            mount.wall = None;
        }
        *state = mount.state(*velocity);
    }
}

impl Mount {
    fn is_airborne(&self) -> bool {
        self.ground.is_none() && !self.swimming && self.wall.is_none()
    }

    fn steer(&self, input: &Controller, place: &mut Place, velocity: &mut Vec3) {
        let (stats, stick) = (&self.stats, input.stick());
        if stick != Vec3::ZERO && self.wall.is_none() {
            place.turn_towards(facing_of(stick), stats.turn_speed);
        }
        let top_speed = match () {
            () if self.swimming => stats.swim_speed,
            () if self.is_airborne() => stats.air_speed,
            () if input.held(Button::Run) => stats.run_speed,
            () => stats.walk_speed,
        };
        let ahead = heading(place.facing);
        let wanted = ahead * stick.dot(ahead).max(0.0) * top_speed;
        let level = velocity.with_y(0.0);
        let step = top_speed.max(level.length()) / stats.seconds_to_top_speed * DT;
        *velocity = level.move_towards(wanted, step).with_y(velocity.y);
    }

    /// Jumps, leaps from the water or flaps, if it can.
    fn spring(&mut self, velocity: &mut Vec3) -> bool {
        let height = match () {
            () if self.swimming && self.graft.is_some() => self.stats.leap_height,
            () if self.flaps > 0 => self.stats.jump_height,
            () if self.swimming => self.stats.leap_height,
            () if self.ground.is_some() => self.stats.jump_height,
            () => 0.0,
        };
        if height > 0.0 {
            velocity.y = (2.0 * self.stats.gravity * height).sqrt();
            *velocity += self.wall.take().unwrap_or_default() * self.stats.air_speed;
            (self.ground, self.swimming, self.flaps) = (None, false, self.flaps.saturating_sub(1));
        }
        height > 0.0
    }

    fn rise(&self, input: &Controller, depth: f32, upward: &mut f32) {
        let glides = self.stats.glide_sink.filter(|_| !input.held(Button::Crouch));
        *upward = match () {
            () if self.swimming => float(*upward, depth - self.stats.draught, self.stats.swim_speed * 0.9),
            () if self.ground.is_some() => 0.0,
            () => (*upward - self.stats.gravity * DT).max(-glides.unwrap_or(PLAYER.feel.fastest_fall)),
        };
    }

    /// Only wings are lifted, and nothing moves a mount that has its feet on the ground.
    fn carried_by(&self, flow: Vec3) -> Vec3 {
        match () {
            () if self.ground.is_some() => Vec3::ZERO,
            () if self.stats.glide_sink.is_some() && !self.swimming => flow,
            () => flow.with_y(0.0),
        }
    }

    fn state(&self, velocity: Vec3) -> ThingState {
        match () {
            () if self.wall.is_some() => ThingState::CLIMB,
            () if self.swimming => ThingState::SWIM,
            () if self.is_airborne() && self.stats.glide_sink.is_some() => ThingState::FLY,
            () if self.is_airborne() && velocity.y > 0.0 => ThingState::JUMP,
            () if self.is_airborne() => ThingState::FALL,
            () if velocity.length() > 0.05 => ThingState::WALK,
            () => ThingState::IDLE,
        }
    }
}
