//! What this cat has done: written down, and counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Affairs;
use crate::Event;

/// It keeps the save small. Past this many, the oldest entry of the commonest sort goes.
const MOST_ENTRIES: usize = 240;

/// `content/text.toml` words each, with a numbered blank for each of its entry's `names`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    Found,
    FoundDen,
    FirstCatch,
    Skilled,
    Knack,
    Built,
    Took,
    Fainted,
    WonFestival,
    // Colonies
    Joined,
    Left,
    Founded,
    Recruited,
    WonSkirmish,
    LostSkirmish,
    BeatPatrol,
    // Friends and family
    Met,
    Befriended,
    DidFavour,
    Dated,
    Proposed,
    Born,
    Adopted,
    Grew,
    GrewUp,
    CarriedOn,
    // The Owlwolf and the chimeras
    Watched,
    Fed,
    Tamed,
    Grafted,
    // The end
    LitTheLamp,
    Recharged,
    // Only ever news
    Skirmish,
    Taken,
    Patrol,
    Entered,
    EnteredHeld,
    Festival,
    Hungry,
    LitterDue,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub day: u64,
    pub what: Happening,
    pub names: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    Catches,
    Charred,
    Victories,
    Defeats,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    feats: BTreeMap<Feat, u32>,
    catches: BTreeMap<String, u32>,
}

impl Tally {
    pub fn of(&self, feat: Feat) -> u32 {
        self.feats.get(&feat).copied().unwrap_or(0)
    }

    pub fn caught(&self, species: &str) -> u32 {
        self.catches.get(species).copied().unwrap_or(0)
    }

    pub(crate) fn add(&mut self, feat: Feat) {
        self.feats.insert(feat, self.of(feat).saturating_add(1));
    }

    pub(crate) fn add_catch(&mut self, species: &str) {
        self.add(Feat::Catches);
        self.catches.insert(species.to_owned(), self.caught(species).saturating_add(1));
    }
}

impl Affairs<'_, '_> {
    fn entry(&self, what: Happening, names: impl IntoIterator<Item: ToString>) -> Entry {
        Entry {
            day: self.progress.life.now.day(),
            what,
            names: names.into_iter().map(|name| name.to_string()).collect(),
        }
    }

    /// Writes an entry, and tells the player.
    pub fn note(&mut self, what: Happening, names: impl IntoIterator<Item: ToString>) {
        let entry = self.write(what, names);
        self.events.push(Event::Noted(entry));
    }

    pub fn write(&mut self, what: Happening, names: impl IntoIterator<Item: ToString>) -> Entry {
        let (entry, journal) = (self.entry(what, names), &mut self.progress.life.journal);
        if journal.len() >= MOST_ENTRIES {
            let count = |index: &usize| journal.iter().filter(|it| it.what == journal[*index].what).count();
            journal.remove((0..journal.len()).rev().max_by_key(count).unwrap_or(0));
        }
        journal.push(entry.clone());
        entry
    }

    pub fn announce(&mut self, what: Happening, names: impl IntoIterator<Item: ToString>) {
        let entry = self.entry(what, names);
        self.events.push(Event::News(entry));
    }
}
