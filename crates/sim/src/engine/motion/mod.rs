//! Moves a creature's body among solids.
//!
//! A body is two balls, one above the other. It moves in hops shorter than their radius, and after each is pushed
//! out of whatever it overlaps, from the nearest point of that solid. So its centre never crosses a surface, and a
//! seam between triangles, which is never the nearest point, cannot trip it. A hop that cannot be resolved is not made.

mod contact;

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{
    physics::{Against, Physics, Touch},
    time::DT,
    tuning::MOTION,
};

/// How far a solid moved in this tick. Whoever stands on it moves as far.
#[derive(Component, Default)]
pub(crate) struct Carrier(pub Vec3);

#[derive(Component, Debug, Clone, Copy, Default)]
pub(crate) struct Velocity(pub Vec3);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Shape {
    pub radius: f32,
    pub height: f32,
}

impl Shape {
    /// The centres of the two balls of a body that stands at `feet`.
    pub fn balls(self, feet: Vec3) -> [Vec3; 2] {
        [feet + Vec3::Y * self.radius, feet + Vec3::Y * (self.height - self.radius)]
    }
}

/// Where a move ended, and what it met.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Moved {
    pub feet: Vec3,
    pub ground: Option<Touch>,
    /// The level normal of a wall, or of a slope too steep to climb.
    pub wall: Option<Vec3>,
    pub ceiling: bool,
}

impl Moved {
    /// Takes out of a velocity what the ground, a ceiling or a wall has stopped.
    pub fn stop(&self, velocity: &mut Vec3, landed: bool) {
        if landed || (self.ceiling && velocity.y > 0.0) {
            velocity.y = 0.0;
        }
        if let Some(wall) = self.wall {
            *velocity -= wall * velocity.dot(wall).min(0.0);
        }
    }
}

/// The next upward speed of a swimmer who is `too_deep` below where it floats.
pub(crate) fn float(upward: f32, too_deep: f32, fastest: f32) -> f32 {
    /// The share of the way to its floating depth that a swimmer covers in a second.
    const BUOYANCY: f32 = 7.0;
    // It settles just deeper than the depth that begins a swim, so that floating does not end it.
    ((too_deep - 0.01) * BUOYANCY).min(fastest).min(upward + 40.0 * DT)
}

/// One body among the solids.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    physics: &'a Physics,
    shape: Shape,
    against: Against,
}

impl<'a> Mover<'a> {
    pub fn new(physics: &'a Physics, shape: Shape, feet: Vec3) -> Self {
        let mover = Self { physics, shape, against: Against::Heavy };
        // A heavy prop that has rolled into the body must not pin it, so the body may walk out through it.
        let pinned = mover.deepest(feet).is_some_and(|contact| contact.depth > shape.radius / 4.0);
        if pinned { Self { against: Against::Fixed, ..mover } } else { mover }
    }

    pub fn fits(&self, feet: Vec3) -> bool {
        self.deepest(feet).is_none()
    }

    /// Moves along the ground, and keeps to it down slopes and steps.
    pub fn walk(&self, feet: Vec3, by: Vec3) -> Moved {
        let moved = self.slide(feet, by, true);
        match self.settle(moved.feet) {
            Some(settled) => Moved { feet: settled.feet, ground: settled.ground, ..moved },
            None => moved,
        }
    }

    /// Walks as a creature that never falls. The edge of a drop stops it as a wall does.
    pub fn tread(&self, feet: Vec3, by: Vec3) -> Moved {
        const DEEPEST_STEP: f32 = 0.8;
        let moved = self.walk(feet, by);
        let landed = if moved.ground.is_some() { moved } else { self.fly(moved.feet, Vec3::NEG_Y * DEEPEST_STEP) };
        match landed.ground {
            Some(_) => Moved { wall: moved.wall, ..landed },
            None => Moved { feet, wall: Some(-by.normalize_or_zero()), ..Moved::default() },
        }
    }

    /// Moves through air or water.
    pub fn fly(&self, feet: Vec3, by: Vec3) -> Moved {
        self.slide(feet, by, false)
    }

    /// The nearest place above or beside `feet` where the body fits: for a start that lies in a solid.
    pub fn make_room(&self, feet: Vec3) -> Vec3 {
        let further = |out: &f32| Some(out * 1.05 + 0.05).filter(|out| *out < level::limits::WORLD_METRES);
        let rings = std::iter::successors(Some(0.0), further);
        let offsets = rings.flat_map(|out| {
            std::iter::once(Vec3::Y * out).chain((0..8).map(move |way| level::heading(way as f32 * 45.0) * out))
        });
        offsets.map(|offset| feet + offset).find(|spot| self.fits(*spot)).unwrap_or(feet)
    }

    /// Where this body would stand in place of a `smaller` one at `feet`, if there is room that near.
    pub fn grow_into(&self, feet: Vec3, smaller: Shape) -> Option<Vec3> {
        let hidden = !self.physics.in_sight(smaller.balls(feet)[0], self.shape.balls(feet)[1], None);
        let room = self.hop(feet, Vec3::ZERO, false).filter(|_| !hidden)?.feet;
        (room.distance(feet) < (self.shape.radius - smaller.radius) * 1.5).then_some(room)
    }

    fn hop_length(&self) -> f32 {
        self.shape.radius * 0.4
    }

    fn slide(&self, feet: Vec3, by: Vec3, walking: bool) -> Moved {
        let hops = (by.length() / self.hop_length()).ceil().max(1.0);
        let hop = by / hops;
        let mut all = Moved { feet, ..Moved::default() };
        for _ in 0..hops as u32 {
            let made = self.hop(all.feet, hop, walking).or_else(|| self.hop_in_parts(all.feet, hop, walking));
            let Some(made) = made else { break };
            all = Moved { wall: made.wall.or(all.wall), ceiling: made.ceiling || all.ceiling, ..made };
        }
        all
    }

    /// In a wedge the whole hop fails, but its level or its upright part may not.
    fn hop_in_parts(&self, feet: Vec3, hop: Vec3, walking: bool) -> Option<Moved> {
        let across = self.hop(feet, hop.with_y(0.0), walking).unwrap_or(Moved { feet, ..Moved::default() });
        if let Some(upright) = self.hop(across.feet, Vec3::Y * hop.y, walking) {
            return Some(upright);
        }
        let wedged = self.wedged(across.feet).filter(|_| hop.y < 0.0);
        Some(Moved { ground: wedged.or(across.ground), ceiling: hop.y > 0.0, ..across })
    }

    /// What holds up a body that can fall no further, although nothing under it is level enough to be ground.
    fn wedged(&self, feet: Vec3) -> Option<Touch> {
        self.physics.nearest(self.shape.balls(feet)[0], self.shape.radius * 2.0, self.against)
    }

    /// Lowers the body on to ground that is at most a step below it.
    fn settle(&self, feet: Vec3) -> Option<Moved> {
        let drop = self.hop_length() / 2.0;
        let mut lowered = feet;
        for _ in 0..(MOTION.step_height / drop).ceil() as u32 {
            match self.hop(lowered, Vec3::NEG_Y * drop, true) {
                Some(moved) if moved.ground.is_some() => return Some(moved),
                // It is sliding down something steep, which is falling.
                Some(moved) if moved.wall.is_some() && moved.feet.y < feet.y - drop * 1.5 => return None,
                Some(moved) => lowered = moved.feet,
                None => return Some(Moved { feet: lowered, ground: self.wedged(lowered), ..Moved::default() }),
            }
        }
        None
    }
}
