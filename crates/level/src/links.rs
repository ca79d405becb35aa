//! Checks that every name in a level leads somewhere: ids, props, items and other levels.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use crate::{
    FileError, Kind, Level, Source, Thing, cast,
    kinds::{Exit, Food, Switch, Trigger},
    level::things_of_built_in,
    limits, props,
    props::ItemSort,
    regions, residents,
    spelling::{self, known, known_among},
};

/// Returns each id's index in `things`.
pub(crate) fn check(source: &Source, things: &[Thing]) -> Result<BTreeMap<String, usize>, FileError> {
    let mut index_of = BTreeMap::new();
    for (index, thing) in things.iter().enumerate() {
        if let Some(twin) = index_of.insert(thing.id.clone(), index) {
            let cause = format!("the id `{}` is already used on line {}", thing.id, things[twin].line_of(&["id"]));
            return Err(source.error(thing.line_of(&["id"]), cause));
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
            return Err(source.error(extra.line, format!("there are more {what} than the limit of {limit}")));
        }
    }
    let here = Ids { things, index_of: &index_of };
    for thing in things {
        here.check_names_in(&thing.kind).map_err(|(field, cause)| source.error(thing.line_of(field), cause))?;
    }
    Ok(index_of)
}

/// The fields that may hold a wrong name, and what is wrong with it.
type Fault = (&'static [&'static str], String);

fn blame(fields: &'static [&'static str], outcome: Result<(), String>) -> Result<(), Fault> {
    outcome.map_err(|cause| (fields, cause))
}

struct Ids<'a> {
    things: &'a [Thing],
    index_of: &'a BTreeMap<String, usize>,
}

impl Ids<'_> {
    fn check_names_in(&self, kind: &Kind) -> Result<(), Fault> {
        let switches = |kind: &Kind| {
            matches!(kind, Kind::Button(_) | Kind::Lever(_) | Kind::Pickup(_) | Kind::Ninja(_))
                || matches!(kind, Kind::Food(Food { course: Some(_), .. }))
        };
        let button = |id: &String| self.find("button", id, switches);
        blame(&["opens_with", "moves_with", "drains_with", "power"], kind.wired_to().try_for_each(button))?;
        let prop = |name: &String| known("prop", name, props::all());
        let item = |name: &String| known("item", name, props::items());
        let needs = |needed: &Option<String>| blame(&["needs"], needed.iter().try_for_each(item));
        let region = |name: &String| blame(&["region"], known("region", name, regions::all()));
        let colony = |name: &String| blame(&["colony"], known_among("colony", name, residents::RIVALS.into_iter()));
        let bed = |id: &String| self.find("checkpoint", id, Kind::is_bed);
        let weighs = |kind: &Kind| matches!(kind, Kind::Button(Switch { trigger: Trigger::Weight, .. }));
        match kind {
            Kind::Prop(placed) => {
                blame(&["prop"], prop(&placed.prop))?;
                placed.clears_with.iter().try_for_each(|_| check_removable(&placed.prop, "clears_with"))?;
                placed.needs.iter().try_for_each(|_| check_removable(&placed.prop, "needs"))?;
                placed.festival.iter().try_for_each(|_| check_removable(&placed.prop, "festival"))?;
                needs(&placed.needs)?;
                placed.festive.then(|| check_removable(&placed.prop, "festive")).transpose()?;
                blame(&["spins_with"], placed.spins_with.iter().try_for_each(button))?;
                blame(&["spins_until"], placed.spins_until.iter().try_for_each(item))?;
                blame(&["clears_with"], placed.clears_with.iter().try_for_each(item))
            }
            Kind::Row(row) if row.to.is_empty() => Err((&["to"], "`to` names no point for the row to run to".into())),
            Kind::Row(row) => {
                blame(&["prop"], prop(&row.prop))?;
                if row.festive { check_removable(&row.prop, "festive") } else { Ok(()) }
            }
            Kind::Scatter(scatter) if scatter.props.is_empty() => {
                Err((&["props"], "`props` names nothing to scatter".into()))
            }
            Kind::Scatter(scatter) => {
                blame(&["props"], scatter.props.iter().try_for_each(prop))?;
                scatter.region.iter().try_for_each(region)
            }
            Kind::Territory(territory) => region(&territory.region).and(territory.colony.iter().try_for_each(colony)),
            Kind::Water(water) if water.clears_with.is_some() && !water.drains_with.is_empty() => {
                Err((&["clears_with"], "give water `drains_with` or `clears_with`, not both".into()))
            }
            Kind::Water(water) => blame(&["clears_with"], water.clears_with.iter().try_for_each(item)),
            Kind::Camp(camp) => colony(&camp.colony),
            Kind::Find(find) => blame(
                &["gives"],
                find.gives.iter().try_for_each(|it| known_item("item for the bag", it, ItemSort::stacks)),
            ),
            Kind::Prey(prey) => {
                blame(&["species"], known_item("species", &prey.species, |sort| sort == ItemSort::Prey))
            }
            Kind::Loose(loose) => {
                let movable = props::all().iter().filter(|(_, prop)| prop.mass.is_some());
                blame(&["prop"], known_among("loose prop", &loose.prop, movable.map(|(name, _)| name.as_str())))?;
                blame(
                    &["belongs_on"],
                    loose.belongs_on.iter().try_for_each(|id| self.find("weight button", id, weighs)),
                )
            }
            Kind::Pickup(pickup) => blame(&["item"], item(&pickup.item)),
            Kind::Food(food) => blame(&["prop"], prop(&food.prop)),
            Kind::Berth(berth) => {
                blame(&["mount"], self.find("mount", &berth.mount, |kind| matches!(kind, Kind::Mount(_))))?;
                blame(&["checkpoint"], bed(&berth.checkpoint))
            }
            Kind::Talker(talker) => {
                blame(&["who"], known("character", &talker.who, cast::all()))?;
                blame(&["node"], known_among("node", &talker.node, cast::nodes(&cast::yarn())))?;
                needs(&talker.needs)
            }
            Kind::Owlwolf(owlwolf) => blame(&["hide"], owlwolf.hide.iter().try_for_each(bed)),
            Kind::LastLamp(lamp) => check_arrival(&lamp.to, lamp.arrive.as_deref()).and(needs(&lamp.needs)),
            Kind::Sleeper(sleeper) => sleeper.colony.iter().try_for_each(colony).and(needs(&sleeper.needs)),
            Kind::Scene(scene) => needs(&scene.needs),
            Kind::Exit(exit) => {
                check_exit(exit).and(needs(&exit.needs)).and(blame(&["back"], exit.back.iter().try_for_each(bed)))
            }
            // A weight stays on its pan, and would spoil the order again at every try.
            Kind::Door(door) if door.in_order => {
                let what = "button for an `in_order` door, being worked by weight";
                blame(
                    &["opens_with"],
                    door.opens_with.iter().try_for_each(|id| self.find(what, id, |kind| !weighs(kind))),
                )
            }
            _ => Ok(()),
        }
    }

    fn find(&self, what: &str, id: &str, fits: impl Fn(&Kind) -> bool) -> Result<(), String> {
        match self.index_of.get(id).map(|index| &self.things[*index]) {
            Some(thing) if fits(&thing.kind) => Ok(()),
            Some(thing) => Err(format!("`{id}` is a {} and no {what}", thing.kind_name)),
            None => {
                let fitting = self.things.iter().filter(|thing| fits(&thing.kind));
                Err(spelling::unknown(&format!("{what} id"), id, fitting.map(|thing| thing.id.as_str())))
            }
        }
    }
}

