//! The farm's game: strays that flee from the player, and the pens that they are driven into.

mod escape;
mod home;
mod lures;
mod round;
mod senses;
mod stray;

pub(crate) use lures::{Lure, LureIndex};
pub use round::{BestTimes, Round};
pub(crate) use round::{Pens, Restart, SavedRound, keep_score, obey_menu};
pub(crate) use stray::{Stray, think};
