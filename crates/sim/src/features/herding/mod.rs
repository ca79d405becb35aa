//! The farm's game: strays that flee from the player, and the pens that they are driven into.

mod escape;
mod home;
mod lures;
mod pens;
mod round;
mod saved_round;
mod senses;
mod stray;
mod tuning;

use level::kinds;
pub(crate) use lures::{Lure, LureIndex};
use round::Pens;
pub(crate) use round::Restart;
pub use round::{BestTimes, Round};
pub(crate) use saved_round::SavedRound;
pub use tuning::STRAYS;

use crate::engine::{Id, Phase, Registry, Setup, ThingState, declare_events, declare_states};

declare_states! {
    RETURN = "return",
    /// On the way to a box or to catnip.
    TEMPTED = "tempted",
    PENNED = "penned",
}

declare_events! {
    pub enum HerdingEvent {
        /// `count` strays are now in, of `total`.
        Penned { target: Id, count: usize, total: usize },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .kind(stray::spawn)
        .fixed_kind::<kinds::Herd>()
        .kind(pens::spawn)
        .kind(|builder, catnip: &kinds::Catnip| _ = builder.insert((Lure::catnip(catnip.range), ThingState::RESTING)))
        .kind(|builder, _: &kinds::Cardboard| _ = builder.insert(Lure::cardboard()))
        .resource_of_level(Pens::of)
        .index::<LureIndex>()
        .saved::<BestTimes>()
        .saved_in_level(SavedRound::of)
        .setup(Setup::Resources, round::begin)
        .setup(Setup::Restore, saved_round::restore)
        .systems(Phase::PlayerDecides, round::retry_or_swap)
        .systems(Phase::CreaturesThink, stray::think)
        .systems(Phase::Results, (pens::fill, round::keep_score))
        .summarise(|world| world.get_resource::<Round>().copied());
}
