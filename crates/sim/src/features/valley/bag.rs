//! What the cat carries, and the herbs that it picks.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{
    TICK_RATE,
    props::{self, ItemSort},
};
use serde::{Deserialize, Serialize};

use super::{Perk, Valley, ValleyEvent, cats::ValleyCat, life::Life, tuning::VALLEY};
use crate::{
    engine::{Id, OrderedQuery, Place},
    mechanics::{InReach, Verb},
    player::{Activity, Button, Choice, Controller, Deed, Mouth, Player, Skill},
};

/// How many there are of each item.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bag(BTreeMap<String, u32>);

impl Bag {
    pub fn count(&self, item: &str) -> u32 {
        self.0.get(item).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, u32)> {
        self.0.iter().map(|(item, count)| (item, *count))
    }

    /// Those of its items that can be carried about.
    pub fn portable(&self) -> impl Iterator<Item = &String> {
        self.0.keys().filter(|item| props::items()[*item].sort.goes_in_the_bag())
    }

    /// Gives each item of a saved bag today's name, and drops those that no longer exist.
    pub(super) fn follow_renames(&mut self) {
        for (saved, count) in std::mem::take(&mut self.0) {
            props::current_name(&saved).into_iter().for_each(|item| self.add(item, count));
        }
    }

    pub(crate) fn add(&mut self, item: &str, count: u32) {
        if count > 0 {
            self.0.insert(item.to_owned(), self.count(item).saturating_add(count));
        }
    }

    /// False, and nothing is taken, if there are too few.
    pub(crate) fn take(&mut self, item: &str, count: u32) -> bool {
        let Some(left) = self.count(item).checked_sub(count) else { return false };
        self.0.insert(item.to_owned(), left);
        self.0.retain(|_, count| *count > 0);
        true
    }
}

impl Life {
    /// In the bag.
    pub fn has_room_for(&self, item: &str) -> bool {
        self.bag.count(item) < if self.skills.has(Perk::BigBag) { VALLEY.skills.big_bag } else { VALLEY.bag.of_each }
    }

    pub(crate) fn spend(&mut self, item: &str, count: u32) -> bool {
        let spent = self.bag.take(item, count);
        self.in_mouth.take_if(|carried| spent && carried == item);
        spent
    }

    /// The prey that is in the mouth, or else any that is in the bag.
    pub(crate) fn a_catch(&self) -> Option<String> {
        let mut items = self.in_mouth.iter().chain(self.bag.iter().map(|(item, _)| item));
        items.find(|item| props::is_prey(item)).cloned()
    }

    /// What the bag offers to do with one of its things.
    pub fn uses_of(&self, item: &str) -> Vec<Deed> {
        let is_edible = props::items().get(item).is_some_and(|it| it.sort != ItemSort::Trinket);
        let carry = if self.in_mouth.as_deref() == Some(item) { Deed::Stow } else { Deed::Carry(item.into()) };
        let uses = is_edible.then(|| Deed::Eat(item.into())).into_iter().chain([carry, Deed::Drop(item.into())]);
        uses.filter(|_| self.bag.count(item) > 0).collect()
    }
}

impl Valley<'_, '_> {
    /// A present goes in even if the bag is full, so that none is lost. Materials and crops go to the store.
    pub fn gain(&mut self, item: &str, count: u32) {
        let life = &mut *self.life;
        if props::items()[item].sort.goes_in_the_bag() { &mut life.bag } else { &mut life.larder }.add(item, count);
        self.events.push(ValleyEvent::Gained { item: item.to_owned(), count });
    }

    /// Gives a prize, unless the cat has it already.
    pub fn award(&mut self, prize: &str, giver: &Id) {
        if self.level.own.item(prize).is_some_and(|item| item.sort.stacks()) {
            self.gain(prize, 1);
        } else if self.progress.grant(prize) {
            self.progress.announce(prize, &Id::player(), giver, &mut self.events);
        }
    }

