//! The last fight: the player is the tank, Amigo the mage, and Ninja the boss.
//!
//! Each of the two has a [`Mind`](mind::Mind), whose tree is at the top of its folder's `mod.rs`.

mod amigo;
mod fight;
mod mind;
mod ninja;
mod pillars;
mod remarks;
mod tuning;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
pub use fight::BossFight;
use fight::StartingPoint;
use glam::Vec3;
use mind::Mind;
pub use mind::{LeafResult, TreeNode};
pub use ninja::{Ability, Move, NinjaStatus, Threat};
use ninja::{Ninja, heed_hisses, shoulder_aside, turn_hits_aside};
pub use pillars::{pillar_covers, pillar_shadow};
pub use tuning::BOSS;

use crate::{
    engine::{Id, Phase, Registry, Setup, ThingKind, declare_events, declare_states},
    mechanics::{Attack, DamageType},
};

declare_states! {
    CHARGE = "charge",
    RUMBLE = "rumble",
    CAST = "cast",
    REPOSITION = "reposition",
    HIDE = "hide",
    AVOID = "avoid",
    DOWN = "down",
}

declare_events! {
    pub enum BossEvent {
        Roused { source: Id },
        /// The wind-up of an ability begins. `desires` are those by which it was chosen.
        Ability { source: Id, name: Ability, target: Id, desires: BTreeMap<Ability, f32> },
        /// The wind-up of a snap or a stomp begins.
        Menaced { source: Id, name: Move },
        /// Any wind-up ends.
        Unleashed { source: Id, name: Move },
        /// A Charge has stopped.
        Crashed { source: Id },
        Phase { source: Id, phase: u8 },
        /// A hiss drew Ninja back, or held up his wind-up.
        Goaded { target: Id },
        /// His shell turned a laser aside.
        Glanced { target: Id },
        Chant { source: Id },
        Spell { source: Id },
        SpellBurst { at: Vec3 },
        Remark { source: Id, text: &'static str },
    }
}

impl Attack {
    const SNAP: Self = Self::new("snap", DamageType::Slash).blockable();
    const CHARGE: Self = Self::new("charge", DamageType::Blunt).blockable();
    const STOMP: Self = Self::new("stomp", DamageType::Blunt).unavoidable();
    const RUMBLE: Self = Self::new("rumble", DamageType::Blunt).unavoidable();
    const SPELL: Self = Self::new("spell", DamageType::Shock);
}

impl ThingKind {
    pub const SPELL: Self = Self::new("spell");
}

pub(super) fn register(game: &mut Registry) {
    let is_an_arena = || any_with_component::<StartingPoint>;
    let restart = fight::reset_fighters.run_if(fight::is_lost);
    game.states(STATES)
        .events(EVENTS)
        .kind(ninja::spawn)
        .kind(amigo::spawn)
        .kind(pillars::spawn)
        .setup(Setup::Arrive, fight::reset_fighters)
        .systems(
            Phase::CreaturesAct,
            (heed_hisses, ninja::think, amigo::think, fight::lock_arena).run_if(is_an_arena()),
        )
        .systems(Phase::Defences, (turn_hits_aside, shoulder_aside).run_if(is_an_arena()))
        .systems(
            Phase::Aftermath,
            (amigo::fall_and_rise, fight::declare_victory, restart, remarks::remark).run_if(is_an_arena()),
        )
        .systems(Phase::Hints, fight::hint_at_moves)
        .describe(|ninja: &Ninja, thing, world| {
            thing.target = ninja.target.and_then(|target| world.get(target).cloned());
            thing.add_traced(ninja.status);
        })
        .summarise(BossFight::of);
}

/// The behaviour tree of a Ninja or an Amigo, with what each leaf answered in the last tick.
pub(crate) fn thoughts_of(thinker: EntityRef) -> Vec<TreeNode> {
    let ninja = thinker.get::<Mind<ninja::Leaf>>().map(Mind::thoughts);
    ninja.or(thinker.get::<Mind<amigo::Leaf>>().map(Mind::thoughts)).unwrap_or_default()
}
