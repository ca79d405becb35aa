//! The cats who come to the valley over the years: newcomers, the kittens of named cats who have paired off, and the
//! litter-mates of an heir.

use std::collections::BTreeMap;

use level::{
    Moment,
    content::{self, Reloadable},
    named_cats::{self, Line, RIVALS, Temper},
    spelling,
    wardrobe::{Look, WARDROBE},
};
use serde::{Deserialize, Serialize};

use super::{Age, Bond, EntryKind, Kitten, Life, VALLEY, Valley, colonies::kerchief, family::litter_of};
use crate::player::{take_off_unknown, tidy_name};

pub(super) static NEIGHBOURS: Reloadable<NeighbourText> = Reloadable::new(|| content::parse("neighbours.toml"));

/// The shape of `content/neighbours.toml`, which says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NeighbourText {
    names: [Vec<String>; 2],
    garments: Vec<String>,
    couples: Vec<Couple>,
    pub voices: BTreeMap<Temper, Voice>,
    pub kittens: BTreeMap<Age, BTreeMap<Temper, Vec<Line>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Couple {
    cats: [String; 2],
    from_day: u64,
    news: String,
    #[serde(default)]
    kittens: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Voice {
    pub hello: Vec<String>,
    pub loved: Vec<String>,
    pub thanks: Vec<String>,
    pub follow: Vec<String>,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Neighbour {
    pub name: String,
    pub look: Look,
    pub temper: Temper,
    pub colony: String,
    /// When it was born, for one that was born here.
    pub born: Option<Moment>,
    /// The names of its parents.
    pub parents: Vec<String>,
    pub loves: String,
    pub bond: Bond,
}

/// Two named cats who have paired off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pair {
    pub cats: [String; 2],
    since: u64,
    pub has_kittens: bool,
}

impl Neighbour {
    const STEM: &str = "neighbour.";

    /// The id of the one at an index of the life's.
    pub fn id(index: usize) -> String {
        format!("{}{}", Self::STEM, index + 1)
    }

    pub(super) fn index_of(id: &str) -> Option<usize> {
        id.strip_prefix(Self::STEM)?.parse::<usize>().ok()?.checked_sub(1)
    }

    pub fn age(&self, now: Moment) -> Age {
        self.born.map_or(Age::Grown, |born| Age::of(born, now))
    }

    pub(super) fn accept(&mut self) -> Result<(), String> {
        self.name = tidy_name(&self.name);
        take_off_unknown(&mut self.look);
        self.look.check().and(spelling::known("colony", &self.colony, &VALLEY.colonies))
    }
}

/// What anyone who can ask a favour is known by.
pub struct Profile<'a> {
    pub name: &'a str,
    pub look: Look,
    pub temper: Temper,
}

impl Life {
    pub fn neighbour(&self, id: &str) -> Option<&Neighbour> {
        self.neighbours.get(Neighbour::index_of(id)?)
    }

    /// Of a named cat or a neighbour.
    pub fn profile(&self, id: &str) -> Option<Profile<'_>> {
        let named =
            named_cats::all().get(id).map(|cat| Profile { name: &cat.name, look: cat.look(), temper: cat.temper });
        named.or_else(|| {
            self.neighbour(id).map(|it| Profile { name: &it.name, look: it.look.clone(), temper: it.temper })
        })
    }

    pub fn partner_of(&self, cat: &str) -> Option<&str> {
        self.pairs.iter().find_map(|Pair { cats: [one, other], .. }| match cat {
            _ if cat == one => Some(other.as_str()),
            _ if cat == other => Some(one.as_str()),
            _ => None,
        })
    }

    /// Whether the player, or one of those before, has ever courted it.
    fn is_spoken_for(&self, cat: &str) -> bool {
        let family = &self.family;
        self.bonds.get(cat).is_some_and(|bond| bond.dates > 0 || bond.is_on_a_date || bond.was_courted)
            || [&family.mate, &family.engaged].into_iter().any(|it| it.as_deref() == Some(cat))
            || family.is_kin(cat)
            || self.partner_of(cat).is_some()
    }
}