    pub fn pay(&mut self, acorns: i64) {
        self.life.acorns = (i64::from(self.life.acorns) + acorns).clamp(0, u32::MAX.into()) as u32;
        self.events.extend((acorns != 0).then_some(ValleyEvent::Paid { acorns }));
    }

    /// Takes a catch in the mouth. With no room for another, it is eaten on the spot.
    pub fn carry(&mut self, item: &str) {
        if self.life.has_room_for(item) {
            self.gain(item, 1);
            self.life.in_mouth = Some(item.to_owned());
        } else {
            self.events.push(ValleyEvent::BagFull);
            self.eat(item);
        }
    }

    pub(super) fn eat(&mut self, item: &str) {
        self.life.feed(&props::items()[item]);
        self.events.push(ValleyEvent::Ate { source: Id::player(), item: item.to_owned() });
    }

    /// False if the bag has no room for it.
    pub fn pick(&mut self, id: &Id, name: &str) -> bool {
        let (item, life) = (&props::items()[name], &mut *self.life);
        if !life.has_room_for(name) {
            self.events.push(ValleyEvent::BagFull);
            return false;
        }
        let share = if life.skills.has(Perk::QuickRegrowth) { VALLEY.skills.quick_regrowth } else { 1.0 };
        let back =
            item.regrows.map_or(u64::MAX, |seconds| life.now.0 + (seconds * share) as u64 * u64::from(TICK_RATE));
        life.regrowing.insert(id.to_string(), level::Moment(back));
        let is_foraged = matches!(item.sort, ItemSort::Herb | ItemSort::Material);
        let usual = if item.sort == ItemSort::Material { VALLEY.bag.materials_in_a_heap } else { 1 };
        let count = usual * (1 + u32::from(is_foraged && life.skills.has(Perk::DoublePick)));
        self.gain(name, count);
        self.practise(Skill::Foraging, VALLEY.skills.for_a_herb * u32::from(is_foraged));
        true
    }
}

/// Does what the player has chosen in the bag.
pub(crate) fn use_bag(player: Single<(&Controller, &Mouth)>, mut valley: Valley) {
    let (input, mouth) = *player;
    // A mouth holds one thing.
    valley.life.in_mouth.take_if(|_| mouth.0.is_some());
    let Some(Choice::Do(deed)) = &input.current.choice else { return };
    match deed {
        Deed::Stow => valley.life.in_mouth = None,
        _ if deed.item().is_none_or(|item| !valley.life.uses_of(item).contains(deed)) => {}
        Deed::Carry(item) => valley.life.in_mouth = Some(item.clone()),
        Deed::Eat(item) if valley.life.spend(item, 1) => valley.eat(item),
        Deed::Drop(item) => _ = valley.life.spend(item, 1),
        _ => {}
    }
}

/// With nothing else to use, the use button eats what is in the mouth: if the cat has room for it, and there is
/// nobody about for whom the press may have been meant.
pub(crate) fn offer_a_bite(
    input: Single<&Controller>,
    player: Single<(&Place, &Activity), With<Player>>,
    valley_cat: OrderedQuery<(&Place, &ValleyCat)>,
    mut in_reach: ResMut<InReach>,
    mut valley: Valley,
) {
    const COMPANY: f32 = 4.0;
    let (life, (place, activity)) = (&*valley.life, *player);
    let is_wanted = |item: &String| (1.0..=life.hunger * 2.0).contains(&props::items()[item].feeds);
    let Some(item) = life.in_mouth.clone().filter(is_wanted) else { return };
    let has_company =
        valley_cat.iter().any(|(theirs, valley_cat)| !valley_cat.follows && theirs.at.distance(place.at) < COMPANY);
    if in_reach.verb.is_some() || has_company || !matches!(activity, Activity::Free | Activity::Idling(_)) {
        return;
    }
    in_reach.verb = Some(Verb::EatCatch);
    if input.pressed(Button::Interact) && valley.life.spend(&item, 1) {
        valley.eat(&item);
    }
}
