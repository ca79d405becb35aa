//! Adds to a level the things of each set of `content/sets/` that it places.

use std::cell::LazyCell;

use glam::{Vec3, Vec3Swizzles};

use crate::{Faults, FileError, Kind, Thing, content, limits, spelling};

pub(crate) fn unpack(things: &mut Vec<Thing>, faults: &mut Faults) {
    let sets = LazyCell::new(|| content::names_in("sets"));
    for index in 0..things.len() {
        if let (Kind::Set(set), false) = (&things[index].kind, faults.is_full()) {
            let members = faults.note(members_of(&set.set, &sets, things, index));
            things.extend(members.unwrap_or_default());
        }
    }
}

fn members_of(name: &str, sets: &[String], things: &[Thing], index: usize) -> Result<Vec<Thing>, FileError> {
    let placed = &things[index];
    spelling::known_among("set", name, sets.iter().map(String::as_str))
        .map_err(|cause| placed.fault(&["set"], cause))?;
    let source = content::source(&format!("sets/{name}.toml")).expect("it is listed");
    let tables = source.take_tables(&mut source.table()?, "things")?;
    if things.len() + tables.len() > limits::THINGS {
        return Err(placed.fault(&["set"], format!("it takes the level past the limit of {} things", limits::THINGS)));
    }
    let member =
        |(table, number)| Thing::read(&source, table, number).map(|member| place(member, placed, index, number));
    tables.into_iter().zip(1..).map(member).collect()
}

/// A member's place is relative to the set's, unless it has `on_terrain` and so a height of its own.
fn place(mut member: Thing, set: &Thing, index: usize, number: usize) -> Thing {
    if !member.is_named() {
        member.id = format!("{}#{}.{number}", member.kind.name().as_str(), index + 1);
    }
    let at = set.offset(member.at);
    match member.measured_from.and(set.measured_from) {
        Some(_) => member.move_to(at.with_y(member.at.y)),
        None => (member.at, member.measured_from) = (at, set.measured_from),
    }
    match &mut member.kind {
        Kind::Row(row) => row.to.iter_mut().for_each(|to| *to = set.offset(Vec3::new(to.x, 0.0, to.y)).xz()),
        Kind::Current(current) => current.push = set.rotation() * current.push,
        _ => {}
    }
    (member.facing, member.set) = (member.facing + set.facing, Some(index));
    member
}