impl Valley<'_, '_> {
    /// Each dawn.
    pub(super) fn meet_the_neighbours(&mut self) {
        if self.places.camps.len() < RIVALS.len() {
            return;
        }
        let (today, tuning) = (self.life.now.day(), &VALLEY.neighbours);
        self.pair_off();
        let is_due =
            |pair: &&mut Pair| !pair.has_kittens && today >= pair.since.saturating_add(tuning.days_to_a_litter);
        let litter = |pair: &Pair| NEIGHBOURS.couples.iter().find(|it| it.cats == pair.cats).map_or(0, |it| it.kittens);
        if let Some(pair) = self.life.pairs.iter_mut().filter(is_due).find(|pair| litter(pair) > 0) {
            pair.has_kittens = true;
            let (parents, count) = (pair.cats.clone(), litter(pair));
            self.add_litter_of(&parents, count);
        }
        let newcomers = self.life.neighbours.iter().filter(|it| it.born.is_none()).count();
        if today % tuning.days_between_newcomers == tuning.days_between_newcomers - 1
            && newcomers < tuning.most_newcomers
        {
            self.add_newcomer();
        }
    }

    /// At most one couple in some days, so that an old save does not wake to a row of weddings.
    fn pair_off(&mut self) {
        let (life, today) = (&*self.life, self.life.now.day());
        let is_rested =
            life.pairs.iter().all(|pair| today >= pair.since.saturating_add(VALLEY.neighbours.days_between_pairs));
        let is_ready =
            |couple: &&Couple| today + 1 >= couple.from_day && !couple.cats.iter().any(|cat| life.is_spoken_for(cat));
        if let Some(Couple { cats, news, .. }) = NEIGHBOURS.couples.iter().find(is_ready).filter(|_| is_rested) {
            self.life.pairs.push(Pair { cats: cats.clone(), since: today, has_kittens: false });
            self.note(EntryKind::PairedOff, cats.iter().map(|cat| &named_cats::all()[cat].name).chain([news]));
        }
    }

    fn add_litter_of(&mut self, parents: &[String; 2], count: usize) {
        let parents = parents.each_ref().map(|cat| &named_cats::all()[cat]);
        let colony = parents.iter().find_map(|cat| cat.colony.as_deref()).unwrap_or(RIVALS[0]);
        let looks = parents.map(named_cats::NamedCat::look);
        for kitten in litter_of(looks.each_ref(), None, count, self.life.now, self.streams.of("neighbours")) {
            let name = self.fresh_name();
            self.settle_in(&Kitten { name, ..kitten }, colony, parents.map(|cat| cat.name.clone()).into());
        }
        self.note(EntryKind::TheirKittens, parents.map(|cat| &cat.name));
    }

    fn add_newcomer(&mut self) {
        let (name, members) =
            (self.fresh_name(), |colony: &&str| self.life.neighbours.iter().filter(|it| it.colony == *colony).count());
        let colony = RIVALS.into_iter().min_by_key(members).unwrap_or_default();
        let random = self.streams.of("neighbours");
        let mut look = Look::of(level::design::Design::random(|count| random.below(count)));
        look.accessory = Some(kerchief(colony));
        look.hat = random.pick(&NEIGHBOURS.garments).filter(|hat| WARDROBE.garment(hat).is_some()).cloned();
        let temper = Temper::ALL[self.life.neighbours.len() / RIVALS.len() % Temper::ALL.len()];
        let loves = self.something_to_love();
        self.note(EntryKind::Arrived, [&name, &VALLEY.colonies[colony].title]);
        let (colony, parents, bond) = (colony.to_owned(), Vec::new(), Bond::default());
        self.life.neighbours.push(Neighbour { name, look, temper, colony, born: None, parents, loves, bond });
    }

    /// A kitten of the valley takes its place in a colony, while there is room.
    pub(super) fn settle_in(&mut self, kitten: &Kitten, colony: &str, parents: Vec<String>) {
        if self.life.neighbours.iter().filter(|it| it.born.is_some()).count() < VALLEY.neighbours.most_born_here {
            let (name, look, temper, loves) =
                (kitten.name.clone(), kitten.look(), kitten.temper(), self.something_to_love());
            let (colony, born, bond) = (colony.to_owned(), Some(kitten.born), Bond::default());
            self.life.neighbours.push(Neighbour { name, look, temper, colony, born, parents, loves, bond });
        }
    }

    fn something_to_love(&mut self) -> String {
        let loved: Vec<_> = named_cats::all().values().flat_map(|cat| &cat.loves).collect();
        self.streams.of("neighbours").pick(&loved).map(|item| (*item).clone()).unwrap_or_default()
    }

    /// No two neighbours' names begin alike, until the beginnings run out.
    fn fresh_name(&mut self) -> String {
        let [heads, tails] = &NEIGHBOURS.names;
        let is_free = |head: &&String| !self.life.neighbours.iter().any(|it| it.name.starts_with(*head));
        let free: Vec<_> = heads.iter().filter(is_free).collect();
        let random = self.streams.of("neighbours");
        let head = random.pick(&free).copied().or(heads.first());
        head.into_iter().chain(random.pick(tails)).cloned().collect()
    }
}
