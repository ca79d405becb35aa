//! What this cat has done: written down, and counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Valley, ValleyEvent, bag::Bag};

/// It keeps the save small. Past this many, the oldest entry of the commonest sort goes.
const MOST_ENTRIES: usize = 240;

/// `content/text.toml` words each, with a numbered blank for each of its entry's `names`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    Found,
    FoundDen,
    FirstCatch,
    /// Earlier releases wrote it, for a level without a knack.
    Skilled,
    #[serde(rename = "knack")]
    GotPerk,
    Built,
    Took,
    Fainted,
    WonFestival,
    // Toys and challenges
    Played,
    Misbehaved,
    Napped,
    Raced,
    // The town
    FoundedTown,
    FirstResident,
    TownGrew,
    Stampeded,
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
    Wed,
    Born,
    Adopted,
    Grew,
    GrewUp,
    CarriedOn,
    // Stories and neighbours
    PlayedScene,
    EndedCaper,
    Happened,
    RanErrand,
    Arrived,
    PairedOff,
    TheirKittens,
    Exhibited,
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
    Thanked,
    Entered,
    EnteredHeld,
    Festival,
    Hungry,
    LitterDue,
    Happening,
    Present,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalEntry {
    pub day: u64,
    pub what: EntryKind,
    pub names: Vec<String>,
}

impl JournalEntry {
    pub fn is_about_borders(&self) -> bool {
        matches!(self.what, EntryKind::Skirmish | EntryKind::Taken)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statistic {
    Catches,
    Charred,
    Victories,
    Defeats,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statistics {
    counts: BTreeMap<Statistic, u32>,
    catches: Bag,
}

impl Statistics {
    pub fn of(&self, statistic: Statistic) -> u32 {
        self.counts.get(&statistic).copied().unwrap_or(0)
    }

    pub fn caught(&self, species: &str) -> u32 {
        self.catches.count(species)
    }

    pub(crate) fn add(&mut self, statistic: Statistic) {
        self.counts.insert(statistic, self.of(statistic).saturating_add(1));
    }

    pub(crate) fn add_catch(&mut self, species: &str) {
        self.add(Statistic::Catches);
        self.catches.add(species, 1);
    }

    pub(super) fn follow_renames(&mut self) {
        self.catches.follow_renames();
    }
}

impl Valley<'_, '_> {
    fn entry(&self, what: EntryKind, names: impl IntoIterator<Item: ToString>) -> JournalEntry {
        JournalEntry { day: self.life.now.day(), what, names: names.into_iter().map(|name| name.to_string()).collect() }
    }

    /// Writes an entry, and tells the player.
    pub fn note(&mut self, what: EntryKind, names: impl IntoIterator<Item: ToString>) {
        let entry = self.write(what, names);
        self.events.push(ValleyEvent::Noted { entry });
    }

    pub fn write(&mut self, what: EntryKind, names: impl IntoIterator<Item: ToString>) -> JournalEntry {
        let (entry, journal) = (self.entry(what, names), &mut self.life.journal);
        if journal.len() >= MOST_ENTRIES {
            let count = |index: &usize| journal.iter().filter(|it| it.what == journal[*index].what).count();
            journal.remove((0..journal.len()).rev().max_by_key(count).unwrap_or(0));
        }
        journal.push(entry.clone());
        entry
    }

    pub fn announce(&mut self, what: EntryKind, names: impl IntoIterator<Item: ToString>) {
        let entry = self.entry(what, names);
        self.events.push(ValleyEvent::News { entry });
    }
}
