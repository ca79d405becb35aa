//! Crawling, swimming, climbing and flying. A mount goes the way that it faces, and turns towards the stick.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Button, facing_of, heading};

use super::Mount;
use crate::{
    DT, Event, Id, State,
    command::Input,
    event::Events,
    fields::Drift,
    game::Stage,
    machines::Platform,
    motion::{Mover, Velocity, float},
    physics::Physics,
    player::Activity,
    things::Place,
    tuning::TUNING,
    water::Waters,
};

pub(crate) fn move_mounts(
    input: Res<Input>,
    (physics, stage): (Res<Physics>, Res<Stage>),
    waters: Waters,
    platforms: Query<&Platform>,
    rider: Single<&Activity>,
    mut mounts: Query<(Entity, &Id, &Drift, &mut Mount, &mut Place, &mut Velocity, &mut State)>,
    mut events: ResMut<Events>,
) {
    let idle = Input::default();
    for (entity, id, drift, mut mount, mut place, velocity, mut state) in &mut mounts {
        let ridden = **rider == Activity::Riding(entity);
        let input = if ridden { &*input } else { &idle };
        let Velocity(velocity) = velocity.into_inner();
        if let Some(platform) = mount.ground.and_then(|ground| platforms.get(ground.owner?).ok()) {
            place.at = Mover::new(&physics, mount.shape(), place.at).fly(place.at, platform.moved).feet;
        }
        let depth = waters.surface_at(place.at).map_or(0.0, |surface| surface - place.at.y);
        mount.swimming = depth > mount.steed.draught && velocity.y < mount.steed.swim_speed;
        if mount.swimming {
            mount.ground = None;
        }

        if !mount.is_airborne() {
            mount.flaps = mount.steed.flaps;
        }
        mount.steer(input, &mut place, velocity);
        if input.pressed(Button::Jump) && mount.spring(velocity) {
            events.push(Event::Leapt { target: id.clone() });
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
            mount.cling(&moved, input, &stage.0);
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

    fn steer(&self, input: &Input, place: &mut Place, velocity: &mut Vec3) {
        let (steed, stick) = (&self.steed, input.stick());
        if stick != Vec3::ZERO && self.wall.is_none() {
            place.turn_towards(facing_of(stick), steed.turn_speed);
        }
        let top_speed = match () {
            () if self.swimming => steed.swim_speed,
            () if self.is_airborne() => steed.air_speed,
            () if input.held(Button::Run) => steed.run_speed,
            () => steed.walk_speed,
        };
        let ahead = heading(place.facing);
        let wanted = ahead * stick.dot(ahead).max(0.0) * top_speed;
        let level = velocity.with_y(0.0);
        let step = top_speed.max(level.length()) / steed.seconds_to_top_speed * DT;
        *velocity = level.move_towards(wanted, step).with_y(velocity.y);
    }

    /// Jumps, leaps from the water or flaps, if it can.
    fn spring(&mut self, velocity: &mut Vec3) -> bool {
        let height = match () {
            () if self.swimming && self.graft.is_some() => self.steed.leap_height,
            () if self.flaps > 0 => self.steed.jump_height,
            () if self.swimming => self.steed.leap_height,
            () if self.ground.is_some() => self.steed.jump_height,
            () => 0.0,
        };
        if height > 0.0 {
            velocity.y = (2.0 * self.steed.gravity * height).sqrt();
            *velocity += self.wall.take().unwrap_or_default() * self.steed.air_speed;
            (self.ground, self.swimming, self.flaps) = (None, false, self.flaps.saturating_sub(1));
        }
        height > 0.0
    }

    fn rise(&self, input: &Input, depth: f32, upward: &mut f32) {
        let glides = self.steed.glide_sink.filter(|_| !input.held(Button::Crouch));
        *upward = match () {
            () if self.swimming => float(*upward, depth - self.steed.draught, self.steed.swim_speed * 0.9),
            () if self.ground.is_some() => 0.0,
            () => (*upward - self.steed.gravity * DT).max(-glides.unwrap_or(TUNING.feel.fastest_fall)),
        };
    }

    /// Only wings are lifted, and nothing moves a mount that has its feet on the ground.
    fn carried_by(&self, flow: Vec3) -> Vec3 {
        match () {
            () if self.ground.is_some() => Vec3::ZERO,
            () if self.steed.glide_sink.is_some() && !self.swimming => flow,
            () => flow.with_y(0.0),
        }
    }

    fn state(&self, velocity: Vec3) -> State {
        match () {
            () if self.wall.is_some() => State::Climb,
            () if self.swimming => State::Swim,
            () if self.is_airborne() && self.steed.glide_sink.is_some() => State::Fly,
            () if self.is_airborne() && velocity.y > 0.0 => State::Jump,
            () if self.is_airborne() => State::Fall,
            () if velocity.length() > 0.05 => State::Walk,
            () => State::Idle,
        }
    }
}
