//! Turns each patch into its pickups.

use crate::{FileError, Kind, Source, Thing, heading, kinds::Pickup, limits};

pub(crate) fn plant(source: &Source, things: Vec<Thing>) -> Result<Vec<Thing>, FileError> {
    const GOLDEN_ANGLE: f32 = 137.5;
    let mut all = Vec::with_capacity(things.len());
    for thing in things {
        let Kind::Patch(patch) = &thing.kind else {
            all.push(thing);
            continue;
        };
        if all.len() + usize::from(patch.count) > limits::THINGS {
            let cause = format!("`count` takes the level past the limit of {} things", limits::THINGS);
            return Err(source.error(thing.line_of(&["count"]), cause));
        }
        all.extend((1..=patch.count).map(|number| {
            let mut plant = thing.clone();
            (plant.id, plant.kind_name) = (format!("{}.{number}", thing.id), "pickup".into());
            plant.kind = Kind::Pickup(Pickup { item: patch.item.clone() });
            plant.facing += f32::from(number) * GOLDEN_ANGLE;
            plant.at += heading(plant.facing) * patch.radius * (f32::from(number) / f32::from(patch.count)).sqrt();
            plant
        }));
    }
    Ok(all)
}
