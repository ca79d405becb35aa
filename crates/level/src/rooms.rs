//! Turns each `room` into a floor, four walls and a ceiling, less every `opening`.

use glam::Vec3;

use crate::{FileError, Kind, Slab, Thing, Volume, limits};

/// Two rooms twice this far apart share a wall, and each shows its own material.
pub const WALL_THICKNESS: f32 = 0.2;

type Bounds = (Vec3, Vec3);

pub(crate) fn shells(things: &[Thing]) -> Result<Vec<Slab>, FileError> {
    let mut parts = things.iter().filter(|thing| matches!(thing.kind, Kind::Room(_) | Kind::Opening(_)));
    if let Some(turned) = parts.clone().find(|thing| thing.facing != 0.0) {
        return Err(turned.fault(&[], "a room or an opening has no `facing`; swap the sides of its `size`"));
    }
    let openings = parts.clone().filter(|thing| matches!(thing.kind, Kind::Opening(_)));
    let holes: Vec<_> = openings.map(|opening| opening.volume().bounds()).collect();
    if let Some(extra) = parts.nth(limits::ROOMS_AND_OPENINGS) {
        let cause = format!("there are more rooms and openings than the limit of {}", limits::ROOMS_AND_OPENINGS);
        return Err(extra.fault(&[], cause));
    }

    let mut slabs = Vec::new();
    for thing in things {
        let Kind::Room(room) = &thing.kind else { continue };
        let inside = thing.volume().bounds();
        let shell = subtract(thing.volume().grown(WALL_THICKNESS).bounds(), inside);
        let pierce =
            |pieces: Vec<Bounds>, hole: &Bounds| pieces.into_iter().flat_map(|it| subtract(it, *hole)).collect();
        for (min, max) in holes.iter().fold(shell, pierce) {
            let material = match min.midpoint(max).y {
                height if height < inside.0.y => room.floor,
                height if height > inside.1.y => room.ceiling,
                _ => room.walls,
            };
            slabs.push(Slab { volume: Volume::between(min, max), material, seen_from: Some(thing.volume()) });
        }
    }
    Ok(slabs)
}

/// What is left of a box without another, as up to six boxes: below and above first, then the sides.
fn subtract((mut min, mut max): Bounds, hole: Bounds) -> Vec<Bounds> {
    const SLIVER: f32 = 0.001;
    if (max.min(hole.1) - min.max(hole.0)).min_element() < SLIVER {
        return vec![(min, max)];
    }
    let mut pieces = Vec::new();
    for axis in [1, 0, 2] {
        if hole.0[axis] - min[axis] > SLIVER {
            let mut end = max;
            end[axis] = hole.0[axis];
            pieces.push((min, end));
            min[axis] = hole.0[axis];
        }
        if max[axis] - hole.1[axis] > SLIVER {
            let mut start = min;
            start[axis] = hole.1[axis];
            pieces.push((start, max));
            max[axis] = hole.1[axis];
        }
    }
    pieces
}
