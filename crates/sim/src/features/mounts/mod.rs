//! Creatures that can be ridden. How each moves is data, in `content/tuning/mounts.toml`.
//!
//! A mount always collides as if it had a rider. So the saddle is always in the open, and a rider who lets go there
//! and hops off by their own legs cannot pass a wall.

mod clinging;
mod homing;
mod moving;
mod riding;
mod tuning;

use bevy_ecs::prelude::*;
use glam::Vec3;
pub(crate) use homing::Berths;
use level::{
    grafts::{Gift, Graft},
    kinds,
};
use tuning::MOUNTS;
pub(crate) use tuning::MountStats;

use crate::{
    engine::{
        HitSphere, Id, Mover, Phase, Physics, Place, Registry, Setup, Shape, ThingBuilder, ThingState, Touch, Velocity,
        declare_events,
    },
    mechanics::{Side, Usable, Verb, living},
};

declare_events! {
    pub enum MountEvent {
        Mounted { source: Id, target: Id },
        Dismounted { source: Id, target: Id },
        /// A mount jumped or flapped.
        Leapt { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .kind(spawn)
        .fixed_kind::<kinds::Berth>()
        .setup(Setup::Indexes, homing::assign_berths)
        .setup(Setup::Arrive, homing::go_to_berths)
        .systems(Phase::PlayerMoves, (moving::move_mounts, riding::carry_rider))
        .systems(Phase::PlayerUses, riding::get_on_or_off)
        .systems(Phase::Aftermath, homing::bring_mounts_back)
        .describe(|mount: &Mount, thing, _| {
            thing.stand_on(mount.ground);
            thing.add(MountStatus { flaps_left: mount.flaps, most_flaps: mount.stats.flaps });
        });
}

fn spawn(builder: &mut ThingBuilder, mount: &kinds::Mount) {
    let (stats, berths) = (MOUNTS.species[&mount.species].clone(), Berths::at(builder.place()));
    builder.insert((
        HitSphere::standing(stats.height),
        Mount::saddled(stats, None),
        berths,
        living(),
        ThingState::IDLE,
    ));
}

/// The part of a snapshot that says that a thing can be ridden.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MountStatus {
    pub flaps_left: u8,
    pub most_flaps: u8,
}

#[derive(Component)]
pub(crate) struct Mount {
    pub stats: MountStats,
    /// What it is made of, if it is an Owlwolf or a chimera.
    pub graft: Option<Graft>,
    pub ground: Option<Touch>,
    pub swimming: bool,
    /// The level normal of the wall that it is on.
    wall: Option<Vec3>,
    /// Left until it next lands.
    pub flaps: u8,
}

impl Mount {
    /// All that makes a creature ready to be ridden.
    pub fn saddled(stats: MountStats, graft: Option<Graft>) -> impl Bundle {
        let mount = Self { flaps: stats.flaps, stats, graft, ground: None, swimming: false, wall: None };
        (mount, Side::Player, Usable::point(Verb::Ride))
    }

    pub fn gifts(&self) -> impl Iterator<Item = &'static Gift> + use<> {
        self.graft.into_iter().flat_map(Graft::gifts)
    }

    pub fn shape(&self) -> Shape {
        Shape { radius: self.stats.radius, height: self.stats.height }
    }

    /// Puts it somewhere else, at rest.
    pub fn put(&mut self, physics: &Physics, to: Place, place: &mut Place, velocity: &mut Velocity) {
        *place = Place { at: Mover::new(physics, self.shape(), to.at).make_room(to.at), ..to };
        (self.ground, self.wall, *velocity) = (None, None, Velocity::default());
    }

    fn saddle(&self, place: &Place) -> Vec3 {
        place.at + Vec3::Y * self.stats.saddle
    }
}
