//! The creature that the player steers: its input, its moves, and what it keeps from level to level.

mod activity;
mod balancing;
mod blocking;
mod carrying;
mod charge;
mod climbing;
mod dodging;
mod dot;
mod flashlight;
mod hopping;
mod idling;
mod input;
mod jumping;
mod laser;
mod legs;
mod looks;
mod modifiers;
mod opening;
mod paws;
mod poking;
mod posing;
mod presence;
mod progress;
mod reach;
mod rebounds;
mod respawning;
mod rest;
mod scratching;
mod seated;
mod status;
mod tending;
mod travel;
mod tuning;
mod vitals;

pub(crate) use activity::Activity;
use balancing::{LineIndex, OffBalance};
use bevy_ecs::prelude::*;
pub(crate) use blocking::Stamina;
pub(crate) use carrying::Mouth;
pub(crate) use charge::Charge;
pub(crate) use climbing::Climbables;
use climbing::LastHold;
pub(crate) use dodging::Hop;
use dodging::Recovery;
pub(crate) use dot::Dot;
pub use dot::SecondDot;
pub(crate) use flashlight::Flashlight;
use glam::Vec3;
pub(crate) use hopping::Flight;
pub use hopping::HopMark;
use idling::Stillness;
pub(crate) use input::Controller;
pub use input::{Button, Buttons, Choice, Deed, Order, Photograph, PlayerInput, Skill};
pub(crate) use legs::Legs;
use level::{
    Thing,
    kinds::{self, Species},
    wardrobe::Look,
};
pub(crate) use modifiers::Modifiers;
pub use modifiers::Spark;
pub(crate) use opening::begin_opening;
use paws::Swatting;
pub(crate) use presence::PropPresence;
pub(crate) use progress::take_off_unknown;
pub use progress::{Memory, Progress, ProgressEvent, tidy_name};
pub(crate) use respawning::{RespawnPoints, arrive, put_player};
pub(crate) use rest::Seat;
pub(crate) use seated::Passenger;
pub use tending::CareGiven;
pub(crate) use tending::{Care, FACING_SPEED};
pub(crate) use travel::{Departure, Passage};
pub use tuning::PLAYER;
pub use vitals::Vitals;

use crate::{
    engine::{
        HitSphere, Id, Phase, Registry, Setup, ThingBuilder, ThingIndex, ThingState, declare_events, declare_states,
    },
    mechanics::{Attack, DamageType, Health, Side, Wading, living},
};

declare_states! {
    DOUBLE_JUMP = "double_jump",
    SCRAMBLE = "scramble",
    BACKFLIP = "backflip",
    DODGE = "dodge",
    POUNCE = "pounce",
    BLOCK = "block",
    KNEAD = "knead",
    BALANCE = "balance",
    SCRATCH = "scratch",
    POSE = "pose",
    RIDE = "ride",
    LICK = "lick",
    PURR = "purr",
    NAP = "nap",
    STRUCK = "struck",
    /// Awake after the lightning, and waiting for a name.
    DAZED = "dazed",
}

