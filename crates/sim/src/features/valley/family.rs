//! A mate, kittens, and the next generation.

use std::collections::BTreeSet;

use level::{
    Moment,
    calendar::{TICKS_A_DAY, TICKS_AN_HOUR},
    design::Design,
    named_cats::{self, RIVALS, Temper},
    props::{self, ItemSort},
    wardrobe::{Look, Pigment, WARDROBE},
};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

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
use crate::{
    engine::{RandomStream, pick_by_hash},
    player::{Skill, Spark, tidy_name},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    pub mate: Option<String>,
    /// The cat who has said yes, until the wedding.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engaged: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wed_on: Option<u64>,
    /// The player's own, which only an heir can have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spark: Option<Spark>,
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
    pub(super) eyes: String,
    /// Without one, it has the plain coat of its genes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) design: Option<Design>,
    pub born: Moment,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) temper: Option<Temper>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spark: Option<Spark>,
    /// The days of its last meal and its last lesson.
    pub fed_on: Option<u64>,
    pub taught_on: Option<u64>,
    pub skills: Skills,
    pub follows: bool,
    /// A hash of each of its lines that has been said.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) heard: BTreeSet<u16>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ancestor {
    pub name: String,
    pub look: Look,
    pub mate: Option<String>,
    /// The name and the look of each of its kittens but the heir.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kittens: Vec<(String, Look)>,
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

impl Age {
    pub(super) fn of(born: Moment, now: Moment) -> Self {
        let ages = now.0.saturating_sub(born.0) / (VALLEY.family.days_an_age * TICKS_A_DAY);
        [Self::Newborn, Self::Playful, Self::Apprentice].get(ages as usize).copied().unwrap_or(Self::Grown)
    }
}

impl Kitten {
    pub fn age(&self, now: Moment) -> Age {
        Age::of(self.born, now)
    }

    /// One from before kittens had tempers has one that goes by its name.
    pub fn temper(&self) -> Temper {
        self.temper.unwrap_or(*pick_by_hash(&self.name, &Temper::ALL))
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
    pub fn is_single(&self) -> bool {
        self.mate.is_none() && self.engaged.is_none()
    }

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

    pub fn is_mate_or_kin(&self, cat: &str) -> bool {
        self.mate.as_deref() == Some(cat) || self.is_kin(cat)
    }
}

/// Unnamed kittens. `genes` are those of the first parent, if they are known.
pub(super) fn litter_of(
    looks: [&Look; 2],
    genes: Option<Genes>,
    count: usize,
    born: Moment,
    random: &mut RandomStream,
) -> Vec<Kitten> {
    let [first, second] = looks.map(phenotype_of);
    let mut parents =
        [genes.filter(|it| it.phenotype() == first).unwrap_or(Genes::behind(first)), Genes::behind(second)];
    // The cats' sexes are the player's to imagine, so the mother is whichever the genes allow.
    parents.sort_by_key(|parent| (parent.is_tom(), parent.phenotype().pigment != Pigment::Both));
    let kitten = |_| {
        let genes = Genes::kitten(parents[0], parents[1], || random.below(2) == 0);
        Kitten {
            name: String::new(),
            genes,
            eyes: looks[random.below(2)].eyes.clone(),
            design: Some(kitten_design(genes, looks, |count| random.below(count))),
            born,
            temper: random.pick(&Temper::ALL).copied(),
            spark: None,
            fed_on: None,
            taught_on: None,
            skills: Skills::default(),
            follows: false,
            heard: BTreeSet::new(),
        }
    };
    (0..count).map(kitten).collect()
}

impl Valley<'_, '_> {
    /// Foundlings take after two strangers. The first of a litter always has a spark, and no two of it have the same.
    pub(super) fn add_litter(&mut self, mate: &str, are_foundlings: bool) {
        let (random, life, tuning) = (self.streams.of("family"), &mut *self.life, &VALLEY.family);
        let mut stranger = || Look::of(Design::random(|count| random.below(count)));
        let looks = match are_foundlings {
            true => [stranger(), stranger()],
            false => [self.progress.look.clone(), named_cats::all()[mate].look()],
        };
        let [least, most] = tuning.litter;
        let count =
            (least + random.below(most - least + 1)).min(tuning.most_kittens.saturating_sub(life.family.kittens.len()));
        let mut litter =
            litter_of(looks.each_ref(), life.family.genes.filter(|_| !are_foundlings), count, life.now, random);
        let sparks = Spark::VARIANTS.iter().cycle().skip(random.below(Spark::VARIANTS.len()));
        for (index, (kitten, spark)) in litter.iter_mut().zip(sparks).enumerate() {
            kitten.spark = (index == 0 || random.between([0.0, 1.0]) < tuning.spark_chance).then_some(*spark);
        }
        life.family.kittens.extend(litter);
        let what = if are_foundlings { EntryKind::Adopted } else { EntryKind::Born };
        self.note(what, [&named_cats::all()[mate].name, &VALLEY_TEXT.litters[count.max(1) - 1]]);
    }

