//! Creatures that can be ridden. How each moves is data, in `content/tuning.toml`.
//!
//! A mount always collides as if it had a rider. So the saddle is always in the open, and a rider who lets go there
//! and hops off by their own legs cannot pass a wall.

mod homing;
mod moving;
mod riding;

use bevy_ecs::prelude::*;
use glam::Vec3;
pub(crate) use homing::{Berths, come_back, go_to_berths};
use level::kinds::MountSpecies;
pub(crate) use moving::move_mounts;
pub(crate) use riding::{carry_rider, get_on_or_off};

use crate::{
    motion::Shape,
    physics::Touch,
    things::Place,
    tuning::{Steed, TUNING},
};

#[derive(Component)]
pub(crate) struct Mount {
    pub steed: &'static Steed,
    pub ground: Option<Touch>,
    swimming: bool,
    /// Left until it next lands.
    pub flaps: u8,
}

impl Mount {
    pub fn new(species: MountSpecies) -> Self {
        let steed = &TUNING.mounts[&species];
        Self { steed, ground: None, swimming: false, flaps: steed.flaps }
    }

    pub fn shape(&self) -> Shape {
        Shape { radius: self.steed.radius, height: self.steed.height }
    }

    fn saddle(&self, place: &Place) -> Vec3 {
        place.at + Vec3::Y * self.steed.saddle
    }
}
