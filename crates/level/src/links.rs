//! Checks that every name in a level leads somewhere: ids, props, items and other levels.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Mutex, PoisonError},
};

use glam::Vec3;

use crate::{
    Faults, Goal, Kind, Level, Own, Source, Thing, cast,
    content::{self, Reloadable},
    kinds::Player,
    level::things_of_built_in,
    limits, linked, named_cats,
    props::{self, ItemSort},
    regions,
    spelling::{self, known, known_among},
};

/// What a level brings with it: its own definitions, and its Yarn files.
type Brought<'a> = (&'a Own, &'a [Source]);

/// Takes out each thing that has a fault, and then whatever names it. Returns each id's index in `things`.
pub(crate) fn check(
    source: &Source,
    things: &mut Vec<Thing>,
    brought: Brought,
    lost: &mut BTreeSet<String>,
    faults: &mut Faults,
) -> BTreeMap<String, usize> {
    /// A longer chain of things that each name the last is not worth following.
    const MOST_PASSES: usize = 12;
    keep_within_limits(things, faults);
    for pass in 0.. {
        if !things.iter().any(|thing| matches!(thing.kind, Kind::Player(_))) {
            if !lost.contains(Thing::PLAYER_ID) {
                faults.add(source.error(1, "there is no player; add a thing with `kind = \"player\"`"));
            }
            things.retain(|thing| thing.id != Thing::PLAYER_ID);
            things.insert(0, Thing::implied(Thing::PLAYER_ID.into(), Kind::Player(Player::default()), Vec3::ZERO, 0.0));
        }
        let index_of = things.iter().zip(0..).map(|(thing, index)| (thing.id.clone(), index)).collect();
        let names = Names::new(things, &index_of, brought, lost);
        let is_hopeless = |faults: &Faults| faults.is_full() || pass >= MOST_PASSES;
        let is_sound = |thing: &Thing| match is_hopeless(faults) {
            true => matches!(thing.kind, Kind::Player(_)),
            false => names.check(thing, faults),
        };
        let mut sound = things.iter().map(is_sound).collect::<Vec<_>>().into_iter();
        if sound.clone().all(|is_sound| is_sound) {
            return index_of;
        }
        lost.extend(things.extract_if(.., |_| sound.next() == Some(false)).map(|thing| thing.id));
    }
    unreachable!("only the player is left after the last pass")
}

/// Takes out a thing whose id is taken, and each of a sort of which there are too many.
fn keep_within_limits(things: &mut Vec<Thing>, faults: &mut Faults) {
    let mut counted: [(fn(&Kind) -> bool, _, _, _); 2] = [
        (|kind| matches!(kind, Kind::Territory(_)), 0, limits::TERRITORIES, "territories"),
        (
            |kind| matches!(kind, Kind::Ninja(_) | Kind::Amigo(_) | Kind::Pillar(_)),
            0,
            limits::ARENA_THINGS,
            "Ninjas, Amigos and pillars",
        ),
    ];
    let mut line_of = BTreeMap::new();
    things.retain(|thing| {
        if let Some(line) = line_of.get(&thing.id) {
            faults.add(thing.fault(&["id"], format!("the id `{}` is already used on line {line}", thing.id)));
            return false;
        }
        line_of.insert(thing.id.clone(), thing.line_of(&["id"]));
        let Some((_, count, limit, what)) = counted.iter_mut().find(|(counts, ..)| counts(&thing.kind)) else {
            return true;
        };
        *count += 1;
        if *count == *limit + 1 {
            faults.add(thing.fault(&[], format!("there are more {what} than the limit of {limit}")));
        }
        count <= limit
    });
}

/// The fields that may hold a wrong name, and what is wrong with it.
pub type Fault = (&'static [&'static str], String);

/// Checks each name in a field.
pub(crate) fn check_each(
    fields: &'static [&'static str],
    names: impl IntoIterator<Item: AsRef<str>>,
    check: impl Fn(&str) -> Result<(), String>,
) -> Result<(), Fault> {
    names.into_iter().try_for_each(|name| check(name.as_ref())).map_err(|cause| (fields, cause))
}

/// All that the things of a level can name.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    things: &'a [Thing],
    index_of: &'a BTreeMap<String, usize>,
    pub(crate) own: &'a Own,
    dialogue: &'a [Source],
    /// The ids of things that were left out for a fault. Naming one is no further fault.
    lost: &'a BTreeSet<String>,
    /// That of the thing which names another.
    group: Option<&'a str>,
}

/// In place of a cause, where that has been given already.
const ALREADY_TOLD: &str = "";

impl<'a> Names<'a> {
    pub(crate) fn new(
        things: &'a [Thing],
        index_of: &'a BTreeMap<String, usize>,
        (own, dialogue): Brought<'a>,
        lost: &'a BTreeSet<String>,
    ) -> Self {
        Self { things, index_of, own, dialogue, lost, group: None }
    }

