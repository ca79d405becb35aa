//! Friendship, and the favours that earn it.

use level::named_cats::{self, Favour, NamedCat, Task};
use serde::{Deserialize, Serialize};

use super::{
    Valley, ValleyEvent,
    chat::VALLEY_TEXT,
    colonies::OWN_COLONY,
    journal::{EntryKind, Statistic},
    life::Life,
    neighbours::Neighbour,
    tuning::VALLEY,
};

/// What there is between the player and one named cat, or one neighbour.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bond {
    pub points: u32,
    /// The days of the last talk, gift and date.
    pub talked_on: Option<u64>,
    pub gifted_on: Option<u64>,
    pub(super) dated_on: Option<u64>,
    /// The day of the first date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) courting_since: Option<u64>,
    /// By one of the player's ancestors.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) was_courted: bool,
    /// A hash of each of its lines that has been said.
    pub(super) heard: std::collections::BTreeSet<u16>,
    pub favours_done: usize,
    pub(super) favour: Option<Promise>,
    /// A leader's.
    pub(super) test: Option<Promise>,
    pub(super) has_passed: bool,
    pub dates: usize,
    pub is_on_a_date: bool,
    pub follows: bool,
    pub is_recruited: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lives_in_town: bool,
    /// Whether the player has learnt what it loves, by giving that.
    pub is_understood: bool,
}

/// A task that the player has taken on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Promise {
    /// What the count that it goes by stood at.
    from: u32,
    /// For a visit or a message.
    pub is_kept: bool,
}

/// A promise, as the journal shows it.
#[derive(Debug, Clone, Copy)]
pub struct FavourStatus {
    pub cat: &'static str,
    pub favour: &'static Favour,
    pub done: u32,
    pub needed: u32,
}

impl Bond {
    /// From 0 to 5.
    pub fn level(&self) -> usize {
        VALLEY.friends.levels.partition_point(|needed| *needed <= self.points)
    }

