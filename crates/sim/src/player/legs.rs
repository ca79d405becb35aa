//! Walking, running, crouching, swimming and falling.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::facing_of;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    jumping::Jumps,
    modifiers::Modifiers,
    tuning::{BodyStats, PLAYER},
};
use crate::{
    engine::{
        Carrier, DT, Events, HitSphere, Id, MOTION, Moved, Mover, OrderedQuery, Physics, Place, Shape, ThingState,
        Touch, Velocity, float,
    },
    mechanics::{Drift, Effects, Waters},
};

/// Slower than this, in metres a second, the player stands still.
const STILL: f32 = 0.05;

#[derive(Component)]
pub(crate) struct Legs {
    pub build: &'static BodyStats,
    pub ground: Option<Touch>,
    pub swimming: bool,
    pub crouched: bool,
    pub jumps: Jumps,
}

impl Legs {
    pub fn new(build: &'static BodyStats) -> Self {
        Self { build, ground: None, swimming: false, crouched: false, jumps: Jumps::default() }
    }

    pub fn shape(&self) -> Shape {
        self.shape_when(self.crouched)
    }

    fn shape_when(&self, crouched: bool) -> Shape {
        let build = self.build;
        if crouched {
            Shape { radius: build.crouched_radius, height: build.crouched_height }
        } else {
            Shape { radius: build.radius, height: build.height }
        }
    }

    pub fn eyes(&self, place: &Place) -> Vec3 {
        place.at + Vec3::Y * self.shape().height * 0.78
    }

    pub fn is_airborne(&self) -> bool {
        self.ground.is_none() && !self.swimming
    }

    pub fn state(&self, velocity: Vec3) -> ThingState {
        let speed = velocity.with_y(0.0).length();
        match () {
            () if self.swimming => ThingState::SWIM,
            () if self.ground.is_none() => self.jumps.state(velocity),
            () if self.crouched => ThingState::CROUCH,
            () if speed > self.build.walk_speed + STILL => ThingState::RUN,
            () if speed > STILL => ThingState::WALK,
            () => ThingState::IDLE,
        }
    }

    /// Crouches on request, and stands up only where there is room, stepping off a wall if need be.
    fn change_posture(&mut self, wants_to_crouch: bool, feet: &mut Vec3, physics: &Physics) {
        if wants_to_crouch && self.ground.is_some() {
            self.crouched = true;
        } else if self.crouched
            && let Some(room) = Mover::new(physics, self.shape_when(false), *feet).grow_into(*feet, self.shape())
        {
            (self.crouched, *feet) = (false, room);
        }
    }

    fn top_speed(&self, input: &Controller, modifiers: &Modifiers) -> f32 {
        match () {
            () if self.swimming && input.held(Button::Run) => self.build.swim_speed * modifiers.sprint_swim,
            () if self.swimming => self.build.swim_speed * modifiers.swim,
            () if self.crouched => self.build.crouch_speed,
            () if input.held(Button::Run) => self.build.run_speed * modifiers.run,
            () => self.build.walk_speed,
        }
    }

    /// The level velocity after one tick of steering.
    fn steer(&self, velocity: Vec3, stick: Vec3, top_speed: f32) -> Vec3 {
        let level = velocity.with_y(0.0);
        let grip = if self.is_airborne() { PLAYER.feel.air_control } else { 1.0 };
        // Stopping from a run takes about as long as starting one.
        let acceleration = top_speed.max(level.length() * 1.5) / PLAYER.feel.seconds_to_top_speed;
        level.move_towards(stick * top_speed, acceleration * grip * DT)
    }

    /// Changes the upward speed, and returns the height gained in this tick.
    fn rise(&self, upward: &mut f32, depth: f32) -> f32 {
        let before = *upward;
        if self.swimming {
            *upward = float(before, depth - MOTION.swim_depth, self.build.swim_speed);
            return *upward * DT;
        }
        if self.ground.is_some() {
            *upward = 0.0;
            return 0.0;
        }
        let gravity = self.build.gravity() * if before > 0.0 { 1.0 } else { PLAYER.feel.fall_gravity_factor };
        *upward = (before - gravity * DT).max(-PLAYER.feel.fastest_fall);
        before.midpoint(*upward) * DT
    }

