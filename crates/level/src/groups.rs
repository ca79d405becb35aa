//! Reads a list of things, in which a `group` holds things of its own, and the lists that a level includes.

use std::collections::BTreeSet;

use glam::Vec3Swizzles;

use crate::{
    Faults, FileError, Kind, KindName, Source, Table, Thing, content,
    kinds::{Mover, Power},
    limits,
};

/// Each group is followed by its members. The id of each thing that has a fault goes to `lost`.
pub(crate) fn read_things(
    source: &Source,
    tables: Vec<Table<'_>>,
    lost: &mut BTreeSet<String>,
    faults: &mut Faults,
) -> Vec<Thing> {
    let mut things = Vec::new();
    let text = |table: &Table, key| Some(table.get_ref().get(key)?.get_ref().as_str()?.to_owned());
    let mut read = |table: Table, number, faults: &mut Faults| {
        let id = text(&table, "kind").filter(|kind| kind == Thing::PLAYER_ID).or(text(&table, "id"));
        let thing = (!faults.is_full()).then(|| faults.note(Thing::read(source, table, number))).flatten();
        lost.extend(id.filter(|_| thing.is_none()));
        thing
    };
    for (mut table, number) in tables.into_iter().zip(1..) {
        let is_a_group = text(&table, "kind").is_some_and(|kind| kind == "group");
        let members =
            is_a_group.then(|| faults.note(source.take_tables(&mut table, "things"))).flatten().unwrap_or_default();
        let Some(thing) = read(table, number, faults) else { continue };
        if is_a_group && !thing.is_named() {
            faults.add(thing.fault(&[], "a `group` needs an `id`, by which a talk can spawn it"));
        } else if things.len() + members.len() > limits::THINGS {
            faults.add(thing.fault(&[], format!("it takes the level past the limit of {} things", limits::THINGS)));
        } else {
            let members = members.into_iter().zip(1..).filter_map(|(table, number)| {
                read(table, number, faults).and_then(|member| faults.note(join(member, &thing, number)))
            });
            let members: Vec<_> = members.collect();
            things.push(thing);
            things.extend(members);
        }
    }
    things
}

/// The things of every file in a folder of `content/`.
pub(crate) fn read_included(folder: &str, faults: &mut Faults) -> Vec<Thing> {
    let mut things = Vec::new();
    for name in content::names_in(folder) {
        let Some(source) = content::source(&format!("{folder}/{name}.toml")) else { continue };
        let tables = faults.note(source.table().and_then(|mut root| source.take_tables(&mut root, "things")));
        for mut thing in read_things(&source, tables.unwrap_or_default(), &mut BTreeSet::new(), faults) {
            if !thing.is_named() && thing.group.is_none() {
                thing.id = format!("{}.{name}", thing.id);
            }
            things.push(thing);
        }
    }
    things
}

impl KindName {
    pub fn can_be_in_a_group(self) -> bool {
        use KindName::*;
        matches!(
            self,
            Prop | Sensor
                | Mover
                | Spring
                | Loose
                | Animal
                | Mark
                | Cue
                | Extra
                | Chimera
                | Lamp
                | Fire
                | Zone
                | Current
        )
    }
}

fn join(mut member: Thing, group: &Thing, number: usize) -> Result<Thing, FileError> {
    use Kind::*;
    const OF_FIXED_PROPS: [&str; 6] = ["needs", "clears_with", "spins_with", "spins_until", "festival", "festive"];
    match &member.kind {
        Prop(_) if let Some(field) = OF_FIXED_PROPS.into_iter().find(|field| member.gives(field)) => {
            return Err(member.fault(&[field], format!("a `prop` in a group cannot have `{field}`")));
        }
        // A fixed prop is part of the scenery, which cannot come and go.
        Prop(prop) => member.kind = Mover(still(prop.prop.clone(), prop.scale)),
        Lamp(lamp) if !lamp.bare => return Err(member.fault(&["bare"], "a `lamp` in a group must be `bare`")),
        kind if kind.name().can_be_in_a_group() => {}
        other => return Err(member.fault(&["kind"], format!("a `{}` cannot be in a group", other.name().as_str()))),
    }
    if let Current(current) = &mut member.kind {
        current.push = group.rotation() * current.push;
    }
    if !member.is_named() {
        member.id = format!("{}#{}.{number}", member.kind.name().as_str(), group.id);
    }
    let at = group.offset(member.at);
    if member.is_on_terrain() || group.is_on_terrain() && !member.gives("on_terrain") {
        (member.at, member.measured_from) = (at.with_y(member.at.y), Some(at.xz()));
    } else {
        (member.at, member.measured_from) = (at, group.measured_from);
    }
    (member.facing, member.group) = (member.facing + group.facing, Some(group.id.clone()));
    Ok(member)
}

fn still(prop: String, scale: glam::Vec3) -> Mover {
    let (keys, power) = (Vec::new(), Power::default());
    Mover { prop, scale, keys, power, loops: false, steady: false, hides: false, on: None, seat: None }
}
