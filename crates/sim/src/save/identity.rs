//! Which cat a save is of, and which other saves lead up to it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A version vector. Each sitting, from a load until the player leaves, has an id of its own. So two copies of one cat
/// that were played on separately are told apart, and neither passes for an older state of the other.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity {
    /// The id of the cat's first sitting.
    pub cat: String,
    /// That of the sitting in which this was saved.
    pub sitting: String,
    /// For each sitting that led here, the ticks that the cat had been played for at its end.
    history: BTreeMap<String, u64>,
}

impl Identity {
    /// That of a later state, reached in `sitting`. A default identity becomes that of a new cat.
    #[must_use]
    pub fn continued(&self, sitting: &str, ticks_played: u64) -> Self {
        let mut history = self.history.clone();
        history.insert(sitting.to_owned(), ticks_played);
        let cat = if self.is_missing() { sitting } else { &self.cat };
        Self { cat: cat.to_owned(), sitting: sitting.to_owned(), history }
    }

    pub(super) fn is_missing(&self) -> bool {
        self.history.is_empty()
    }

    /// Whether `later` is this state, or was reached by playing on from it.
    pub fn leads_to(&self, later: &Self) -> bool {
        self.cat == later.cat && self.history.iter().all(|(sitting, ticks)| later.history.get(sitting) >= Some(ticks))
    }
}
