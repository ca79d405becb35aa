//! Creatures that can be ridden. How each moves is data, in `content/tuning.toml`.
//!
//! A mount always collides as if it had a rider. So the saddle is always in the open, and a rider who lets go there
//! and hops off by their own legs cannot pass a wall.

mod clinging;
mod homing;
mod moving;
mod riding;

use bevy_ecs::prelude::*;
use glam::Vec3;
pub(crate) use homing::{Berths, come_back, come_when_called, go_to_berths};
use level::{
    grafts::{Gift, Graft},
    kinds::MountSpecies,
};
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
    pub steed: Steed,
    /// What it is made of, if it is an Owlwolf or a chimera.
    pub graft: Option<Graft>,
    pub ground: Option<Touch>,
    swimming: bool,
    /// The level normal of the wall that it is on.
    wall: Option<Vec3>,
    /// Left until it next lands.
    pub flaps: u8,
}

impl Mount {
    pub fn new(species: MountSpecies) -> Self {
        Self::of(TUNING.mounts[&species].clone(), None)
    }

    pub fn grafted(graft: Graft) -> Self {
        Self::of(crate::chimeras::steed_of(graft), Some(graft))
    }

    fn of(steed: Steed, graft: Option<Graft>) -> Self {
        Self { flaps: steed.flaps, steed, graft, ground: None, swimming: false, wall: None }
    }

    pub fn gifts(&self) -> impl Iterator<Item = &'static Gift> + use<> {
        self.graft.into_iter().flat_map(Graft::gifts)
    }

    pub fn shape(&self) -> Shape {
        Shape { radius: self.steed.radius, height: self.steed.height }
    }

    fn saddle(&self, place: &Place) -> Vec3 {
        place.at + Vec3::Y * self.steed.saddle
    }
}
