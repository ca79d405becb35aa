//! A cat's life in a level that has a calendar.
//!
//! [`Life`] is all that is remembered, as plain data. The cats and prey that walk about are made from it, and can be made again.

mod bag;
mod brawls;
mod chat;
mod clock;
mod domains;
mod exploring;
mod family;
mod festival;
mod folk;
mod friends;
mod genes;
mod journal;
mod needs;
mod places;
mod skills;
mod skirmishes;
mod weather;

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{Moment, props, residents, spelling};
use serde::{Deserialize, Serialize};

pub use bag::Bag;
pub(crate) use bag::{obey_bag, offer_a_bite, sprout};
pub use brawls::Fray;
pub(crate) use brawls::{
    Brawl, SavedPatrol, call_up, enlist, line_up_sides, send_patrol, settle_brawl, square_up, take_sides,
};
pub use chat::WORDS;
pub(crate) use chat::{Chat, chat, hush};
pub(crate) use clock::{Onlooker, Skip, on_the_hour, pass_time};
pub use domains::{Domains, OWN_COLONY, Skirmish};
pub use exploring::Chart;
pub(crate) use exploring::explore;
pub(crate) use family::tend_home;
pub use family::{Age, Family, Forebear, Kitten};
pub use festival::Score;
pub(crate) use festival::{Contest, play_games};
pub(crate) use folk::nameless;
pub(crate) use folk::{Folk, go_about, muster, plan_rounds, stride};
pub use friends::{Bond, Errand};
pub use genes::Genes;
pub use journal::{Entry, Feat, Happening, Tally};
pub(crate) use needs::{digest, faint, get_hungry, wake};
pub(crate) use places::Places;
pub use skills::Skills;
pub(crate) use skirmishes::contest;
pub use weather::Sky;
pub(crate) use weather::{is_night, rain};

use crate::{
    Progress, Stock,
    event::Events,
    game::{Dice, Stage},
    tuning::LIFE,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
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
    pub larder: Bag,
    pub skills: Skills,
    pub tally: Tally,
    /// The ids of finds and dens.
    pub found: BTreeSet<String>,
    pub chart: Chart,
    /// When each picked herb is back.
    pub(crate) regrowing: BTreeMap<String, Moment>,
    pub stock: Stock,
    pub domains: Domains,
    /// With each named cat that the player has met.
    pub bonds: BTreeMap<String, Bond>,
    pub family: Family,
    /// The day of the last festival that was won.
    pub(crate) last_prize: Option<u64>,
    pub journal: Vec<Entry>,
    /// In a save, where the cat stood and faced. Without this it wakes at its checkpoint.
    pub spot: Option<(Vec3, f32)>,
    /// The checkpoint outside the door by which the cat left the valley.
    pub(crate) way_back: Option<String>,
}

impl Life {
    /// A level's calendar and its player's colony only say how a life there starts.
    pub(crate) fn begin(&mut self, level: &level::Level, calendar: level::calendar::Calendar) {
        if self.now == Moment::default() {
            (self.now, self.hunger) = (calendar.start(), LIFE.hunger.at_first);
            self.domains.colony =
                level.player().colony.clone().filter(|colony| residents::RIVALS.contains(&colony.as_str()));
        }
    }

    /// Names the first thing in a loaded life that the game does not know, or could not have come to.
    pub(crate) fn check(&self) -> Result<(), String> {
        /// Some thousands of years.
        const LATEST: u64 = 1 << 36;
        let mut items = self.bag.iter().chain(self.larder.iter()).map(|(item, _)| item).chain(&self.in_mouth);
        items.try_for_each(|item| spelling::known("item", item, props::items()))?;
        let mates = self.family.forebears.iter().flat_map(|it| &it.mate).chain(&self.family.mate);
        self.bonds.keys().chain(mates).try_for_each(|cat| spelling::known("cat", cat, residents::all()))?;
        self.domains.colonies().try_for_each(|colony| spelling::known("colony", colony, &LIFE.colonies))?;
        self.family.forebears.iter().try_for_each(|forebear| forebear.look.check())?;
        let is_in_the_world =
            self.spot.is_none_or(|(at, facing)| at.extend(facing).length() < level::limits::WORLD_METRES);
        let births = self.family.kittens.iter().map(|kitten| &kitten.born).chain(&self.family.due);
        let is_timely = births.chain([&self.now]).all(|moment| moment.0 < LATEST)
            && self.journal.iter().all(|entry| entry.day < LATEST / level::calendar::TICKS_A_DAY);
        let is_sound = is_timely && (0.0..=100.0).contains(&self.hunger) && is_in_the_world;
        is_sound.then_some(()).ok_or_else(|| "its time, hunger or place is out of range".into())
    }
}

/// All that a change to the cat's life may touch. Each part of life adds its own verbs.
#[derive(SystemParam)]
pub(crate) struct Affairs<'w, 's> {
    pub progress: ResMut<'w, Progress>,
    pub stage: Res<'w, Stage>,
    pub places: Res<'w, Places>,
    pub dice: ResMut<'w, Dice>,
    pub events: ResMut<'w, Events>,
    commands: Commands<'w, 's>,
}

impl Affairs<'_, '_> {
    pub fn life(&mut self) -> &mut Life {
        &mut self.progress.life
    }
}