declare_events! {
    pub enum PlayerEvent {
        Jump { source: Id },
        DoubleJump { source: Id },
        Scramble { source: Id },
        Backflip { source: Id },
        Dodge { source: Id, direction: Vec3 },
        /// It caught hold of something to climb.
        Climb { source: Id },
        /// It came down on something narrow, or climbed on to it.
        Balance { source: Id },
        Hop { source: Id, to: Vec3 },
        PickedUp { source: Id, target: Id },
        Dropped { source: Id, target: Id, tossed: bool },
        Scratched { source: Id, target: Id },
        Posed { source: Id, name: &'static str },
        Land { source: Id, speed: f32 },
        Flashlight { source: Id, on: bool },
        IdleAnimation { source: Id, name: &'static str },
        Swat { source: Id },
        Meow { source: Id },
        /// `struck` says whether something stopped the beam.
        Laser { source: Id, from: Vec3, to: Vec3, struck: bool },
        /// A beam has gone on from where it struck, by a spark of the cat's own.
        Rebound { source: Id, from: Vec3, to: Vec3 },
        Shockwave { source: Id, radius: f32 },
        Arc { source: Id, target: Id },
        /// The laser button, with no charge to spend.
        Fizzle { source: Id },
        /// A block took a blow.
        Guarded { source: Id, ability: &'static str },
        /// There is no stamina left to block with.
        Winded { source: Id },
        Checkpoint { source: Id, target: Id },
        Dressed { source: Id, look: Look },
        Named { source: Id, name: String },
        Lightning,
    }
}

impl Attack {
    pub const SWAT: Self = Self { has_weight: true, ..Self::new("swat", DamageType::Slash) };
    pub const LASER: Self = Self::new("laser", DamageType::Fire);
    pub const SHOCKWAVE: Self = Self::new("shockwave", DamageType::Shock);
}

pub(crate) fn register(game: &mut Registry) {
    progress::register(game);
    game.states(STATES)
        .events(EVENTS)
        .kind(spawn)
        .kind(respawning::spawn_checkpoint)
        .kind(rest::spawn_box)
        .kind(scratching::spawn)
        .fixed_kind::<kinds::Rope>()
        .fixed_kind::<kinds::Line>()
        .fixed_kind::<kinds::Curtain>()
        .resource::<Dot>()
        .summarise(|world| world.resource::<Dot>().second())
        .resource::<HopMark>()
        .resource_of_level(LineIndex::of)
        .resource_of_level(Climbables::of)
        .saved_in_level(Vitals::of)
        .setup(Setup::Restore, vitals::restore)
        .setup(Setup::Arrive, respawning::arrive_in_level)
        .systems(
            Phase::PlayerDecides,
            (respawning::go_back_to_checkpoint, travel::choose_chapter, opening::run_opening, looks::change_looks),
        )
        .systems(Phase::PlayerDecides, (rest::get_up, dodging::reel_from_stun, dodging::dodge, blocking::block))
        .systems(Phase::PlayerDecides, (posing::strike_pose, hopping::hop))
        .systems(
            Phase::PlayerMoves,
            (legs::move_about, balancing::balance, climbing::climb, climbing::catch_hold, balancing::land_on_line),
        )
        .systems(Phase::PlayerRecovers, (respawning::return_from_abyss, keep_rider_dry))
        .systems(Phase::Reach, reach::find_usable)
        .systems(Phase::PlayerUses, (rest::sit_down, tending::tend, scratching::scratch, carrying::carry))
        .systems(Phase::PawsAndVoice, (charge::knead, paws::swat, paws::meow))
        .systems(
            Phase::PlayerShoots,
            (flashlight::aim_flashlight, dot::aim_dot, laser::fire, charge::recharge, poking::find_pokes),
        )
        .systems(Phase::Defences, blocking::block_hits)
        .systems(
            Phase::Aftermath,
            (idling::idle, rest::heal_while_resting, respawning::touch_checkpoints, respawning::respawn),
        )
        .systems(Phase::Results, activity::set_state)
        .summarise(|world| Some(*world.resource::<HopMark>()))
        .describe(status::describe)
        .describe(carrying::describe)
        .describe(|care: &Care, thing, _| thing.add(CareGiven(care.given)));
}

/// The creature that the player steers. A level has exactly one.
#[derive(Component)]
#[require(Controller, Activity, Modifiers, Stamina, Swatting, Recovery, Stillness, LastHold, OffBalance, Mouth)]
pub(crate) struct Player;

pub(crate) fn player_in(world: &World) -> EntityRef<'_> {
    world.entity(world.resource::<ThingIndex>().0[Thing::PLAYER_ID])
}

fn spawn(builder: &mut ThingBuilder, player: &kinds::Player) {
    let build = PLAYER.build(player.species);
    let body = (Legs::new(build), HitSphere::standing(build.height), living(), Health::of(builder.thing, build.health));
    builder.insert((Player, body, RespawnPoints::at_start(builder.place()), Side::Player, ThingState::IDLE));
    if player.species == Species::Cat {
        builder.insert((Charge::full(), Flashlight::default()));
    }
}

fn keep_rider_dry(player: Single<(&Activity, &mut Wading), With<Player>>) {
    let (activity, mut wading) = player.into_inner();
    wading.is_held_clear = matches!(activity, Activity::Riding(_));
}
