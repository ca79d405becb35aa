//! Turns each herd into its strays.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};

use crate::{
    Faults, Kind, Thing,
    kinds::{Herd, Stray},
    limits, noise,
};

/// The metres from one stray of a herd to the next, at least.
const CLOSEST: f32 = 0.5;

pub(crate) fn disband(things: Vec<Thing>, faults: &mut Faults) -> Vec<Thing> {
    let mut count = things.len();
    let mut all = Vec::with_capacity(count);
    for thing in things {
        let Kind::Herd(herd) = &thing.kind else {
            all.push(thing);
            continue;
        };
        let refuse = |cause: String| thing.fault(&["count"], cause);
        if count.saturating_add(herd.count as usize) > limits::THINGS {
            faults.add(refuse(format!("`count` takes the level past the limit of {} things", limits::THINGS)));
            continue;
        }
        let room = (herd.size.xz() / CLOSEST).floor().max(Vec2::ONE);
        if herd.count as f32 > room.element_product() {
            faults.add(refuse(format!("a herd of this `size` has room for {} strays", room.element_product())));
            continue;
        }
        count += herd.count as usize;
        all.extend(strays(&thing, herd, room));
    }
    all
}

/// They stand on the floor of its box, each somewhere in a cell of a grid that has at most `room` cells each way.
fn strays<'a>(thing: &'a Thing, herd: &'a Herd, room: Vec2) -> impl Iterator<Item = Thing> + 'a {
    let count = herd.count as f32;
    let columns = (count * herd.size.x / herd.size.z).sqrt().round().max((count / room.y).ceil()).clamp(1.0, room.x);
    let cell = herd.size.xz() / Vec2::new(columns, (count / columns).ceil());
    let leeway = (cell - CLOSEST).max(Vec2::ZERO);
    (0..herd.count).map(move |number| {
        let roll = |which| noise::hash(IVec3::new(number as i32, herd.count as i32, which));
        let (column, line) = (number % columns as u32, number / columns as u32);
        let at = (Vec2::new(column as f32, line as f32) + 0.5) * cell + (Vec2::new(roll(0), roll(1)) - 0.5) * leeway;
        let mut stray = thing.clone();
        stray.id = format!("{}.{}", thing.id, number + 1);
        stray.kind = Kind::Stray(Stray { home_radius: herd.home_radius, stampedes: herd.stampedes });

        stray.move_to(thing.offset(Vec3::new(at.x, 0.0, at.y) - herd.size / 2.0));
        stray.facing = roll(2) * 360.0;
        stray
    })
}
