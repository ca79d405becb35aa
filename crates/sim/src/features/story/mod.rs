//! The story: what there is to do next, the field guide, and the end.

mod ending;
mod guide;
mod leads;
mod tuning;

pub use guide::{Behaviour, GUIDE, Guide, Subject};
pub(crate) use leads::open_leads;
pub use leads::{LEADS, Lead};
pub use tuning::STORY;

use crate::engine::{Id, Phase, Registry, declare_events};

declare_events! {
    pub enum StoryEvent {
        /// A photo added to the field guide.
        Sighted { subject: &'static str, behaviour: &'static str },
        SparkSpent { source: Id, target: Id },
        SparkRegained { source: Id },
        Credits,
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS).saved::<Guide>().kind(ending::spawn_lamp).kind(ending::spawn_sleeper).systems(
        Phase::Aftermath,
        (guide::add_photo, ending::light_the_lamp, ending::curl_up, ending::hold_back_charge),
    );
}
