//! A mate, kittens, and the next generation.

use level::{
    Moment,
    calendar::{TICKS_A_DAY, TICKS_AN_HOUR},
    design::Design,
    named_cats,
    props::{self, ItemSort},
    wardrobe::{Look, Pigment, WARDROBE},
};
use serde::{Deserialize, Serialize};

use super::{
    Valley,
    chat::VALLEY_TEXT,
    friends::Bond,
    genes::Genes,
    inheritance::{kitten_design, phenotype_of},
    journal::{EntryKind, Statistics},
    skills::Skills,
    tuning::VALLEY,
};
use crate::player::{Skill, tidy_name};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub mate: Option<String>,
    pub kittens: Vec<Kitten>,
    /// When the next litter comes.
    pub due: Option<Moment>,
    /// The cats that the player was before, the earliest first.
    pub ancestors: Vec<Ancestor>,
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
    /// Without one, it has the plain coat of its genes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    design: Option<Design>,
    pub born: Moment,
    /// The days of its last meal and its last lesson.
    pub fed_on: Option<u64>,
    pub taught_on: Option<u64>,
    pub skills: Skills,
    pub follows: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ancestor {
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
        let ages = now.0.saturating_sub(self.born.0) / (VALLEY.family.days_an_age * TICKS_A_DAY);
        [Age::Newborn, Age::Playful, Age::Apprentice].get(ages as usize).copied().unwrap_or(Age::Grown)
    }

    pub fn look(&self) -> Look {
        let eyes = WARDROBE.eyes.iter().find(|eyes| eyes.id == self.eyes).unwrap_or(&WARDROBE.eyes[0]);
        Look { coat: self.genes.coat().id.clone(), eyes: eyes.id.clone(), design: self.design, ..Look::default() }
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
        self.kittens.len() < VALLEY.family.most_kittens && self.kittens.iter().all(|it| it.age(now) >= Age::Apprentice)
    }

    /// Whether a named cat brought up the player, or one of those before.
    pub fn is_kin(&self, cat: &str) -> bool {
        self.ancestors.iter().any(|ancestor| ancestor.mate.as_deref() == Some(cat))
    }
}

impl Valley<'_, '_> {
    /// Foundlings take after two strangers.
    pub(super) fn add_litter(&mut self, mate: &str, are_foundlings: bool) {
        let mut stranger = || Look::of(Design::random(|count| self.streams.of("family").below(count)));
        let [own, theirs] = if are_foundlings {
            [stranger(), stranger()]
        } else {
            [self.progress.look.clone(), named_cats::all()[mate].look()]
        };
        let born_with =
            self.life.family.genes.filter(|genes| !are_foundlings && genes.phenotype() == phenotype_of(&own));
        let mut parents =
            [born_with.unwrap_or(Genes::behind(phenotype_of(&own))), Genes::behind(phenotype_of(&theirs))];
        // The cats' sexes are the player's to imagine, so the mother is whichever the genes allow.
        parents.sort_by_key(|parent| (parent.is_tom(), parent.phenotype().pigment != Pigment::Both));
        let [least, most] = VALLEY.family.litter;
        let count = (least + self.streams.of("family").below(most - least + 1))
            .min(VALLEY.family.most_kittens.saturating_sub(self.life.family.kittens.len()));
        for _ in 0..count {
            let genes = Genes::kitten(parents[0], parents[1], || self.streams.of("family").below(2) == 0);
            let (eyes, born) = ([&own.eyes, &theirs.eyes][self.streams.of("family").below(2)].clone(), self.life.now);
            let kitten = Kitten {
                name: String::new(),
                genes,
                eyes,
                design: Some(kitten_design(genes, [&own, &theirs], |count| self.streams.of("family").below(count))),
                born,
                fed_on: None,
                taught_on: None,
                skills: Skills::default(),
                follows: false,
            };
            self.life.family.kittens.push(kitten);
        }
        let what = if are_foundlings { EntryKind::Adopted } else { EntryKind::Born };
        self.note(what, [&named_cats::all()[mate].name, &VALLEY_TEXT.litters[count.max(1) - 1]]);
    }

