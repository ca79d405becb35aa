//! The creature that the player steers.

mod blocking;
mod charge;
mod climbing;
mod dodging;
mod dot;
mod flashlight;
mod idling;
mod jumping;
mod legs;
mod life;
mod looks;
mod opening;
mod paws;
mod rest;
mod tending;
mod zap;

use bevy_ecs::prelude::*;
pub(crate) use blocking::{Stamina, block, take_blows};
pub(crate) use charge::{Charge, knead, recharge};
pub(crate) use climbing::{Climbables, catch_hold, climb};
pub(crate) use dodging::{Hop, dodge, reel};
pub(crate) use dot::{Dot, point};
pub(crate) use flashlight::{Flashlight, shine};
pub(crate) use idling::idle;
pub(crate) use legs::{Legs, move_about};
pub(crate) use life::{
    Checkpoint, Refuges, arrive, obey_menu, respawn, return_from_abyss, set_down, touch_checkpoints,
};
pub(crate) use looks::change_looks;
pub(crate) use opening::{begin_opening, run_opening};
pub(crate) use paws::{meow, swat};
pub(crate) use rest::{Seat, get_up, nap, sit_down};
pub(crate) use tending::{Care, tend};
pub(crate) use zap::zap;

use crate::{
    State,
    hunting::Stalker,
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
    Sitting(Seat),
    Idling(idling::Pastime),
    Dodging(Hop),
    Pouncing(Hop),
    Climbing(climbing::Hold),
    Riding(Entity),
    Talking,
    Blocking,
    /// Licking or purring, as the state says, for a creature that wants [`Care`].
    Tending(Entity, State),
    Stunned,
    Napping(Countdown),
    Struck(Countdown),
    AwaitingName,
    Dead(Countdown),
}

impl Activity {
    /// Whether the player is in the game, rather than in its opening or in a faint.
    pub fn is_awake(self) -> bool {
        !matches!(self, Self::Napping(_) | Self::Struck(_) | Self::AwaitingName | Self::Dead(_))
    }

    /// Whether eyes and voice answer their buttons.
    pub fn can_act(self) -> bool {
        self.is_awake() && !matches!(self, Self::Dodging(_) | Self::Pouncing(_) | Self::Talking | Self::Stunned)
    }

    pub fn has_free_paws(self) -> bool {
        self.can_act() && self.stands_alone()
    }

    /// Whether the player's own legs hold them up.
    pub fn stands_alone(self) -> bool {
        !matches!(self, Self::Climbing(_) | Self::Riding(_))
    }

    /// The animation that passes the time, if the player is idling.
    pub fn pastime(self) -> Option<&'static str> {
        if let Self::Idling(pastime) = self { Some(pastime.name) } else { None }
    }
}

/// What skill and hunger make of the player's body in a living level. Each number multiplies what is tuned.
#[derive(Component, PartialEq)]
pub(crate) struct Knacks {
    pub run: f32,
    pub swim: f32,
    /// In place of `swim`, while the run button is held.
    pub sprint_swim: f32,
    pub swat: f32,
    pub pounce: f32,
    /// Whether its hiss stuns.
    pub cows: bool,
}

impl Default for Knacks {
    fn default() -> Self {
        Self { run: 1.0, swim: 1.0, sprint_swim: 1.0, swat: 1.0, pounce: 1.0, cows: false }
    }
}

pub(crate) fn parts(build: &'static Build) -> impl Bundle {
    let timers = (paws::Swatting::default(), dodging::Recovery::default(), idling::Stillness::default());
    let hunter = (Knacks::default(), Stalker::default(), Stamina::default());
    (Legs::new(build), Activity::Free, timers, hunter, climbing::LastHold::default(), Bulk::standing(build.height))
}

pub(crate) fn show_state(player: Single<(&Activity, &Legs, &Velocity, &Stalker, &mut State)>) {
    let (activity, legs, velocity, stalker, mut state) = player.into_inner();
    *state = match activity {
        Activity::Free if stalker.is_wiggling() => State::Wiggle,
        Activity::Pouncing(_) => State::Pounce,
        Activity::Free => legs.state(velocity.0),
        Activity::Kneading => State::Knead,
        Activity::Rolling => State::Roll,
        Activity::Sitting(Seat::Cardboard) | Activity::Idling(_) => State::Sit,
        Activity::Sitting(Seat::Bed) => State::Doze,
        Activity::Dodging(_) => State::Dodge,
        Activity::Climbing(_) => State::Climb,
        Activity::Riding(_) => State::Ride,
        Activity::Talking => State::Talk,
        Activity::Blocking => State::Block,
        Activity::Tending(_, state) => *state,
        Activity::Stunned => State::Stunned,
        Activity::Napping(_) => State::Nap,
        Activity::Struck(_) => State::Struck,
        Activity::AwaitingName => State::Dazed,
        Activity::Dead(_) => State::Dead,
    };
}
