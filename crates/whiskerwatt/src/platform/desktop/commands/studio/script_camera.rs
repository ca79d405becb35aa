//! Turns the camera for a script, as a player's hand would.

use bevy::prelude::*;
use game::Game;
use level::{facing_of, turn_between};
use sim::{PlayerInput, script::CameraTurn};
use view::{Crosshair, Orbit};

/// The share of the way by which the camera swings in each tick.
const SWING: f32 = 0.06;

#[derive(Default)]
pub struct ScriptCamera {
    /// Whether a step has turned the camera, after which it is the script's to turn.
    directed: bool,
    aim_before: Option<Vec3>,
    follows_aim: bool,
}

impl ScriptCamera {
    pub fn cut(&mut self, world: &mut World, turn: CameraTurn) {
        world.resource_mut::<Orbit>().cut_to(turn.facing, turn.pitch, turn.distance);
        self.directed = true;
    }

    /// Looks along a new aim, and otherwise the way that the cat goes.
    pub fn follow(&mut self, world: &mut World, command: &PlayerInput) {
        let player = world.resource::<Game>().player();
        world.resource_mut::<Crosshair>().scripted = command.aim;
        let mut orbit = world.resource_mut::<Orbit>();
        orbit.aiming = command.held.has(sim::Button::Zoom);

        let newly_aimed = std::mem::replace(&mut self.aim_before, command.aim) != command.aim;
        let walking = command.stick != Vec2::ZERO;
        self.follows_aim = newly_aimed || orbit.aiming || (self.follows_aim && !walking);
        if self.directed || orbit.is_overhead() || !(self.follows_aim || walking) {
            return;
        }
        let way = command.aim.filter(|_| self.follows_aim).map(|aim| aim - player.eyes);
        let facing = way.map_or(player.facing, facing_of);
        let level_pitch = if orbit.aiming { 0.0 } else { Orbit::default().pitch };
        let pitch = level_pitch - way.map_or(0.0, |way| way.y.atan2(way.xz().length()).to_degrees());
        let swing = if way.is_some() { 1.0 } else { SWING };
        let turn = vec2(-turn_between(orbit.facing, facing), pitch - orbit.pitch) * swing;
        orbit.turn(turn);
    }
}
