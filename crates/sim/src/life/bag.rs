//! What the cat carries, and the herbs that it picks.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{
    Button, Deed, Skill, TICK_RATE,
    props::{self, ItemSort},
};
use serde::{Deserialize, Serialize};

use super::{Affairs, Folk, Life, Sky};
use crate::{
    Choice, Event, Id, Progress, State, Verb, command::Input, interaction::InReach, pickups::Pickup, player::Activity,
    things::Place, tuning::LIFE,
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

    pub fn has_room_for(&self, item: &str) -> bool {
        self.count(item) < LIFE.bag.of_each
    }

    pub(super) fn add(&mut self, item: &str, count: u32) {
        self.0.insert(item.to_owned(), self.count(item).saturating_add(count));
    }

    /// False, and nothing is taken, if there are too few.
    pub(super) fn take(&mut self, item: &str, count: u32) -> bool {
        let Some(left) = self.count(item).checked_sub(count) else { return false };
        self.0.insert(item.to_owned(), left);
        self.0.retain(|_, count| *count > 0);
        true
    }
}

impl Life {
    pub(crate) fn spend(&mut self, item: &str, count: u32) -> bool {
        let spent = self.bag.take(item, count);
        self.in_mouth.take_if(|carried| spent && carried == item);
        spent
    }

    /// The prey that is in the mouth, or else any that is in the bag.
    pub(crate) fn a_catch(&self) -> Option<String> {
        let mut items = self.in_mouth.iter().chain(self.bag.iter().map(|(item, _)| item));
        items.find(|item| props::items()[*item].sort == ItemSort::Prey).cloned()
    }

    /// What the bag offers to do with one of its things.
    pub fn uses_of(&self, item: &str) -> Vec<Deed> {
        let is_edible = props::items().get(item).is_some_and(|it| it.sort != ItemSort::Trinket);
        let carry = if self.in_mouth.as_deref() == Some(item) { Deed::Stow } else { Deed::Carry(item.into()) };
        let uses = is_edible.then(|| Deed::Eat(item.into())).into_iter().chain([carry, Deed::Drop(item.into())]);
        uses.filter(|_| self.bag.count(item) > 0).collect()
    }
}

impl Affairs<'_, '_> {
    /// A present goes in even if the bag is full, so that none is lost.
    pub fn gain(&mut self, item: &str, count: u32) {
        self.life().bag.add(item, count);
        self.events.push(Event::Gained { item: item.to_owned(), count });
    }

    pub(super) fn pay(&mut self, acorns: i64) {
        self.life().acorns = (i64::from(self.life().acorns) + acorns).clamp(0, u32::MAX.into()) as u32;
        self.events.0.extend((acorns != 0).then_some(Event::Paid { acorns }));
    }

    /// Takes a catch in the mouth. With no room for another, it is eaten on the spot.
    pub fn carry(&mut self, item: &str) {
        if self.life().bag.has_room_for(item) {
            self.gain(item, 1);
            self.life().in_mouth = Some(item.to_owned());
        } else {
            self.events.push(Event::BagFull);
            self.eat(item);
        }
    }

    pub(super) fn eat(&mut self, item: &str) {
        self.life().feed(&props::items()[item]);
        self.events.push(Event::Ate { item: item.to_owned() });
    }

    /// False if the bag has no room for it.
    pub fn pick(&mut self, id: &Id, name: &str) -> bool {
        let (item, life) = (&props::items()[name], &mut self.progress.life);
        if !life.bag.has_room_for(name) {
            self.events.push(Event::BagFull);
            return false;
        }
        let back = item.regrows.map_or(u64::MAX, |seconds| life.now.0 + seconds as u64 * u64::from(TICK_RATE));
        life.regrowing.insert(id.to_string(), level::Moment(back));
        let is_herb = item.sort == ItemSort::Herb;
        let count = 1 + u32::from(is_herb && life.skills.has_knack(Skill::Foraging));
        self.gain(name, count);
        self.practise(Skill::Foraging, LIFE.skills.for_a_herb * u32::from(is_herb));
        true
    }
}

pub(crate) fn obey_bag(input: Res<Input>, mut affairs: Affairs) {
    let Some(Choice::Do(deed)) = &input.command.choice else { return };
    match deed {
        Deed::Stow => affairs.life().in_mouth = None,
        _ if deed.item().is_none_or(|item| !affairs.progress.life.uses_of(item).contains(deed)) => {}
        Deed::Carry(item) => affairs.life().in_mouth = Some(item.clone()),
        Deed::Eat(item) if affairs.life().spend(item, 1) => affairs.eat(item),
        Deed::Drop(item) => _ = affairs.life().spend(item, 1),
        _ => {}
    }
}

/// With nothing else to use, the use button eats what is in the mouth: if the cat has room for it, and there is
/// nobody about for whom the press may have been meant.
pub(crate) fn offer_a_bite(
    input: Res<Input>,
    player: Single<(&Place, &Activity)>,
    folk: Query<(&Place, &Folk)>,
    mut in_reach: ResMut<InReach>,
    mut affairs: Affairs,
) {
    const COMPANY: f32 = 4.0;
    let (life, (place, activity)) = (&affairs.progress.life, *player);
    let is_wanted = |item: &String| (1.0..=life.hunger * 2.0).contains(&props::items()[item].feeds);
    let Some(item) = life.in_mouth.clone().filter(is_wanted) else { return };
    let has_company = folk.iter().any(|(theirs, folk)| !folk.follows && theirs.at.distance(place.at) < COMPANY);
    if in_reach.verb.is_some() || has_company || !matches!(activity, Activity::Free | Activity::Idling(_)) {
        return;
    }
    in_reach.verb = Some(Verb::EatCatch);
    if input.pressed(Button::Interact) && affairs.life().spend(&item, 1) {
        affairs.eat(&item);
    }
}

/// What goes in the bag is there when it is in season, and has grown back.
pub(crate) fn sprout(sky: Res<Sky>, mut progress: ResMut<Progress>, mut pickups: Query<(&Id, &Pickup, &mut State)>) {
    let regrowing = &mut progress.life.regrowing;
    regrowing.retain(|_, back| *back > sky.now);
    for (id, pickup, mut state) in pickups.iter_mut().filter(|(_, pickup, _)| pickup.item().sort.stacks()) {
        let is_there = sky.now.season().is_among(&pickup.item().seasons) && !regrowing.contains_key(id.as_str());
        *state = if is_there { State::Whole } else { State::Taken };
    }
}