    pub(super) fn next_favour(&self, cat: &'static NamedCat) -> Option<&'static Favour> {
        cat.favours
            .get(self.favours_done)
            .filter(|_| self.favours_done == 0 || self.level() >= VALLEY.friends.second_favour_at)
    }

    /// Its favour and its test, if they have been asked.
    fn promises(&self, cat: &'static NamedCat) -> impl Iterator<Item = (&'static Favour, Promise)> + use<> {
        [cat.favours.get(self.favours_done).zip(self.favour), cat.test.as_ref().zip(self.test)].into_iter().flatten()
    }

    /// Marks as kept those whose task fits, and returns them.
    fn keep(&mut self, cat: &'static NamedCat, fits: impl Fn(&Task) -> bool) -> Vec<&'static Favour> {
        let promises =
            [cat.favours.get(self.favours_done).zip(self.favour.as_mut()), cat.test.as_ref().zip(self.test.as_mut())];
        let kept = promises.into_iter().flatten().filter(|(favour, _)| fits(&favour.task));
        kept.filter_map(|(favour, promise)| (!std::mem::replace(&mut promise.is_kept, true)).then_some(favour))
            .collect()
    }
}

impl Life {
    pub fn friendship(&self, cat: &str) -> usize {
        self.bond(cat).map_or(0, Bond::level)
    }

    /// News of the borders means nothing to a newcomer who has yet to talk to a named cat.
    pub fn knows_of_colonies(&self) -> bool {
        const NEW_FOR_DAYS: u64 = 3;
        self.now.day() >= NEW_FOR_DAYS || self.bonds.values().any(|bond| bond.talked_on.is_some())
    }

    pub fn bond(&self, cat: &str) -> Option<&Bond> {
        self.bonds.get(cat).or(self.neighbour(cat).map(|neighbour| &neighbour.bond))
    }

    pub(super) fn companions(&self) -> usize {
        self.bonds.values().chain(self.neighbours.iter().map(|it| &it.bond)).filter(|bond| bond.follows).count()
    }

    pub fn knows_loves_of(&self, cat: &str) -> bool {
        self.bonds.get(cat).is_some_and(|bond| bond.is_understood || bond.level() >= VALLEY.friends.friend_at)
    }

    /// The one that a named cat or a neighbour belongs to now.
    pub fn colony_of(&self, cat: &str) -> Option<&'static str> {
        if let Some(neighbour) = self.neighbour(cat) {
            return VALLEY.colonies.get_key_value(&neighbour.colony).map(|(colony, _)| colony.as_str());
        }
        let is_recruited = self.bonds.get(cat).is_some_and(|bond| bond.is_recruited);
        if is_recruited { Some(OWN_COLONY) } else { named_cats::all().get(cat)?.colony.as_deref() }
    }

    pub fn favours(&self) -> impl Iterator<Item = FavourStatus> {
        let met = named_cats::all().iter().filter_map(|(id, cat)| Some((id, self.bonds.get(id)?.promises(cat))));
        met.flat_map(move |(id, promises)| {
            promises.map(move |(favour, promise)| self.favour_status(id, favour, promise))
        })
    }

    /// One of the family lives at the den instead.
    pub fn lives_in_town(&self, cat: &str) -> bool {
        self.bonds.get(cat).is_some_and(|bond| bond.lives_in_town) && !self.family.is_mate_or_kin(cat)
    }

    fn count(&self, task: &Task) -> u32 {
        match task {
            Task::Catch { catch, .. } => self.statistics.caught(catch),
            Task::Win { .. } => self.statistics.of(Statistic::Victories),
            _ => 0,
        }
    }

    pub(super) fn promise(&self, task: &Task) -> Promise {
        Promise { from: self.count(task), is_kept: false }
    }

    fn favour_status(&self, cat: &'static str, favour: &'static Favour, promise: Promise) -> FavourStatus {
        let (done, needed) = match &favour.task {
            Task::Bring { bring, count } => (self.bag.count(bring), *count),
            task @ (Task::Catch { count, .. } | Task::Win { win: count }) => {
                (self.count(task).saturating_sub(promise.from), *count)
            }
            Task::Visit { .. } | Task::Tell { .. } => (u32::from(promise.is_kept), 1),
        };
        FavourStatus { cat, favour, done: done.min(needed), needed }
    }

    /// Hands over what was asked for, if the task is done.
    pub(super) fn fulfil(&mut self, cat: &'static str, favour: &'static Favour, promise: Promise) -> bool {
        let favour_status = self.favour_status(cat, favour, promise);
        match &favour.task {
            Task::Bring { bring, count } => self.spend(bring, *count),
            _ => favour_status.done == favour_status.needed,
        }
    }

    fn keep(&mut self, fits: impl Fn(&Task) -> bool) -> Vec<&'static Favour> {
        self.bonds.iter_mut().flat_map(|(id, bond)| bond.keep(&named_cats::all()[id], &fits)).collect()
    }

    pub(super) fn visit(&mut self, place: &str) {
        self.keep(|task| matches!(task, Task::Visit { visit } if visit == place));
    }

    /// The favours whose messages this cat has now had.
    pub(super) fn tell(&mut self, cat: &str) -> Vec<&'static Favour> {
        self.keep(|task| matches!(task, Task::Tell { tell } if tell == cat))
    }
}

impl Valley<'_, '_> {
    pub fn bond(&mut self, cat: &str) -> &mut Bond {
        let life = &mut *self.life;
        match Neighbour::index_of(cat).and_then(|index| life.neighbours.get_mut(index)) {
            Some(neighbour) => &mut neighbour.bond,
            None => life.bonds.entry(cat.to_owned()).or_default(),
        }
    }

    pub fn change_friendship(&mut self, cat: &str, by: i32) {
        let bond = self.bond(cat);
        let before = bond.level();
        bond.points = bond.points.saturating_add_signed(by).min(VALLEY.friends.levels[4]);
        let level = bond.level();
        self.events.push(ValleyEvent::Pleased { target: cat.into(), by });
        if let Some(name) = self.life.profile(cat).filter(|_| level > before).map(|it| it.name.to_owned()) {
            self.note(EntryKind::Befriended, [&name, &VALLEY_TEXT.friendships[level]]);
        }
    }

    pub fn impress_colony_of(&mut self, cat: &str, by: i32) {
        self.life.colony_of(cat).into_iter().for_each(|colony| self.life.colonies.change_reputation(colony, by));
    }
}
