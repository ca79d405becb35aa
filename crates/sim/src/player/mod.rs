//! The creature that the player steers.

mod charge;
mod jumping;
mod legs;
mod life;
mod opening;
mod paws;
mod rest;
mod zap;

use bevy_ecs::prelude::*;
pub(crate) use charge::{Charge, knead, recharge};
pub(crate) use legs::{Legs, move_about};
pub(crate) use life::{Checkpoint, arrive, obey_menu, respawn, return_from_abyss, touch_checkpoints};
pub(crate) use opening::{begin_opening, run_opening};
pub(crate) use paws::{meow, swat};
pub(crate) use rest::{Seat, get_up, nap, sit_down};
pub(crate) use zap::zap;

use crate::{
    State,
    motion::Velocity,
    things::{Bulk, Countdown},
    tuning::Build,
};

/// What the player is busy with. Being one value, it cannot be two things at once.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Activity {
    #[default]
    Free,
    Kneading,
    Rolling,
    Sitting,
    Napping(Countdown),
    Struck(Countdown),
    AwaitingName,
    Dead(Countdown),
}

impl Activity {
    /// Whether the buttons do anything.
    pub fn is_awake(self) -> bool {
        matches!(self, Self::Free | Self::Kneading | Self::Rolling | Self::Sitting)
    }
}

pub(crate) fn parts(build: &'static Build) -> impl Bundle {
    (Legs::new(build), Activity::Free, paws::Swatting::default(), Bulk::standing(build.height))
}

pub(crate) fn show_state(player: Single<(&Activity, &Legs, &Velocity, &mut State)>) {
    let (activity, legs, velocity, mut state) = player.into_inner();
    *state = match activity {
        Activity::Free => legs.state(velocity.0),
        Activity::Kneading => State::Knead,
        Activity::Rolling => State::Roll,
        Activity::Sitting => State::Sit,
        Activity::Napping(_) => State::Nap,
        Activity::Struck(_) => State::Struck,
        Activity::AwaitingName => State::Dazed,
        Activity::Dead(_) => State::Dead,
    };
}
