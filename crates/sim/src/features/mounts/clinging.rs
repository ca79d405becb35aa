//! Walls, for a mount whose legs can climb them.

use glam::{Vec3, Vec3Swizzles};
use level::{Level, facing_of};

use super::Mount;
use crate::{
    engine::{DT, Moved, Place},
    player::{Button, Controller},
};

impl Mount {
    /// It takes hold of a wall that it is steered into, and keeps hold until its rider turns away, jumps or crouches.
    pub(super) fn cling(&mut self, moved: &Moved, input: &Controller, level: &Level) {
        let is_on_rim = level.terrain.as_ref().is_some_and(|land| land.is_on_rim(moved.feet.xz()));
        let can_climb = self.stats.climb_speed > 0.0 && !is_on_rim && !input.held(Button::Crouch);
        let least_push = if self.wall.is_some() && self.ground.is_none() { -0.5 } else { 0.6 };
        self.wall = moved.wall.filter(|wall| can_climb && -wall.dot(input.stick()) > least_push);
    }

    /// The stick climbs as it points into the wall, and sidles as it points along it. Returns the tick's move.
    pub(super) fn climb(&mut self, wall: Vec3, input: &Controller, place: &mut Place, velocity: &mut Vec3) -> Vec3 {
        let (stick, speed) = (input.stick(), self.stats.climb_speed);
        place.turn_towards(facing_of(-wall), self.stats.turn_speed);
        // A stick that is only a little askew goes straight up, or a round rock would lead it round and off.
        let (along, askew) = stick.reject_from_normalized(wall).normalize_and_length();
        *velocity = (Vec3::Y * (-wall.dot(stick)).max(0.0) + along * (askew - 0.5).max(0.0) * 1.2) * speed;
        self.ground = None;
        // It presses in, to follow a wall that leans away and to go over its top.
        (*velocity - wall * speed * 1.2) * DT
    }
}
