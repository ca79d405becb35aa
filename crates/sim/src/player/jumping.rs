//! Jumps, and the allowances that make them feel fair.

use glam::Vec3;

use super::{
    PlayerEvent,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::engine::{Against, Countdown, DT, Events, Id, MOTION, Moved, Mover, Physics, ThingState};

/// What took the player off the ground, while it still carries them up.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Leap {
    #[default]
    None,
    /// The button is still down, and letting go will shorten the jump that began at this height.
    Held {
        from: f32,
    },
    Released,
    Double,
    Scramble,
}

/// What each flight allows once.
#[derive(Default)]
struct Spent {
    double_jump: bool,
    scramble: bool,
    backflip: bool,
}

#[derive(Default)]
pub(crate) struct Jumps {
    leap: Leap,
    spent: Spent,
    /// While it runs, a jump counts as one from the ground.
    grace: Countdown,
    /// While it runs, a press waits for the ground.
    buffer: Countdown,
    flip: Countdown,
    recoil: Vec3,
    recoiling: Countdown,
}

impl Jumps {
    pub fn state(&self, velocity: Vec3) -> ThingState {
        match self.leap {
            _ if self.is_flipping() => ThingState::BACKFLIP,
            _ if !self.is_rising(velocity) => ThingState::FALL,
            Leap::Double => ThingState::DOUBLE_JUMP,
            Leap::Scramble => ThingState::SCRAMBLE,
            _ => ThingState::JUMP,
        }
    }

    pub fn is_rising(&self, velocity: Vec3) -> bool {
        self.leap != Leap::None && velocity.y > 0.0
    }

    pub fn is_flipping(&self) -> bool {
        self.flip.is_running()
    }

    /// Starts a backflip along `away`, if this flight has not had one.
    pub fn try_backflip(&mut self, away: Vec3) -> bool {
        if std::mem::replace(&mut self.spent.backflip, true) {
            return false;
        }
        self.flip = Countdown(PLAYER.laser.backflip_seconds);
        self.shove(away * PLAYER.laser.backflip_distance);
        true
    }

    /// Pushes the body this far, whatever the stick says.
    pub fn shove(&mut self, by: Vec3) {
        (self.recoil, self.recoiling) = (by, Countdown(PLAYER.laser.backflip_push_seconds));
    }

    /// This tick's part of a shove, which begins fast and eases to nothing.
    pub fn recoil_step(&mut self) -> Vec3 {
        let share_left = |left: Countdown| (left.0 / PLAYER.laser.backflip_push_seconds).powi(2);
        let before = share_left(self.recoiling);
        self.recoiling.tick();
        self.recoil * (before - share_left(self.recoiling))
    }
}

impl Legs {
    /// Springs off something other than the ground, with the second jump still in hand.
    pub fn leap(&mut self, height: f32, velocity: &mut Vec3) {
        self.jumps = Jumps { leap: Leap::Released, ..Jumps::default() };
        velocity.y = self.build.speed_to_rise(height);
    }

    /// `spring` multiplies the height of both jumps.
    pub(super) fn jump(
        &mut self,
        input: &Controller,
        spring: f32,
        feet: Vec3,
        velocity: &mut Vec3,
        id: &Id,
        events: &mut Events,
    ) {
        let (build, supported) = (self.build, !self.is_airborne());
        let jumps = &mut self.jumps;
        jumps.flip.tick();
        jumps.grace.tick();
        jumps.buffer.tick();
        if supported {
            (jumps.leap, jumps.spent, jumps.flip) = Default::default();
            jumps.grace = Countdown(PLAYER.feel.ledge_grace + DT);
        }
        let pressed = input.pressed(Button::Jump);
        if pressed {
            jumps.buffer = Countdown(PLAYER.feel.jump_buffer + DT);
        }

        if jumps.buffer.is_running() && jumps.grace.is_running() {
            (jumps.leap, jumps.buffer, jumps.grace) = (Leap::Held { from: feet.y }, Countdown(0.0), Countdown(0.0));
            // From the water, the jump counts from the surface.
            let sunk = if self.swimming { MOTION.swim_depth / 2.0 } else { 0.0 };
            velocity.y = build.speed_to_rise(build.jump_height * spring + sunk);
            (self.ground, self.swimming) = (None, false);
            events.push(PlayerEvent::Jump { source: id.clone() });
        } else if pressed && !jumps.spent.double_jump {
            (jumps.leap, jumps.buffer, jumps.spent.double_jump) = (Leap::Double, Countdown(0.0), true);
            velocity.y = build.speed_to_rise(build.double_jump_height * spring);
            events.push(PlayerEvent::DoubleJump { source: id.clone() });
        }

        if let Leap::Held { from } = jumps.leap
            && !input.held(Button::Jump)
        {
            jumps.leap = Leap::Released;
            let to_come = velocity.y.max(0.0).powi(2) / (2.0 * build.gravity());
            let kept = (to_come * PLAYER.feel.released_jump_share).max(from + build.tap_height - feet.y);
            velocity.y = velocity.y.min(build.speed_to_rise(kept));
        }
    }

    /// A player who pushes at a ledge that they have just missed is heaved up on to it.
    pub(super) fn scramble(
        &mut self,
        physics: &Physics,
        moved: &Moved,
        stick: Vec3,
        velocity: &mut Vec3,
        id: &Id,
        events: &mut Events,
    ) {
        /// Metres past the ledge's face at which its top is sought, and by which the heave clears it.
        const MARGIN: f32 = 0.08;
        let Some(wall) = moved.wall.filter(|wall| stick.dot(*wall) < -0.4) else { return };
        if self.ground.is_some() || velocity.y > 0.0 && !self.swimming || self.jumps.spent.scramble {
            return;
        }
        let shape = self.shape();
        let reach = PLAYER.feel.scramble_height + if self.swimming { MOTION.swim_depth } else { 0.0 };
        let over = moved.feet - wall * (shape.radius + MARGIN) + Vec3::Y * reach;
        let top = physics.ray(over, Vec3::NEG_Y, reach, Against::Heavy);
        let Some(top) = top.filter(|top| top.distance > 0.0 && top.normal.y > 0.8) else { return };
        let perch = top.point + Vec3::Y * MARGIN;
        if Mover::new(physics, shape, moved.feet).fits(perch) && physics.in_sight(over, moved.feet.with_y(over.y), None)
        {
            velocity.y = self.build.speed_to_rise(perch.y - moved.feet.y);
            (self.jumps.leap, self.jumps.spent.scramble, self.swimming) = (Leap::Scramble, true, false);
            events.push(PlayerEvent::Scramble { source: id.clone() });
        }
    }
}
