//! Adds to a level the things that come with its props: the jars on a dresser, and a live hen for each model of one.

use std::collections::BTreeMap;

use crate::{Kind, Own, Placement, Thing, limits};

pub(crate) fn bring_to_life(
    props: &mut Vec<Placement>,
    own: &Own,
    things: &mut Vec<Thing>,
    index_of: &mut BTreeMap<String, usize>,
) {
    let most = (things.len() + limits::HELD_THINGS).min(limits::THINGS);
    props.retain(|placed| {
        let holds = &placed.prop.holds;
        if holds.is_empty() || !placed.is_always_there() || things.len() + holds.len() > most {
            return true;
        }
        // A level's own prop of the same name need not be one that can be loose.
        for held in
            holds.iter().filter(|it| !matches!(&it.kind, Kind::Loose(loose) if own.props.contains_key(&loose.prop)))
        {
            let mut kind = held.kind.clone();
            if let Kind::Animal(animal) = &mut kind {
                animal.scale *= placed.scale.y;
            }
            let (id, at) = (
                format!("{}#held{}", placed.prop.name, things.len() + 1),
                placed.transform().transform_point3(held.at),
            );
            index_of.insert(id.clone(), things.len());
            things.push(Thing::implied(id, kind, at, placed.facing + held.facing));
        }
        !placed.prop.replaced
    });
}
