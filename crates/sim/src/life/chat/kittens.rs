//! Bringing up a kitten, and looking in on the rest of the household.

use level::{
    Deed,
    props::{self, ItemSort},
};

use super::{Scene, WORDS};
use crate::{Event, life::Age};

impl Scene<'_, '_, '_> {
    pub(super) fn greet_kitten(&mut self, index: usize) {
        let life = &self.affairs.progress.life;
        let (kitten, now) = (life.family.kittens[index].clone(), life.now);
        let key = match kitten.age(now) {
            Age::Grown => "grown",
            Age::Newborn => "newborn",
            _ if kitten.fed_on != Some(now.day()) => "peckish",
            Age::Playful => "playful",
            Age::Apprentice => "apprentice",
        };
        self.narrate(key, &[&kitten.name]);
    }

    pub(super) fn greet_parent(&mut self) {
        let name = self.affairs.life().family.forebears.last().map(|parent| parent.name.clone()).unwrap_or_default();
        self.gesture("nuzzle");
        self.end_on_one_of("parent_", &name);
    }

    pub(super) fn greet_stray(&mut self) {
        self.gesture("cheer");
        self.end_on_one_of("stray_", "");
    }

    fn end_on_one_of(&mut self, stem: &str, name: &str) {
        let keys: Vec<_> = WORDS.narration.keys().filter(|key| key.starts_with(stem)).collect();
        self.talk.is_ending = true;
        self.affairs.dice.pick(&keys).into_iter().for_each(|key| self.narrate(key, &[name]));
    }

    pub(super) fn meals(&self) -> Vec<Deed> {
        let prey =
            self.affairs.progress.life.bag.iter().filter(|(item, _)| props::items()[*item].sort == ItemSort::Prey);
        prey.map(|(item, _)| Deed::Give(item.clone())).collect()
    }

    /// A kitten has one meal a day. Once it has eaten it will take one lesson, and come along.
    pub(super) fn offers_of_kitten(&self, index: usize) -> Vec<Deed> {
        let life = &self.affairs.progress.life;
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
        let life = self.affairs.life();
        let (today, name) = (life.now.day(), life.family.kittens[index].name.clone());
        self.talk.list = None;
        let key = match deed {
            Deed::Give(item) => {
                life.spend(&item, 1);
                life.family.kittens[index].fed_on = Some(today);
                self.gesture("eat");
                "fed"
            }
            Deed::Teach(skill) => {
                self.affairs.teach(index, skill);
                self.gesture("cheer");
                return self.tell(&WORDS.skills[&skill].lesson, &[&name]);
            }
            Deed::Heirs => {
                self.talk.list = Some(deed);
                "heirs"
            }
            Deed::CarryOn => {
                self.affairs.carry_on(index);
                self.affairs.events.push(Event::Named { name: name.clone() });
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
