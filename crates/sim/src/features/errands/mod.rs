//! The notice board. Each dawn it has new errands, made from what is so in the valley that day.

mod catalogue;
mod posting;
mod running;

use std::collections::{BTreeMap, VecDeque};

use bevy_ecs::prelude::*;
pub use catalogue::{ERRANDS, ErrandKind, Subject};
use glam::Vec3;
use level::{Level, Material, kinds, props};
use serde::{Deserialize, Serialize};

use crate::{
    engine::{HitSphere, Id, Phase, Registry, Section, ThingBuilder, ThingState, declare_events},
    features::valley::{Life, VALLEY_TEXT, at_dawn},
    mechanics::{Sky, Usable, Verb},
};

declare_events! {
    pub enum ErrandEvent {
        /// The player has gone up to a board.
        ReadNotices,
        ErrandTaken { number: u32 },
        /// One more of its times has been done.
        ErrandAdvanced { number: u32 },
        /// `text` is its asker's thanks.
        ErrandDone { source: Id, number: u32, text: String },
    }
}

pub(super) fn register(game: &mut Registry) {
    let has_a_board = resource_exists::<Sky>.and_then(any_with_component::<Board>);
    let has_had_none = |errands: Res<Errands>| errands.last_number == 0;
    game.events(EVENTS)
        .saved::<Errands>()
        .kind(spawn_board)
        .systems(Phase::PlayerUses, running::take_or_give_up)
        .systems(Phase::Results, running::watch.run_if(resource_exists::<Sky>))
        .every_second(posting::post.run_if(has_a_board.and_then(at_dawn.or_else(has_had_none))));
}

#[derive(Component)]
struct Board;

fn spawn_board(builder: &mut ThingBuilder, _: &kinds::NoticeBoard) {
    const BOARD: Vec3 = Vec3::new(1.3, 1.3, 0.16);
    let board = builder.standing(BOARD);
    let usable = Usable::within(Verb::ReadNotices, board);
    builder.insert((Board, HitSphere::standing(BOARD.y), usable, ThingState::RESTING)).solid(board, Material::Wood);
}

#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Errands {
    /// Today's, and those that have been taken on, each by a number that no other has had.
    pub notices: BTreeMap<u32, Notice>,
    last_number: u32,
    /// The askers and kinds of the last few, so that the board does not repeat itself.
    recent: VecDeque<(String, String)>,
    /// How many of each kind have been done.
    pub done: BTreeMap<String, u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    pub kind: String,
    /// The id of a named cat or of a neighbour.
    pub asker: String,
    /// The item, the cat or the place that it is about.
    pub subject: Option<String>,
    pub times: u32,
    pub is_taken: bool,
    /// What it has been done to so far.
    tally: Vec<String>,
    /// For which the cat has held still, swum or the like.
    #[serde(skip)]
    seconds: f32,
    /// The asker of an escort has been fetched.
    #[serde(skip)]
    has_set_out: bool,
}

impl Section for Errands {
    const NAME: &str = "errands";

    /// One that the game could no longer word is dropped.
    fn accept(&mut self) -> Result<(), String> {
        self.notices.retain(|_, notice| {
            let is_an_item = notice.subject.as_ref().is_some_and(|item| props::items().contains_key(item));
            ERRANDS.kinds.get(&notice.kind).is_some_and(|kind| is_an_item || !kind.subject.is_an_item())
        });
        let is_fresh = self.notices.keys().all(|number| *number <= self.last_number) && self.last_number < 1 << 30;
        is_fresh.then_some(()).ok_or_else(|| "its errands' numbers are out of range".into())
    }
}

impl Errands {
    pub fn taken(&self) -> impl Iterator<Item = (u32, &Notice)> {
        self.notices.iter().filter(|(_, notice)| notice.is_taken).map(|(number, notice)| (*number, notice))
    }

    pub fn has_room(&self) -> bool {
        self.taken().count() < ERRANDS.most_taken
    }
}

impl Notice {
    /// What the map and the journal know the notice with a number by.
    pub fn key(number: u32) -> String {
        format!("notice#{number}")
    }

    pub fn about(&self) -> &'static ErrandKind {
        &ERRANDS.kinds[&self.kind]
    }

    /// How many of its times have been done, or how many of its items are in the bag.
    pub fn progress(&self, life: &Life) -> u32 {
        let brought = self.subject.as_ref().filter(|_| self.about().brings).map(|item| life.bag.count(item));
        brought.unwrap_or(self.tally.len() as u32).min(self.times)
    }

    /// In its asker's voice.
    pub fn plea(&self, life: &Life, level: &Level) -> String {
        let words = catalogue::voice_of(&self.asker, life).and_then(|voice| voice.asks.get(&self.kind));
        self.filled(words.unwrap_or(&self.about().task), life, level)
    }

    /// In plain words.
    pub fn task(&self, life: &Life, level: &Level) -> String {
        self.filled(&self.about().task, life, level)
    }

    fn filled(&self, words: &str, life: &Life, level: &Level) -> String {
        let name = |id: &str| life.profile(id).map(|cat| cat.name.to_owned());
        let place = |id: &str| level.title_of(id).map(str::to_owned);
        let subject = self.subject.as_deref().and_then(|id| match self.about().subject.is_an_item() {
            true => Some(VALLEY_TEXT.item(id)),
            false => name(id).or_else(|| place(id)),
        });
        let [subject, asker] = [subject, name(&self.asker)].map(Option::unwrap_or_default);
        level::fill(words, &[("subject", &subject), ("times", &self.times), ("asker", &asker)])
    }
}
