//! The last fight: the player is the tank, Amigo the mage, and Ninja the boss.
//!
//! Each of the two has a [`Mind`](mind::Mind), whose tree is at the top of its folder's `mod.rs`.

mod amigo;
mod bout;
mod mind;
mod ninja;
mod pillars;
mod remarks;

pub(crate) use amigo::{Amigo, fall_and_rise, think as amigo_thinks};
pub use bout::Bout;
pub(crate) use bout::{Corner, begin_again, coach, declare_victory, take_corners};
pub use mind::{Thought, Verdict};
pub use ninja::{Ability, Move, Resolve, Threat};
pub(crate) use ninja::{Ninja, heed_hisses, shoulder_aside, think as ninja_thinks, turn_hits_aside};
pub(crate) use pillars::Pillar;
pub use pillars::{pillar_covers, pillar_shadow};
pub(crate) use remarks::remark;
