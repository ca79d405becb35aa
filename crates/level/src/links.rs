//! Checks that every name in a level leads somewhere: ids, props, items and other levels.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use crate::{
    FileError, Kind, Level, Source, Thing,
    content::{self, Reloadable},
    flags,
    level::things_of_built_in,
    limits, named_cats,
    props::{self, ItemSort},
    regions,
    spelling::{self, known, known_among},
};

/// Returns each id's index in `things`.
pub(crate) fn check(source: &Source, things: &[Thing]) -> Result<BTreeMap<String, usize>, FileError> {
    let mut index_of = BTreeMap::new();
    for (index, thing) in things.iter().enumerate() {
        if let Some(twin) = index_of.insert(thing.id.clone(), index) {
            let cause = format!("the id `{}` is already used on line {}", thing.id, things[twin].line_of(&["id"]));
            return Err(thing.fault(&["id"], cause));
        }
    }
    if !things.iter().any(|thing| matches!(thing.kind, Kind::Player(_))) {
        return Err(source.error(1, "there is no player; add a thing with `kind = \"player\"`"));
    }
    let counted: [(fn(&Kind) -> bool, _, _); 2] = [
        (|kind| matches!(kind, Kind::Territory(_)), limits::TERRITORIES, "territories"),
        (
            |kind| matches!(kind, Kind::Ninja(_) | Kind::Amigo(_) | Kind::Pillar(_)),
            limits::ARENA_THINGS,
            "Ninjas, Amigos and pillars",
        ),
    ];
    for (counts, limit, what) in counted {
        if let Some(extra) = things.iter().filter(|thing| counts(&thing.kind)).nth(limit) {
            return Err(extra.fault(&[], format!("there are more {what} than the limit of {limit}")));
        }
    }
    for thing in things {
        let names = Names { things, index_of: &index_of, group: thing.group.as_deref() };
        let wiring = check_each(&["opens_with", "moves_with", "drains_with", "power"], thing.kind.wired_to(), |id| {
            names.switch(id)
        });
        wiring.and_then(|()| thing.kind.check(&names)).map_err(|(field, cause)| thing.fault(field, cause))?;
    }
    Ok(index_of)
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

/// The ids of a level's things.
pub struct Names<'a> {
    things: &'a [Thing],
    index_of: &'a BTreeMap<String, usize>,
    /// That of the thing which names another.
    group: Option<&'a str>,
}

impl Names<'_> {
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

pub(crate) fn known_prop(name: &str) -> Result<(), String> {
    known("prop", name, props::all())
}

type Keys = BTreeMap<String, serde::de::IgnoredAny>;

pub fn known_sound(name: &str) -> Result<(), String> {
    static SOUNDS: Reloadable<Keys> = Reloadable::new(|| content::parse_folder("sounds"));
    known("sound", name, &SOUNDS)
}

pub fn known_burst(name: &str) -> Result<(), String> {
    static BURSTS: Reloadable<Keys> = Reloadable::new(|| content::parse("bursts.toml"));
    known("burst", name, &BURSTS)
}

pub(crate) fn known_region(name: &str) -> Result<(), String> {
    known("region", name, regions::all())
}

pub(crate) fn known_colony(name: &str) -> Result<(), String> {
    known_among("colony", name, named_cats::RIVALS.into_iter())
}

/// For `needs`, `has` and their like, which take either, or a prize.
pub fn known_item_or_flag(name: &str) -> Result<(), String> {
    let names = props::items().keys().chain(flags::all().keys()).map(String::as_str);
    known_among("item", name, names.chain(flags::prizes().map(|(id, _)| id)))
}
