//! Bringing up a kitten, and looking in on the rest of the household.

use level::props;

use super::{ChatTurn, words::VALLEY_TEXT};
use crate::{
    engine::Id,
    features::valley::{Age, Kitten, ValleyEvent, neighbours::NEIGHBOURS},
    player::{Deed, PlayerEvent},
};

impl ChatTurn<'_, '_, '_> {
    pub(super) fn greet_kitten(&mut self, index: usize, is_wet: bool) {
        let life = &*self.valley.life;
        let (kitten, now) = (life.family.kittens[index].clone(), life.now);
        self.say_one_that_fits(
            &Kitten::id(index),
            NEIGHBOURS.kittens[&kitten.age(now)][&kitten.temper()].iter(),
            is_wet,
        );
        if kitten.fed_on != Some(now.day()) && matches!(kitten.age(now), Age::Playful | Age::Apprentice) {
            self.narrate_one_of("peckish_", &[&kitten.name]);
        }
    }

    pub(super) fn greet_parent(&mut self) {
        let name = self.valley.life.family.ancestors.last().map(|parent| parent.name.clone()).unwrap_or_default();
        self.gesture("nuzzle");
        self.end_on_one_of("parent_", &name);
    }

    pub(super) fn greet_stray(&mut self) {
        self.gesture("cheer");
        self.end_on_one_of("stray_", "");
    }

    fn end_on_one_of(&mut self, stem: &str, name: &str) {
        self.talk.is_ending = true;
        self.narrate_one_of(stem, &[name]);
    }

    pub(super) fn meals(&self) -> Vec<Deed> {
        let prey = self.valley.life.bag.iter().filter(|(item, _)| props::is_prey(item));
        prey.map(|(item, _)| Deed::Give(item.clone())).collect()
    }

    /// A kitten has one meal a day. Once it has eaten it will take one lesson, and come along.
    pub(super) fn offers_of_kitten(&self, index: usize) -> Vec<Deed> {
        let life = &*self.valley.life;
        let (kitten, today) = (&life.family.kittens[index], Some(life.now.day()));
        let (age, is_fed) = (kitten.age(life.now), kitten.fed_on == today);
        let offers = [
            (Deed::Gifts, !is_fed && !self.meals().is_empty()),
            (Deed::Lessons, is_fed && kitten.taught_on != today && matches!(age, Age::Playful | Age::Apprentice)),
            (Deed::Follow, is_fed && !kitten.follows && age > Age::Newborn),
            (Deed::Dismiss, kitten.follows),
            (Deed::Heirs, age == Age::Grown),
        ];
        offers.into_iter().filter(|(_, is_offered)| *is_offered).map(|(deed, _)| deed).collect()
    }

    pub(super) fn raise(&mut self, index: usize, deed: Deed) {
        let life = &mut *self.valley.life;
        let (today, name) = (life.now.day(), life.family.kittens[index].name.clone());
        self.talk.list = None;
        let key = match deed {
            Deed::Give(item) => {
                life.spend(&item, 1);
                life.family.kittens[index].fed_on = Some(today);
                self.valley.events.push(ValleyEvent::Gave { target: self.talk.id.clone(), item });
                self.gesture("eat");
                return self.narrate_one_of("fed_", &[&name]);
            }
            Deed::Teach(skill) => {
                self.valley.teach(index, skill);
                self.gesture("cheer");
                return self.tell(&VALLEY_TEXT.skills[&skill].lesson, &[&name]);
            }
            Deed::Heirs => {
                if let Some([title, does]) = life.family.kittens[index].spark.map(|spark| &VALLEY_TEXT.sparks[&spark]) {
                    self.narrate("own_spark", &[&name, title, does]);
                }
                self.talk.list = Some(deed);
                "heirs"
            }
            Deed::CarryOn => {
                self.valley.carry_on(index);
                self.valley.events.push(PlayerEvent::Named { source: Id::player(), name: name.clone() });
                self.talk.is_ending = true;
                "carried_on"
            }
            other => {
                (life.family.kittens[index].follows, self.talk.is_ending) = (other == Deed::Follow, true);
                if other == Deed::Follow { "tags_along" } else { "stays" }
            }
        };
        self.narrate(key, &[&name]);
    }
}