    fn collide(&mut self, moved: &Moved, velocity: &mut Vec3, id: &Id, events: &mut Events) {
        let ground = moved.ground.filter(|_| velocity.y <= 0.0 && !self.swimming);
        if self.is_airborne() && ground.is_some() {
            events.push(PlayerEvent::Land { source: id.clone(), speed: -velocity.y });
        }
        self.ground = ground;
        moved.stop(velocity, ground.is_some());
    }
}

/// One tick of the player's own legs: steering, jumping, falling and colliding.
pub(crate) fn move_about(
    physics: Res<Physics>,
    waters: Waters,
    carriers: OrderedQuery<&Carrier>,
    player: Single<
        (
            &Id,
            &Controller,
            &mut Legs,
            &mut Place,
            &mut Velocity,
            &mut HitSphere,
            &Activity,
            &Effects,
            &Drift,
            &Modifiers,
        ),
        With<Player>,
    >,
    mut events: ResMut<Events>,
) {
    let (id, input, mut legs, mut place, velocity, mut sphere, activity, effects, drift, modifiers) =
        player.into_inner();
    if !activity.stands_alone() {
        return;
    }
    let Velocity(velocity) = velocity.into_inner();
    let (idle, stick) = (Controller::default(), input.stick());
    let input = if *activity == Activity::Free { input } else { &idle };

    if let Some(Carrier(moved)) = legs.ground.and_then(|ground| carriers.get(ground.owner?).ok()) {
        place.at = Mover::new(&physics, legs.shape(), place.at).fly(place.at, *moved).feet;
    }
    let depth = waters.surface_at(place.at).map_or(0.0, |surface| surface - place.at.y);
    legs.swimming = depth > MOTION.swim_depth && !legs.jumps.is_rising(*velocity);
    if legs.swimming {
        legs.ground = None;
    }
    legs.change_posture(input.held(Button::Crouch), &mut place.at, &physics);
    *sphere = HitSphere::standing(legs.shape().height);

    let level = match activity {
        Activity::Dodging(hop) | Activity::Pouncing(hop) => hop.velocity,
        Activity::Hopping(flight) => flight.velocity(place.at),
        Activity::Blocking => legs.steer(*velocity, stick, PLAYER.block.shuffle_speed),
        _ => legs.steer(*velocity, input.stick(), legs.top_speed(input, modifiers) * effects.speed_factor()),
    };
    *velocity = level.with_y(velocity.y);
    legs.jump(input, effects.jump_factor(), place.at, velocity, id, &mut events);
    let rise = legs.rise(&mut velocity.y, depth);
    // A crouching cat digs its claws in, and no wind moves it.
    let drift = if legs.crouched && legs.ground.is_some() { Vec3::ZERO } else { drift.0 };
    let by = ((*velocity + drift) * DT).with_y(rise) + legs.jumps.recoil_step();

    let mover = Mover::new(&physics, legs.shape(), place.at);
    let moved = if legs.ground.is_some() { mover.walk(place.at, by) } else { mover.fly(place.at, by) };
    place.at = moved.feet;
    legs.collide(&moved, velocity, id, &mut events);
    legs.scramble(&physics, &moved, input.stick(), velocity, id, &mut events);
    turn(&mut place, input, &legs);
}

fn turn(place: &mut Place, input: &Controller, legs: &Legs) {
    let aim = input.current.aim.filter(|_| input.held(Button::Zoom)).map(|aim| (aim - place.at).with_y(0.0));
    let towards = aim.unwrap_or(input.stick());
    if towards.length() > STILL && !legs.jumps.is_flipping() {
        place.turn_towards(facing_of(towards), PLAYER.feel.turn_speed);
    }
}
