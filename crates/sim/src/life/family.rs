//! A mate, kittens, and the next generation.

use level::{
    Moment, Skill,
    calendar::{TICKS_A_DAY, TICKS_AN_HOUR},
    props::{self, ItemSort},
    residents,
    wardrobe::{Look, Pigment, WARDROBE},
};
use serde::{Deserialize, Serialize};

use super::{Affairs, Bond, Genes, Happening, Skills, Tally, chat::WORDS};
use crate::tuning::LIFE;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub mate: Option<String>,
    pub kittens: Vec<Kitten>,
    /// When the next litter comes.
    pub due: Option<Moment>,
    /// The cats that the player was before, the earliest first.
    pub forebears: Vec<Forebear>,
    /// The player's own, if they were born here.
    genes: Option<Genes>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kitten {
    /// Empty until it is named.
    pub name: String,
    pub genes: Genes,
    eyes: String,
    pub born: Moment,
    /// The days of its last meal and its last lesson.
    pub fed_on: Option<u64>,
    pub taught_on: Option<u64>,
    pub skills: Skills,
    pub follows: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forebear {
    pub name: String,
    pub look: Look,
    pub mate: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Age {
    /// It keeps to the den.
    Newborn,
    /// It learns, and tags along.
    Playful,
    /// It joins the hunt.
    Apprentice,
    Grown,
}

impl Kitten {
    pub fn age(&self, now: Moment) -> Age {
        let ages = now.0.saturating_sub(self.born.0) / (LIFE.family.days_an_age * TICKS_A_DAY);
        [Age::Newborn, Age::Playful, Age::Apprentice].get(ages as usize).copied().unwrap_or(Age::Grown)
    }

    pub fn look(&self) -> Look {
        let eyes = WARDROBE.eyes.iter().find(|eyes| eyes.id == self.eyes).unwrap_or(&WARDROBE.eyes[0]);
        Look { coat: self.genes.coat().id.clone(), eyes: eyes.id.clone(), hat: None, accessory: None }
    }

    /// The id of the kitten at an index of the family's.
    pub fn id(index: usize) -> String {
        format!("kitten.{}", index + 1)
    }
}

impl Family {
    pub fn unnamed(&self) -> Option<usize> {
        self.kittens.iter().position(|kitten| kitten.name.is_empty())
    }

    pub(super) fn has_room(&self, now: Moment) -> bool {
        self.kittens.len() < LIFE.family.most_kittens && self.kittens.iter().all(|it| it.age(now) >= Age::Apprentice)
    }

    /// Whether a named cat brought up the player, or one of those before.
    pub fn is_kin(&self, cat: &str) -> bool {
        self.forebears.iter().any(|forebear| forebear.mate.as_deref() == Some(cat))
    }
}

impl Affairs<'_, '_> {
    /// Foundlings take after two strangers.
    pub(super) fn add_litter(&mut self, mate: &str, are_foundlings: bool) {
        let (own, theirs) = (self.progress.look.clone(), residents::all()[mate].look());
        let born_with = self.progress.life.family.genes.filter(|genes| genes.coat().id == own.coat);
        let mut parents = [born_with.unwrap_or(Genes::behind(own.coat().shows)), Genes::behind(theirs.coat().shows)];
        if are_foundlings {
            parents = parents.map(|_| Genes::behind(WARDROBE.coats[self.dice.below(WARDROBE.coats.len())].shows));
        }
        // The cats' sexes are the player's to imagine, so the mother is whichever the genes allow.
        parents.sort_by_key(|parent| (parent.is_tom(), parent.traits().pigment != Pigment::Both));
        let [least, most] = LIFE.family.litter;
        let count = (least + self.dice.below(most - least + 1))
            .min(LIFE.family.most_kittens.saturating_sub(self.life().family.kittens.len()));
        for _ in 0..count {
            let genes = Genes::kitten(parents[0], parents[1], || self.dice.below(2) == 0);
            let (eyes, born) = ([&own.eyes, &theirs.eyes][self.dice.below(2)].clone(), self.life().now);
            let kitten = Kitten {
                name: String::new(),
                genes,
                eyes,
                born,
                fed_on: None,
                taught_on: None,
                skills: Skills::default(),
                follows: false,
            };
            self.life().family.kittens.push(kitten);
        }
        let what = if are_foundlings { Happening::Adopted } else { Happening::Born };
        self.note(what, [&residents::all()[mate].name, &WORDS.litters[count.max(1) - 1]]);
    }

    pub(super) fn name_kitten(&mut self, typed: &str) {
        let family = &mut self.life().family;
        family.unnamed().into_iter().for_each(|index| family.kittens[index].name = crate::tidy_name(typed));
    }

    /// A parent passes on more of what it is good at.
    pub(super) fn teach(&mut self, index: usize, skill: Skill) {
        let life = self.life();
        let (practice, kitten) =
            (LIFE.skills.for_a_lesson + life.skills.practice(skill) / 10, &mut life.family.kittens[index]);
        kitten.skills.add(skill, practice);
        kitten.taught_on = Some(life.now.day());
    }

    /// The den, the land, the map and the journal stay. Friends remember the parent, and are half as fond of the child.
    pub(super) fn carry_on(&mut self, index: usize) {
        let (name, look) = (self.progress.cat_name().to_owned(), self.progress.look.clone());
        let life = self.life();
        let heir = life.family.kittens.swap_remove(index);
        let mut forebears = std::mem::take(&mut life.family.forebears);
        forebears.push(Forebear { name: name.clone(), look, mate: life.family.mate.take() });
        life.family = Family { forebears, genes: Some(heir.genes), ..Family::default() };
        for (cat, bond) in &mut life.bonds {
            let Bond { points, favours_done, has_passed, is_recruited, is_understood, .. } = *bond;
            let points = if life.family.is_kin(cat) { points } else { points / 2 };
            *bond = Bond { points, favours_done, has_passed, is_recruited, is_understood, ..Bond::default() };
        }
        (life.skills, life.tally, life.hunger) = (heir.skills.clone(), Tally::default(), 0.0);
        (self.progress.name, self.progress.look) = (heir.name.clone(), heir.look());
        self.note(Happening::CarriedOn, [&heir.name, &name]);
    }
}

/// Each hour: kittens grow, and at dawn the garden gives a herb and the larder feeds them.
pub(crate) fn tend_home(mut affairs: Affairs) {
    let now = affairs.life().now;
    let before = Moment(now.0.saturating_sub(TICKS_AN_HOUR));
    for kitten in affairs.life().family.kittens.clone().iter().filter(|it| it.age(now) != it.age(before)) {
        match kitten.age(now) {
            Age::Grown => affairs.note(Happening::GrewUp, [&kitten.name]),
            age => affairs.note(Happening::Grew, [&kitten.name, &WORDS.ages[&age]]),
        }
    }
    if now != before.next(LIFE.den.wakes_at) {
        return;
    }
    let of_sort = |sort| props::items().iter().filter(move |(_, item)| item.sort == sort).map(|(name, _)| name);
    let herbs: Vec<_> = of_sort(ItemSort::Herb).filter(|_| affairs.progress.items.contains(&LIFE.den.garden)).collect();
    affairs.dice.pick(&herbs).into_iter().for_each(|herb| affairs.life().larder.add(herb, 1));
    let life = affairs.life();
    for kitten in life.family.kittens.iter_mut().filter(|kitten| kitten.age(now) < Age::Grown) {
        if of_sort(ItemSort::Prey).any(|prey| life.larder.take(prey, 1)) {
            kitten.fed_on = Some(now.day());
        }
    }
    if life.family.due == Some(now) {
        let mate = life.family.mate.as_ref().map(|mate| &residents::all()[mate].name);
        affairs.announce(Happening::LitterDue, mate);
    }
    if let Some(season) = now.festival() {
        affairs.announce(Happening::Festival, [&WORDS.games[&season].title]);
    }
}
