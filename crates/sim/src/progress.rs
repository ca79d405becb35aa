use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use level::{
    kinds::Lesson,
    limits,
    props::{self, ItemSort},
    wardrobe::{Garment, Look},
};
use serde::{Deserialize, Serialize};

use crate::{BestTimes, Visit, tuning::TUNING};

/// What the player keeps from one level to the next.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize)]
pub struct Progress {
    /// Empty until the cat is named.
    pub name: String,
    pub look: Look,
    /// Coils, keepsakes and gifts.
    pub items: BTreeSet<String>,
    /// The moves whose hints are no longer needed.
    pub learned: BTreeSet<Lesson>,
    /// The scenes that have played, each as `level/id`.
    pub(crate) scenes: BTreeSet<String>,
    /// What talks have set.
    pub memory: BTreeMap<String, Memory>,
    /// How the player left each built-in level in which something has changed, but for the present one.
    pub visits: BTreeMap<String, Visit>,
    pub best_times: BestTimes,
    pub life: crate::Life,
    pub chimeras: crate::Chimeras,
    pub guide: crate::Guide,
    pub ticks_played: u64,
    pub won: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Memory {
    Flag(bool),
    Number(f32),
    Text(String),
}

impl Progress {
    pub fn has_part(&self, part: &level::grafts::Part) -> bool {
        self.items.contains(&part.needs)
    }

    pub fn can_graft(&self, graft: level::grafts::Graft) -> bool {
        graft.parts().all(|part| self.has_part(part))
    }

    /// Whether the player has the item that something needs, if it needs one.
    pub(crate) fn meets(&self, need: Option<&String>) -> bool {
        need.is_none_or(|item| self.items.contains(item))
    }

    pub fn has_earned(&self, garment: &Garment) -> bool {
        garment.needs.iter().all(|item| self.items.contains(item))
    }

    pub(crate) fn has_ever_won(&self) -> bool {
        self.coils() + self.best_times.fields_solved() > 0 || self.items.iter().any(|item| props::items()[item].wins)
    }

    pub fn coils(&self) -> usize {
        self.items.iter().filter(|item| props::items().get(*item).is_some_and(|it| it.sort == ItemSort::Coil)).count()
    }

    /// What to call the cat, named or not.
    pub fn cat_name(&self) -> &str {
        if self.name.is_empty() { &TUNING.opening.unnamed } else { &self.name }
    }
}

/// A name as it is kept: any letters and signs, on one line, trimmed and cut to the limit.
pub fn tidy_name(typed: &str) -> String {
    let letters = typed.trim().chars().filter(|letter| !letter.is_control()).take(limits::NAME_LETTERS);
    letters.collect::<String>().trim().to_owned()
}