    /// Every few days a mate has found something on its round.
    fn bring_home_a_present(&mut self) {
        let is_the_day = self.life.now.day().is_multiple_of(VALLEY.family.days_between_presents);
        let Some(mate) = self.life.family.mate.as_ref().filter(|_| is_the_day).map(|it| &named_cats::all()[it]) else {
            return;
        };
        if let Some(present) = self.streams.of("presents").pick(&mate.likes) {
            self.gain(present, 1);
            self.announce(EntryKind::Present, [&mate.name, &VALLEY_TEXT.item(present)]);
        }
    }

    pub(super) fn name_kitten(&mut self, typed: &str) {
        let family = &mut self.life.family;
        family.unnamed().into_iter().for_each(|index| family.kittens[index].name = tidy_name(typed));
    }

    /// A parent passes on more of what it is good at.
    pub(super) fn teach(&mut self, index: usize, skill: Skill) {
        let life = &mut *self.life;
        let (practice, kitten) = (
            VALLEY.skills.for_a_lesson + life.skills.practice(skill) / VALLEY.skills.lesson_divisor,
            &mut life.family.kittens[index],
        );
        kitten.skills.add(skill, practice);
        kitten.taught_on = Some(life.now.day());
    }

    /// The den, the land, the map and the journal stay. Friends remember the parent, and are half as fond of the child.
    /// Its litter-mates join the colonies.
    pub(super) fn carry_on(&mut self, index: usize) {
        let (name, look) = (self.progress.cat_name().to_owned(), self.progress.look.clone());
        let life = &mut *self.life;
        let heir = life.family.kittens.swap_remove(index);
        let Family { mut ancestors, mate, kittens: others, .. } = std::mem::take(&mut life.family);
        let parents: Vec<_> =
            [&name].into_iter().chain(mate.iter().map(|it| &named_cats::all()[it].name)).cloned().collect();
        let kittens = others.iter().map(|kitten| (kitten.name.clone(), kitten.look())).collect();
        ancestors.push(Ancestor { name: name.clone(), look, mate, kittens });
        life.family = Family { ancestors, genes: Some(heir.genes), spark: heir.spark, ..Family::default() };
        life.neighbours.iter_mut().for_each(|it| it.bond = Bond { points: it.bond.points / 2, ..Bond::default() });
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
                was_courted: bond.was_courted || bond.dates > 0,
                ..Bond::default()
            };
        }
        (life.skills, life.statistics, life.hunger) = (heir.skills.clone(), Statistics::default(), 0.0);
        life.practised_today = Skills::default();
        (self.progress.name, self.progress.look) = (heir.name.clone(), heir.look());
        self.note(EntryKind::CarriedOn, [&heir.name, &name]);
        for (other, colony) in others.iter().zip(RIVALS.into_iter().cycle()) {
            self.settle_in(other, colony, parents.clone());
        }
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
    let herbs: Vec<_> = props::items_of(ItemSort::Herb).filter(|_| valley.progress.has(&VALLEY.den.garden)).collect();
    valley.streams.of("family").pick(&herbs).into_iter().for_each(|herb| valley.life.larder.add(herb, 1));
    let life = &mut *valley.life;
    life.practised_today = Skills::default();
    for kitten in life.family.kittens.iter_mut().filter(|kitten| kitten.age(now) < Age::Grown) {
        if props::items_of(ItemSort::Prey).any(|prey| life.larder.take(prey, 1)) {
            kitten.fed_on = Some(now.day());
        }
    }
    // A couple from before there were weddings counts its days from here.
    life.family.wed_on = life.family.wed_on.or(life.family.mate.as_ref().map(|_| now.day()));
    if life.family.due == Some(now) {
        let mate = life.family.mate.as_ref().map(|mate| &named_cats::all()[mate].name);
        valley.announce(EntryKind::LitterDue, mate);
    }
    valley.bring_home_a_present();
    valley.meet_the_neighbours();
    if let Some(season) = now.festival() {
        valley.announce(EntryKind::Festival, [&VALLEY_TEXT.games[&season].title]);
    }
}
