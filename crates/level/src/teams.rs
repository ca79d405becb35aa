//! Lets the name of a group of rats, or of a colony's cats, stand for a switch that is on once they are all beaten.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Kind, Source, Thing, kinds::Sensor};

/// Adds a sensor for each such name that is no thing's id, and that is `wired` or is in the dialogue.
pub(crate) fn add_switches(things: &mut Vec<Thing>, wired: &BTreeSet<String>, dialogue: &[Source]) {
    let mut teams = BTreeMap::<_, Vec<&Thing>>::new();
    for thing in things.iter() {
        thing.kind.team().into_iter().for_each(|team| teams.entry(team).or_default().push(thing));
    }
    things.iter().for_each(|thing| _ = teams.remove(thing.id.as_str()));
    let words = dialogue.iter().flat_map(|file| file.text().split([' ', '"', '>']));
    let named: BTreeSet<_> = words.chain(wired.iter().map(String::as_str)).collect();
    let switch = |(team, members): (&str, Vec<&Thing>)| {
        let sensor = Sensor::of_all(members.iter().map(|member| member.id.clone()).collect());
        Thing::implied(team.to_owned(), Kind::Sensor(sensor), members[0].at, 0.0).beside(members[0])
    };
    let switches: Vec<_> = teams.into_iter().filter(|(team, _)| named.contains(team)).map(switch).collect();
    things.extend(switches);
}
