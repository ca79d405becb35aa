//! Talking to a newcomer, or to a cat who was born in the valley.

use super::{ChatTurn, words::VALLEY_TEXT};
use crate::{
    features::valley::{
        Age, EntryKind, Neighbour, ValleyEvent,
        neighbours::{NEIGHBOURS, Voice},
        tuning::VALLEY,
    },
    player::Deed,
};

impl ChatTurn<'_, '_, '_> {
    pub(super) fn greet_neighbour(&mut self, index: usize, is_wet: bool) {
        let (id, cat, now) = (Neighbour::id(index), self.valley.life.neighbours[index].clone(), self.valley.life.now);
        let (voice, age) = (&NEIGHBOURS.voices[&cat.temper], cat.age(now));
        if cat.bond.talked_on.is_none() && cat.bond.points == 0 {
            self.valley.note(EntryKind::Met, [&cat.name]);
            match &cat.parents[..] {
                [one, other] => self.narrate("takes_after", &[&cat.name, one, other]),
                _ => self.say_one_of(index, |voice| &voice.hello),
            }
        }
        if self.valley.bond(&id).talked_on.replace(now.day()) != Some(now.day()) {
            self.valley.change_friendship(&id, VALLEY.friends.for_a_talk);
        }
        if self.talk.lines.is_empty() {
            let lines = if age == Age::Grown { &voice.lines } else { &NEIGHBOURS.kittens[&age][&cat.temper] };
            // Another's kitten does not take the player for its parent.
            let lines = lines
                .iter()
                .filter(|line| !line.when.contains(&level::named_cats::Occasion::Parent) || age == Age::Grown);
            self.say_one_that_fits(&id, lines, is_wet);
        }
    }

    /// Each neighbour keeps to its own among a voice's lines.
    fn say_one_of(&mut self, index: usize, lines: fn(&Voice) -> &Vec<String>) {
        let lines = lines(&NEIGHBOURS.voices[&self.valley.life.neighbours[index].temper]);
        self.say(&Neighbour::id(index), lines.get(index % lines.len().max(1)));
    }

    pub(super) fn offers_of_neighbour(&self, index: usize) -> Vec<Deed> {
        let life = &*self.valley.life;
        let cat = &life.neighbours[index];
        let may_come = cat.age(life.now) == Age::Grown && cat.bond.level() >= VALLEY.friends.follows_at[&cat.temper];
        let offers = [
            (Deed::Gifts, life.bag.iter().next().is_some() && cat.bond.gifted_on != Some(life.now.day())),
            (Deed::Follow, may_come && !cat.bond.follows),
            (Deed::Dismiss, cat.bond.follows),
        ];
        offers.into_iter().filter(|(_, is_offered)| *is_offered).map(|(deed, _)| deed).collect()
    }

    pub(super) fn ask_neighbour(&mut self, index: usize, deed: &Deed) {
        use level::named_cats::Reply;
        let (id, cat, today) =
            (Neighbour::id(index), self.valley.life.neighbours[index].clone(), self.valley.life.now.day());
        self.talk.list = None;
        match deed {
            Deed::Give(item) => {
                let is_loved = *item == cat.loves;
                self.valley.life.spend(item, 1);
                self.valley.events.push(ValleyEvent::Gave { target: id.as_str().into(), item: item.clone() });
                self.valley.bond(&id).gifted_on = Some(today);
                self.valley
                    .change_friendship(&id, VALLEY.friends.gifts[if is_loved { &Reply::Loved } else { &Reply::Plain }]);
                self.say_one_of(index, if is_loved { |voice| &voice.loved } else { |voice| &voice.thanks });
                if !is_loved {
                    self.narrate("would_love", &[&cat.name, &VALLEY_TEXT.item(&cat.loves)]);
                }
            }
            Deed::Follow if !self.has_room_for_company() => self.narrate("too_many_friends", &[]),
            Deed::Follow => {
                (self.valley.bond(&id).follows, self.talk.is_ending) = (true, true);
                self.say_one_of(index, |voice| &voice.follow);
            }
            _ => {
                (self.valley.bond(&id).follows, self.talk.is_ending) = (false, true);
                self.narrate("stays", &[&cat.name]);
            }
        }
    }
}
