//! Lays rows of props end to end.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{FileError, Kind, Own, Placement, Thing, facing_of, limits, terrain::Terrain};

pub(crate) fn lay(things: &[Thing], own: &Own, terrain: Option<&Terrain>) -> Result<Vec<Placement>, FileError> {
    let mut laid = Vec::new();
    for thing in things {
        let Kind::Row(row) = &thing.kind else { continue };
        let Some(prop) = own.prop(&row.prop) else { continue };
        let ground = |at: Vec2| terrain.filter(|_| thing.is_on_terrain()).map_or(0.0, |terrain| terrain.height(at));
        let lift = thing.at.y - ground(thing.at.xz());
        let starts = std::iter::once(thing.at.xz()).chain(row.to.iter().copied());
        for (from, to) in starts.zip(row.to.iter().copied()).filter(|(from, to)| from != to) {
            let copies = (from.distance(to) / row.length).round().max(1.0);
            if laid.len() as f32 + copies > limits::PROPS_IN_ROWS as f32 {
                let cause = format!("the rows exceed the limit of {} props; raise `length`", limits::PROPS_IN_ROWS);
                return Err(thing.fault(&[], cause));
            }
            let step = (to - from) / copies;
            let facing = facing_of(Vec3::new(step.x, 0.0, step.y)) - 90.0;
            let scale = Vec3::ONE.with_x(step.length() / row.length);
            laid.extend((0..copies as u32).map(|copy| {
                let at = from + step * (copy as f32 + 0.5);
                let at = Vec3::new(at.x, ground(at) + lift, at.y);
                Placement { festive: row.festive, ..Placement::plain(prop, at, facing, scale) }
            }));
        }
    }
    Ok(laid)
}
