//! Where a thing is, and how much room it takes.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::turn_between;

use super::{spatial::Bounds, time::DT};

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(crate) struct Place {
    /// Where it stands, or the centre of a thing with a size.
    pub at: Vec3,
    pub facing: f32,
}

impl Place {
    pub fn of(thing: &level::Thing) -> Self {
        Self { at: thing.at, facing: thing.facing }
    }

    /// One tick of a turn the short way round, at `speed` degrees a second. True if that completes it.
    pub fn turn_towards(&mut self, facing: f32, speed: f32) -> bool {
        let (most, left) = (speed * DT, turn_between(self.facing, facing));
        self.facing = turn_between(0.0, self.facing + left.clamp(-most, most));
        left.abs() <= most
    }
}

/// The ball that stands for a thing when it is aimed at, swatted, shocked or reached for.
#[derive(Component, Debug, Clone, Copy)]
pub(crate) struct HitSphere {
    /// The height of its middle above `Place::at`.
    pub lift: f32,
    pub radius: f32,
}

impl HitSphere {
    pub fn standing(height: f32) -> Self {
        Self { lift: height / 2.0, radius: height / 2.0 }
    }

    pub fn middle(&self, place: &Place) -> Vec3 {
        place.at + Vec3::Y * self.lift
    }

    pub fn bounds(&self, place: &Place) -> Bounds {
        Bounds::ball(self.middle(place), self.radius)
    }
}

/// Walks about, so that doors wait for it. It has no collider: beams and missiles hit its [`HitSphere`].
#[derive(Component)]
pub(crate) struct Creature;
