//! What the player keeps from one level to the next.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use level::{
    flags,
    kinds::Lesson,
    limits,
    props::{self, ItemSort},
    wardrobe::{Garment, Look, WARDROBE},
};
use serde::{Deserialize, Serialize};

use super::tuning::PLAYER;
use crate::engine::{Events, Id, Registry, Section, declare_events};

declare_events! {
    pub enum ProgressEvent {
        /// The player got an item, or a flag was set. `target` is the pickup or the giver.
        Took { source: Id, target: Id, item: String },
        /// The player walked into a room or a level that has a name.
        Entered { name: String },
        Won,
    }
}

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// Empty until the cat is named.
    pub name: String,
    pub look: Look,
    /// Coils, keepsakes and gifts.
    pub items: BTreeSet<String>,
    /// Those of `content/flags.toml` that are set.
    pub flags: BTreeSet<String>,
    /// The moves whose hints are no longer needed.
    pub learned: BTreeSet<Lesson>,
    /// The scenes that have played, each as `level/id`.
    pub(crate) scenes: BTreeSet<String>,
    /// What talks have set.
    pub memory: BTreeMap<String, Memory>,
    /// The checkpoint outside the door by which the cat left the valley.
    pub(crate) way_back: Option<String>,
    /// Whether any level has been won.
    pub won: bool,
}

impl Section for Progress {
    const NAME: &str = "progress";

    /// A name that the game no longer knows is kept, and does nothing.
    fn accept(&mut self) -> Result<(), String> {
        self.name = tidy_name(&self.name);
        std::mem::take(&mut self.items)
            .iter()
            .for_each(|item| _ = self.grant(props::current_name(item).unwrap_or(item)));
        take_off_unknown(&mut self.look);
        self.look.check()
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS).saved::<Progress>();
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Memory {
    Flag(bool),
    Number(f32),
    Text(String),
}

impl Progress {
    /// Whether the player has this item, or this flag is set.
    pub fn has(&self, name: &str) -> bool {
        self.items.contains(name) || self.flags.contains(name)
    }

    /// Gives an item, or sets a flag. False if that changes nothing.
    pub fn grant(&mut self, name: &str) -> bool {
        let names = if flags::all().contains_key(name) { &mut self.flags } else { &mut self.items };
        names.insert(name.to_owned())
    }

    /// Tells of an item or a flag that `giver` has just given, which may win the level.
    pub(crate) fn announce(&mut self, name: &str, player: &Id, giver: &Id, events: &mut Events) {
        events.push(ProgressEvent::Took { source: player.clone(), target: giver.clone(), item: name.to_owned() });
        if flags::wins(name) {
            self.won = true;
            events.push(ProgressEvent::Won);
        }
    }

    pub fn has_part(&self, part: &level::grafts::Part) -> bool {
        self.has(&part.needs)
    }

    pub fn can_graft(&self, graft: level::grafts::Graft) -> bool {
        graft.parts().all(|part| self.has_part(part))
    }

    /// Whether the player has the item or flag that something needs, if it needs one.
    pub(crate) fn meets(&self, need: Option<&String>) -> bool {
        need.is_none_or(|item| self.has(item))
    }

    pub fn has_earned(&self, garment: &Garment) -> bool {
        garment.needs.iter().all(|item| self.has(item))
    }

    pub fn coils(&self) -> usize {
        self.items.iter().filter(|item| props::items().get(*item).is_some_and(|it| it.sort == ItemSort::Coil)).count()
    }

    /// What to call the cat, named or not.
    pub fn cat_name(&self) -> &str {
        if self.name.is_empty() { &PLAYER.opening.unnamed } else { &self.name }
    }
}

/// Takes off a saved hat or accessory that the wardrobe no longer has.
pub(crate) fn take_off_unknown(look: &mut Look) {
    for garment in [&mut look.hat, &mut look.accessory] {
        garment.take_if(|id| WARDROBE.garment(id).is_none());
    }
}

/// A name as it is kept: any letters and signs, on one line, trimmed and cut to the limit.
pub fn tidy_name(typed: &str) -> String {
    let letters = typed.trim().chars().filter(|letter| !letter.is_control()).take(limits::NAME_LETTERS);
    letters.collect::<String>().trim().to_owned()
}
