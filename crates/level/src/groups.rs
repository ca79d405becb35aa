//! Reads a list of things, in which a `group` holds things of its own, and the lists that a level includes.

use glam::Vec3Swizzles;

use crate::{
    FileError, Kind, Source, Table, Thing, content,
    kinds::{Mover, Power},
    limits,
};

/// Each group is followed by its members.
pub(crate) fn read_things(source: &Source, tables: Vec<Table<'_>>) -> Result<Vec<Thing>, FileError> {
    let mut things = Vec::new();
    for (mut table, number) in tables.into_iter().zip(1..) {
        let is_a_group = table.get_ref().get("kind").is_some_and(|kind| kind.get_ref().as_str() == Some("group"));
        let members = if is_a_group { source.take_tables(&mut table, "things")? } else { Vec::new() };
        let thing = Thing::read(source, table, number)?;
        if is_a_group && !thing.is_named() {
            return Err(thing.fault(&[], "a `group` needs an `id`, by which a talk can spawn it"));
        }
        if things.len() + members.len() > limits::THINGS {
            return Err(thing.fault(&[], format!("it takes the level past the limit of {} things", limits::THINGS)));
        }
        let members = members
            .into_iter()
            .zip(1..)
            .map(|(table, number)| join(Thing::read(source, table, number)?, &thing, number));
        let members: Vec<_> = members.collect::<Result<_, _>>()?;
        things.push(thing);
        things.extend(members);
    }
    Ok(things)
}

/// The things of every file in a folder of `content/`.
pub(crate) fn read_included(folder: &str) -> Result<Vec<Thing>, FileError> {
    let mut things = Vec::new();
    for name in content::names_in(folder) {
        let Some(source) = content::source(&format!("{folder}/{name}.toml")) else { continue };
        for mut thing in read_things(&source, source.take_tables(&mut source.table()?, "things")?)? {
            if !thing.is_named() && thing.group.is_none() {
                thing.id = format!("{}.{name}", thing.id);
            }
            things.push(thing);
        }
    }
    Ok(things)
}

fn join(mut member: Thing, group: &Thing, number: usize) -> Result<Thing, FileError> {
    use Kind::*;
    match &member.kind {
        // A fixed prop is part of the scenery, which cannot come and go.
        Prop(prop) => member.kind = Mover(still(prop.prop.clone(), prop.scale)),
        Lamp(lamp) if !lamp.bare => return Err(member.fault(&["bare"], "a `lamp` in a group must be `bare`")),
        Sensor(_) | Mover(_) | Spring(_) | Loose(_) | Animal(_) | Mark(_) | Cue(_) | Extra(_) | Chimera(_) => {}
        Lamp(_) | Fire(_) | Zone(_) | Current(_) => {}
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