    pub(super) fn name_kitten(&mut self, typed: &str) {
        let family = &mut self.life.family;
        family.unnamed().into_iter().for_each(|index| family.kittens[index].name = tidy_name(typed));
    }

    /// A parent passes on more of what it is good at.
    pub(super) fn teach(&mut self, index: usize, skill: Skill) {
        let life = &mut *self.life;
        let (practice, kitten) =
            (VALLEY.skills.for_a_lesson + life.skills.practice(skill) / 10, &mut life.family.kittens[index]);
        kitten.skills.add(skill, practice);
        kitten.taught_on = Some(life.now.day());
    }

    /// The den, the land, the map and the journal stay. Friends remember the parent, and are half as fond of the child.
    pub(super) fn carry_on(&mut self, index: usize) {
        let (name, look) = (self.progress.cat_name().to_owned(), self.progress.look.clone());
        let life = &mut *self.life;
        let heir = life.family.kittens.swap_remove(index);
        let mut ancestors = std::mem::take(&mut life.family.ancestors);
        ancestors.push(Ancestor { name: name.clone(), look, mate: life.family.mate.take() });
        life.family = Family { ancestors, genes: Some(heir.genes), ..Family::default() };
        for (cat, bond) in &mut life.bonds {
            let Bond { points, favours_done, has_passed, is_recruited, lives_in_town, is_understood, .. } = *bond;
            let points = if life.family.is_kin(cat) { points } else { points / 2 };
            *bond = Bond {
                points,
                favours_done,
                has_passed,
                is_recruited,
                lives_in_town,
                is_understood,
                ..Bond::default()
            };
        }
        (life.skills, life.statistics, life.hunger) = (heir.skills.clone(), Statistics::default(), 0.0);
        (self.progress.name, self.progress.look) = (heir.name.clone(), heir.look());
        self.note(EntryKind::CarriedOn, [&heir.name, &name]);
    }
}

/// Each hour: kittens grow, and at dawn the garden gives a herb and the larder feeds them.
pub(crate) fn tend_home(mut valley: Valley) {
    let now = valley.life.now;
    let before = Moment(now.0.saturating_sub(TICKS_AN_HOUR));
    for kitten in valley.life.family.kittens.clone().iter().filter(|it| it.age(now) != it.age(before)) {
        match kitten.age(now) {
            Age::Grown => valley.note(EntryKind::GrewUp, [&kitten.name]),
            age => valley.note(EntryKind::Grew, [&kitten.name, &VALLEY_TEXT.ages[&age]]),
        }
    }
    if now != before.next(VALLEY.den.wakes_at) {
        return;
    }
    let of_sort = |sort| props::items().iter().filter(move |(_, item)| item.sort == sort).map(|(name, _)| name);
    let herbs: Vec<_> = of_sort(ItemSort::Herb).filter(|_| valley.progress.has(&VALLEY.den.garden)).collect();
    valley.streams.of("family").pick(&herbs).into_iter().for_each(|herb| valley.life.larder.add(herb, 1));
    let life = &mut *valley.life;
    for kitten in life.family.kittens.iter_mut().filter(|kitten| kitten.age(now) < Age::Grown) {
        if of_sort(ItemSort::Prey).any(|prey| life.larder.take(prey, 1)) {
            kitten.fed_on = Some(now.day());
        }
    }
    if life.family.due == Some(now) {
        let mate = life.family.mate.as_ref().map(|mate| &named_cats::all()[mate].name);
        valley.announce(EntryKind::LitterDue, mate);
    }
    if let Some(season) = now.festival() {
        valley.announce(EntryKind::Festival, [&VALLEY_TEXT.games[&season].title]);
    }
}
