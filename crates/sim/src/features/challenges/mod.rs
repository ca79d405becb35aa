//! Reasons to roam: mischiefs, nap spots and races, the count of finished toys, and the prizes for doing enough of each.

mod mischiefs;
mod naps;
mod prizes;
mod races;

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
pub use mischiefs::{MISCHIEFS, Mischief};
pub(crate) use mischiefs::{has_fields, subject_of};
pub use naps::NapView;
pub use races::RaceStatus;
use serde::{Deserialize, Serialize};

use crate::{
    engine::{Events, Id, Phase, Registry, Section, declare_events},
    features::toys::ToyEvent,
    mechanics::Sky,
};

declare_events! {
    pub enum ChallengeEvent {
        Mischief { name: &'static str },
        Napped { target: Id },
        /// Rings count from 1, and 0 is the start.
        Ring { target: Id, ring: usize },
        /// Without `ticks`, it was given up or took too long.
        RaceEnded {
            target: Id,
            #[serde(skip_serializing_if = "Option::is_none")]
            ticks: Option<u64>,
        },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .saved::<Challenges>()
        .kind(naps::spawn)
        .kind(races::spawn)
        .systems(Phase::Activities, (naps::nap, races::race))
        .systems(Phase::Results, (count_toys, mischiefs::watch.run_if(resource_exists::<Sky>)))
        .systems(Phase::Results, prizes::award.run_if(prizes::may_be_due))
        .summarise(RaceStatus::of)
        .summarise(NapView::of);
}

/// What has been done. Each is known by its id, and one that the game no longer has is kept and does nothing.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenges {
    pub toys: BTreeSet<String>,
    pub naps: BTreeSet<String>,
    /// The best time of each race that has been won, in ticks.
    pub races: BTreeMap<String, u64>,
    pub mischiefs: BTreeSet<String>,
    /// For each mischief that is under way, what it has been done to so far.
    pub tallies: BTreeMap<String, Vec<String>>,
}

impl Section for Challenges {
    const NAME: &str = "challenges";
}

fn count_toys(events: Res<Events>, mut challenges: ResMut<Challenges>) {
    for event in events.of() {
        if let ToyEvent::ToyDone { target } = event {
            challenges.toys.insert(target.to_string());
        }
    }
}
