//! All that is remembered of a life in the valley.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use level::{Moment, named_cats, props, spelling};
use serde::{Deserialize, Serialize};

use super::{
    bag::Bag,
    colonies::Colonies,
    exploring::ExploredMap,
    family::Family,
    friends::Bond,
    journal::{JournalEntry, Statistics},
    neighbours::{Neighbour, Pair},
    prey_stock::PreyStock,
    skills::Skills,
    stories::Stories,
    tuning::VALLEY,
};
use crate::{engine::Section, player::take_off_unknown};

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Life {
    /// It stands still in levels without a calendar.
    pub now: Moment,
    /// From 0, full, to 100.
    pub hunger: f32,
    pub acorns: u32,
    pub bag: Bag,
    /// One of the bag's things, carried where all can see it.
    pub in_mouth: Option<String>,
    /// The den's larder, which is the town's store too.
    pub larder: Bag,
    pub skills: Skills,
    /// Since dawn.
    #[serde(default)]
    pub(super) practised_today: Skills,
    pub statistics: Statistics,
    /// The ids of finds and dens.
    pub found: BTreeSet<String>,
    pub explored_map: ExploredMap,
    /// When each picked herb is back.
    pub(crate) regrowing: BTreeMap<String, Moment>,
    pub prey_stock: PreyStock,
    pub colonies: Colonies,
    /// With each named cat that the player has met.
    pub bonds: BTreeMap<String, Bond>,
    pub family: Family,
    #[serde(default)]
    pub stories: Stories,
    #[serde(default)]
    pub neighbours: Vec<Neighbour>,
    #[serde(default)]
    pub pairs: Vec<Pair>,
    /// The day of the last festival that was won.
    pub(crate) last_prize: Option<u64>,
    pub journal: Vec<JournalEntry>,
    /// The x and z of the player's own mark on the map.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pin: Option<[i16; 2]>,
    /// The cat, the happening or the notice that the map points to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tracked: Option<String>,
    /// Whether the player has been told what a skirmish is about.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_met_a_skirmish: bool,
}

impl Life {
    /// A level's calendar and its player's colony only say how a life there starts.
    pub(crate) fn begin(&mut self, level: &level::Level, calendar: level::calendar::Calendar) {
        if self.now == Moment::default() {
            (self.now, self.hunger) = (calendar.start(), VALLEY.hunger.at_first);
            self.colonies.colony =
                level.player().colony.clone().filter(|colony| named_cats::RIVALS.contains(&colony.as_str()));
        }
    }
}

impl Section for Life {
    const NAME: &str = "life";

    /// An item that the game no longer has is dropped. Any other unknown name is refused.
    fn accept(&mut self) -> Result<(), String> {
        /// Some thousands of years.
        const LATEST: u64 = 1 << 36;
        self.bag.follow_renames();
        self.larder.follow_renames();
        self.statistics.follow_renames();
        self.in_mouth = self.in_mouth.as_deref().and_then(props::current_name).cloned();
        for ancestor in &mut self.family.ancestors {
            for look in ancestor.kittens.iter_mut().map(|(_, look)| look).chain([&mut ancestor.look]) {
                take_off_unknown(look);
                look.check()?;
            }
        }
        self.neighbours.iter_mut().try_for_each(Neighbour::accept)?;
        let mates = self.family.ancestors.iter().flat_map(|it| &it.mate).chain(&self.family.mate);
        let mates = mates.chain(&self.family.engaged).chain(self.pairs.iter().flat_map(|pair| &pair.cats));
        self.bonds.keys().chain(mates).try_for_each(|cat| spelling::known("cat", cat, named_cats::all()))?;
        self.colonies.names().try_for_each(|colony| spelling::known("colony", colony, &VALLEY.colonies))?;
        let births = self.family.kittens.iter().map(|kitten| &kitten.born).chain(&self.family.due);
        let is_timely = births.chain([&self.now]).all(|moment| moment.0 < LATEST)
            && self.journal.iter().all(|entry| entry.day < LATEST / level::calendar::TICKS_A_DAY);
        let is_sound = is_timely && (0.0..=100.0).contains(&self.hunger);
        is_sound.then_some(()).ok_or_else(|| "its time or hunger is out of range".into())
    }
}
