use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use level::{kinds::Lesson, limits};

/// What the player keeps from one level to the next.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq)]
pub struct Progress {
    /// Empty until the cat is named.
    pub name: String,
    /// Coils and keepsakes.
    pub items: BTreeSet<String>,
    /// The moves whose hints are no longer needed.
    pub learned: BTreeSet<Lesson>,
    /// The scenes that have played, by level and id.
    pub(crate) scenes: BTreeSet<(String, String)>,
    pub won: bool,
}

impl Progress {
    /// Whether the player has the item that something needs, if it needs one.
    pub(crate) fn meets(&self, need: Option<&String>) -> bool {
        need.is_none_or(|item| self.items.contains(item))
    }
}

/// A name as it is kept: any letters and signs, on one line, trimmed and cut to the limit.
pub fn tidy_name(typed: &str) -> String {
    let letters = typed.trim().chars().filter(|letter| !letter.is_control()).take(limits::NAME_LETTERS);
    letters.collect::<String>().trim_end().to_owned()
}