    /// Whether a thing is sound.
    fn check(self, thing: &'a Thing, faults: &mut Faults) -> bool {
        const WIRING: &[&str] = &["opens_with", "moves_with", "drains_with", "power"];
        let names = Self { group: thing.group.as_deref(), ..self };
        let wiring =
            thing.kind.wired_to().filter_map(|id| Some((WIRING, names.switch(id).err()?))).take(limits::FAULTS);
        let mut all: Vec<Fault> = wiring.collect();
        // An order is checked by the same names as the wiring.
        all.extend(thing.kind.check(&names).err().filter(|(fields, _)| all.is_empty() || fields[..] != WIRING[..1]));
        all.iter()
            .filter(|(_, cause)| cause != ALREADY_TOLD)
            .for_each(|(fields, cause)| faults.add(thing.fault(fields, cause)));
        all.is_empty()
    }

    pub(crate) fn check_goal(&self, goal: &Goal) -> Result<(), String> {
        if goal.with.is_empty() {
            return Err("`with` names nothing that would reach it".into());
        }
        if goal.next.as_deref().is_some_and(|next| !linked::is_a_file(next)) {
            return Err("`next` names a level's file, which ends in `.toml`".into());
        }
        goal.with.iter().filter(|id| !self.lost.contains(*id)).try_for_each(|id| self.switch(id))
    }

    pub(crate) fn prop(&self, name: &str) -> Result<(), String> {
        self.own.known_prop(name)
    }

    pub(crate) fn item_or_flag(&self, name: &str) -> Result<(), String> {
        self.own.known_item_or_flag(name)
    }

    pub(crate) fn node(&self, title: &str) -> Result<(), String> {
        match cast::nodes(self.dialogue).any(|own| own == title) {
            true => Ok(()),
            false => known_among("node", title, cast::nodes(self.dialogue).chain(cast::nodes(&cast::yarn()))),
        }
    }

    pub(crate) fn switch(&self, id: &str) -> Result<(), String> {
        self.find("button", id, |kind| kind.is_switch())
    }

    pub(crate) fn checkpoint(&self, id: &str) -> Result<(), String> {
        self.find("checkpoint", id, |kind| kind.is_checkpoint())
    }

    pub(crate) fn find(&self, what: &str, id: &str, fits: impl Fn(&Kind) -> bool) -> Result<(), String> {
        match self.index_of.get(id).map(|index| &self.things[*index]) {
            Some(Thing { group: Some(group), .. }) if Some(group.as_str()) != self.group => {
                Err(format!("`{id}` comes and goes with the group `{group}`, so only that group's things can name it"))
            }
            Some(thing) if fits(&thing.kind) => Ok(()),
            Some(thing) => Err(format!("`{id}` is a {} and no {what}", thing.kind.name().as_str())),
            None if self.lost.contains(id) => Err(ALREADY_TOLD.into()),
            None => {
                let fitting = self.things.iter().filter(|thing| fits(&thing.kind));
                Err(spelling::unknown(&format!("{what} id"), id, fitting.map(|thing| thing.id.as_str())))
            }
        }
    }
}

/// That there is such a built-in level, with such a checkpoint.
pub fn check_arrival(level: &str, checkpoint: Option<&str>) -> Result<(), Fault> {
    let levels = Level::built_in_names();
    check_each(&["to"], [level], |level| known_among("built-in level", level, levels.iter().map(String::as_str)))?;
    let Some(checkpoint) = checkpoint else { return Ok(()) };
    static CHECKPOINTS: Mutex<BTreeMap<String, Vec<String>>> = Mutex::new(BTreeMap::new());
    let mut known = CHECKPOINTS.lock().unwrap_or_else(PoisonError::into_inner);
    // Each level is read once, however many exits lead there.
    let checkpoints = known.entry(level.to_owned()).or_insert_with(|| {
        let there = things_of_built_in(level).unwrap_or_default();
        there.into_iter().filter(|thing| thing.kind.is_checkpoint()).map(|thing| thing.id).collect()
    });
    check_each(&["arrive"], [checkpoint], |id| known_among("checkpoint", id, checkpoints.iter().map(String::as_str)))
}

pub(crate) fn known_item(what: &str, name: &str, fits: impl Fn(ItemSort) -> bool + Clone) -> Result<(), String> {
    known_among(what, name, props::items().iter().filter(move |(_, it)| fits(it.sort)).map(|(name, _)| name.as_str()))
}

type Keys = BTreeMap<String, serde::de::IgnoredAny>;

static SOUNDS: Reloadable<Keys> = Reloadable::new(|| content::parse_folder("sounds"));
static BURSTS: Reloadable<Keys> = Reloadable::new(|| content::parse("bursts.toml"));

pub fn sound_names() -> impl Iterator<Item = &'static str> {
    SOUNDS.keys().map(String::as_str)
}

pub fn burst_names() -> impl Iterator<Item = &'static str> {
    BURSTS.keys().map(String::as_str)
}

pub fn known_sound(name: &str) -> Result<(), String> {
    known("sound", name, &SOUNDS)
}

pub fn known_burst(name: &str) -> Result<(), String> {
    known("burst", name, &BURSTS)
}

pub(crate) fn known_region(name: &str) -> Result<(), String> {
    known("region", name, regions::all())
}

pub(crate) fn known_colony(name: &str) -> Result<(), String> {
    known_among("colony", name, named_cats::RIVALS.into_iter())
}

/// For what names only the built-in ones.
pub fn known_item_or_flag(name: &str) -> Result<(), String> {
    Own::default().known_item_or_flag(name)
}
