//! The prizes of `content/prizes.toml`, each for doing enough of something.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{Medal, content::Reloadable, stories::STORIES};
use serde::Deserialize;

use super::Challenges;
use crate::{
    engine::{Events, Id},
    features::{
        herding::BestTimes,
        story::{GUIDE, Guide},
        town::Town,
        valley::{Valley, ValleyEvent},
    },
};

/// For each thing that is counted, the prize for each count.
static PRIZES: Reloadable<BTreeMap<Counted, BTreeMap<String, usize>>> =
    Reloadable::new(|| level::content::parse("prizes.toml"));

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Counted {
    Toys,
    Mischiefs,
    Naps,
    Races,
    /// The fields that have one.
    Medals,
    GoldMedals,
    /// Behaviours in the field guide.
    Sightings,
    Exhibits,
    /// Those that have been played to their end.
    Capers,
}

/// All have changed as a level begins, so a cat gets what it earned before there was a prize for it.
pub(super) fn may_be_due(
    challenges: Res<Challenges>,
    times: Res<BestTimes>,
    guide: Res<Guide>,
    events: Res<Events>,
) -> bool {
    let is_noted = events.of().any(|event| matches!(event, ValleyEvent::Noted { .. }));
    challenges.is_changed() || times.is_changed() || guide.is_changed() || is_noted
}

pub(super) fn award(challenges: Res<Challenges>, guide: Res<Guide>, town: Res<Town>, mut valley: Valley) {
    for (counted, prizes) in PRIZES.iter() {
        let unwon: Vec<_> = prizes.iter().filter(|(prize, _)| !valley.progress.has(prize)).collect();
        let medals = |least| valley.best_times.medals().filter(|medal| *medal <= least).count();
        let count = match counted {
            _ if unwon.is_empty() => 0,
            Counted::Toys => challenges.toys.len(),
            Counted::Mischiefs => challenges.mischiefs.len(),
            Counted::Naps => challenges.naps.len(),
            Counted::Races => challenges.races.len(),
            Counted::Medals => medals(Medal::Bronze),
            Counted::GoldMedals => medals(Medal::Gold),
            Counted::Exhibits => town.exhibits.len(),
            Counted::Capers => STORIES.capers.keys().filter(|cat| valley.life.has_ended_caper(cat)).count(),
            Counted::Sightings => GUIDE.iter().map(|subject| guide.count(subject)).sum(),
        };
        unwon
            .into_iter()
            .filter(|(_, wanted)| count >= **wanted)
            .for_each(|(prize, _)| valley.award(prize, &Id::player()));
    }
}
