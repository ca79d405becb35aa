//! What the player might do next, from `content/leads.toml`. No rule depends on it.

use bevy_ecs::prelude::*;
use level::content::Reloadable;
use serde::Deserialize;

use super::guide::Guide;
use crate::{
    engine::CurrentLevel,
    features::{
        herding::BestTimes,
        town::Town,
        valley::{EntryKind, Life},
    },
    player::{Memory, Progress},
};

pub static LEADS: Reloadable<Vec<Lead>> = Reloadable::new(|| {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        leads: Vec<Lead>,
    }
    level::content::parse::<File>("leads.toml").leads
});

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lead {
    pub text: String,
    /// The id of a thing in the valley, or of a named cat.
    pub go_to: Option<String>,
    /// The level in which it comes first.
    pub level: Option<String>,
    /// It is offered once all of the first hold, and until any of the second does.
    #[serde(default)]
    after: Vec<Milestone>,
    #[serde(default)]
    until: Vec<Milestone>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Milestone {
    Has(String),
    Coils(usize),
    Fields(usize),
    /// A flag of the dialogue, without its `$`.
    Remembers(String),
    /// There is such an entry in the journal.
    Noted(EntryKind),
    FullGuide,
    Residents(usize),
}

impl Milestone {
    fn is_reached(&self, world: &World) -> bool {
        let progress = world.resource::<Progress>();
        match self {
            Self::Has(item) => progress.has(item),
            Self::Coils(coils) => progress.coils() >= *coils,
            Self::Fields(fields) => world.resource::<BestTimes>().fields_solved() >= *fields,
            Self::Remembers(flag) => progress.memory.get(flag) == Some(&Memory::Flag(true)),
            Self::Noted(what) => world.resource::<Life>().journal.iter().any(|entry| entry.what == *what),
            Self::Residents(cats) => world.resource::<Town>().residents.len() >= *cats,
            Self::FullGuide => world.resource::<Guide>().share() >= 1.0,
        }
    }
}

impl Lead {
    /// The items and story flags that it waits for.
    pub fn items(&self) -> impl Iterator<Item = &String> {
        self.after
            .iter()
            .chain(&self.until)
            .filter_map(|it| if let Milestone::Has(item) = it { Some(item) } else { None })
    }

    /// The flags of the dialogue that it waits for.
    pub fn flags(&self) -> impl Iterator<Item = &String> {
        let milestones = self.after.iter().chain(&self.until);
        milestones.filter_map(|it| if let Milestone::Remembers(flag) = it { Some(flag) } else { None })
    }
}

/// Those that are open, the most fitting first. A level from a file has none.
pub(crate) fn open_leads(world: &World) -> Vec<&'static Lead> {
    let Some(level) = &world.resource::<CurrentLevel>().built_in else { return Vec::new() };
    let is_reached = |milestone: &Milestone| milestone.is_reached(world);
    let mut open: Vec<_> =
        LEADS.iter().filter(|it| it.after.iter().all(is_reached) && !it.until.iter().any(is_reached)).collect();
    open.sort_by_key(|lead| lead.level.as_ref() != Some(level));
    open
}