/// The rules collide with a solid prop whether it is drawn or not.
fn check_removable(prop: &str, field: &str) -> Result<(), Fault> {
    let solid = props::all()[prop].parts.iter().any(|part| part.solid);
    if solid { Err((&["prop"], format!("`{prop}` is solid, so `{field}` cannot take it away"))) } else { Ok(()) }
}

fn check_exit(exit: &Exit) -> Result<(), Fault> {
    let coils = props::items().values().filter(|item| item.sort == ItemSort::Coil).count();
    if exit.coils > coils {
        return Err((&["coils"], format!("`coils` is {}, and there are only {coils}", exit.coils)));
    }
    check_arrival(&exit.to, exit.arrive.as_deref())
}

/// That there is such a built-in level, with such a checkpoint.
pub(crate) fn check_arrival(level: &str, checkpoint: Option<&str>) -> Result<(), Fault> {
    blame(&["to"], known_among("built-in level", level, Level::built_in_names().iter().map(String::as_str)))?;
    let Some(checkpoint) = checkpoint else { return Ok(()) };
    static CHECKPOINTS: Mutex<BTreeMap<String, Vec<String>>> = Mutex::new(BTreeMap::new());
    let mut known = CHECKPOINTS.lock().unwrap_or_else(PoisonError::into_inner);
    // Each level is read once, however many exits lead there.
    let checkpoints = known.entry(level.to_owned()).or_insert_with(|| {
        let there = things_of_built_in(level).unwrap_or_default();
        there.into_iter().filter(|thing| thing.kind.is_bed()).map(|thing| thing.id).collect()
    });
    blame(&["arrive"], known_among("checkpoint", checkpoint, checkpoints.iter().map(String::as_str)))
}

fn known_item(what: &str, name: &str, fits: impl Fn(ItemSort) -> bool + Clone) -> Result<(), String> {
    known_among(what, name, props::items().iter().filter(move |(_, it)| fits(it.sort)).map(|(name, _)| name.as_str()))
}
