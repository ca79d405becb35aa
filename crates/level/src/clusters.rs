//! Turns each patch into its pickups, and each swarm into its roaches.

use crate::{
    Faults, Kind, Thing, heading,
    kinds::{Pickup, Roach},
    limits,
};

pub(crate) fn spread(things: Vec<Thing>, faults: &mut Faults) -> Vec<Thing> {
    const GOLDEN_ANGLE: f32 = 137.5;
    let mut all = Vec::with_capacity(things.len());
    for thing in things {
        let (count, radius, kind) = match &thing.kind {
            Kind::Patch(it) => (it.count.into(), it.radius, Kind::Pickup(Pickup { item: it.item.clone() })),
            Kind::Swarm(it) => (it.count, it.radius, Kind::Roach(Roach { home_radius: it.home_radius })),
            _ => {
                all.push(thing);
                continue;
            }
        };
        if all.len() + usize::from(count) > limits::THINGS {
            let cause = format!("`count` takes the level past the limit of {} things", limits::THINGS);
            faults.add(thing.fault(&["count"], cause));
            continue;
        }
        all.extend((1..=count).map(|number| {
            let mut one = thing.clone();
            (one.id, one.kind) = (format!("{}.{number}", thing.id), kind.clone());
            one.facing += f32::from(number) * GOLDEN_ANGLE;
            one.move_to(one.at + heading(one.facing) * radius * (f32::from(number) / f32::from(count)).sqrt());
            one
        }));
    }
    all
}
