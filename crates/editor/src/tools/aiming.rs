//! What a pointer's ray meets. It passes through the outside of a room, as the eye does.

use glam::{Vec3, Vec3Swizzles};
use level::{KindName, Volume};
use sim::Sim;

use crate::{Entry, Placed};

/// Metres.
const RANGE: f32 = 600.0;
/// Where a ray that meets nothing, not even the level of the ground, is taken to end.
const IN_THE_AIR: f32 = 20.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ray {
    pub from: Vec3,
    /// It has length 1.
    pub direction: Vec3,
}

impl Ray {
    pub(crate) fn at(self, distance: f32) -> Vec3 {
        self.from + self.direction * distance
    }

    /// Where it crosses a height.
    pub(crate) fn at_height(self, height: f32) -> Option<Vec3> {
        Some((height - self.from.y) / self.direction.y).filter(|it| (0.0..RANGE).contains(it)).map(|it| self.at(it))
    }

    /// How far along a line it passes nearest to that.
    pub(crate) fn along(self, origin: Vec3, axis: Vec3) -> f32 {
        let (gap, likeness) = (self.from - origin, self.direction.dot(axis));
        (gap.dot(axis) - likeness * gap.dot(self.direction)) / (1.0 - likeness * likeness).max(0.02)
    }

    /// In radians.
    pub(crate) fn angle_to(self, point: Vec3) -> f32 {
        (point - self.from).normalize_or_zero().distance(self.direction)
    }
}

/// Its height stays as it is.
pub(crate) fn on_the_grid(at: Vec3, grid: f32) -> Vec3 {
    ((at / grid).round() * grid).with_y(at.y)
}

/// The first solid that is seen along a ray, and its normal.
fn solid(ray: Ray, sim: &Sim, skipped: Option<Volume>) -> Option<(Vec3, Vec3)> {
    const MOST_SKIPS: usize = 40;
    let mut travelled = 0.0;
    for _ in 0..MOST_SKIPS {
        let hit = sim.ray(ray.at(travelled), ray.direction, RANGE)?;
        let within = hit.point - hit.normal * 0.01;
        let shells =
            sim.level().slabs.iter().filter(|slab| slab.volume.contains(within)).filter_map(|slab| slab.seen_from);
        let is_outside = shells.map(|room| room.distance_to(hit.point) > 0.02).reduce(|a, b| a && b).unwrap_or(false);
        match skipped
            .map(|volume| volume.grown(0.05))
            .filter(|volume| volume.contains(hit.point) && hit.point.y > volume.bottom() + 0.1)
        {
            None if !is_outside && hit.distance > 0.0 => return Some((hit.point, hit.normal)),
            _ => travelled += hit.distance + 0.1,
        }
    }
    None
}

/// Where something would stand: on what the ray meets, or at the foot of a wall, or else at the height of the origin.
pub(super) fn ground(ray: Ray, sim: &Sim, skipped: Option<Volume>) -> Vec3 {
    match solid(ray, sim, skipped) {
        Some((point, normal)) if normal.y > 0.5 => point,
        Some((point, normal)) => {
            let down = Ray { from: point + normal * 0.3, direction: Vec3::NEG_Y };
            solid(down, sim, skipped).map_or(down.from, |(foot, _)| foot)
        }
        None => ray.at_height(0.0).unwrap_or(ray.at(IN_THE_AIR)),
    }
}

/// As seen from above.
fn gap_to_line(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let (offset, along) = ((point - from).xz(), (to - from).xz());
    offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
}

/// The nearest, but that a small thing goes before a large one that it is in or on.
pub(super) fn thing(ray: Ray, sim: &Sim, things: &[Placed], is_apt: impl Fn(&Placed) -> bool) -> Option<Entry> {
    /// Metres. Anything longer than this gives way to what is smaller.
    const SMALL: f32 = 3.5;
    /// Radians from the tag of a thing that has nothing else to be seen.
    const TAG: f32 = 0.025;
    /// Metres round a thing's box, which may be only that of its main prop, or a few pixels wide.
    const LEEWAY: f32 = 0.2;
    let seen = solid(ray, sim, None).map(|(point, _)| point);
    let depth = seen.map_or(RANGE, |point| point.distance(ray.from)) + 0.6;
    let rank = |thing: &Placed| {
        let (volume, is_small) = (thing.volume, thing.volume.size.max_element() < SMALL);
        if thing.is_unseen() && ray.angle_to(thing.tag()) < TAG {
            return Some((0, 0.0));
        }

        if thing.kind == Some(KindName::Row) {
            let corners = || [thing.at].into_iter().chain(thing.points.iter().copied());
            let is_on =
                |(from, to): (Vec3, Vec3)| seen.is_some_and(|point| gap_to_line(point, from, to) < 4.0 * LEEWAY);
            return corners().zip(corners().skip(1)).any(is_on).then_some((2, 0.0));
        }
        let [enters, _] =
            volume.grown(LEEWAY).crossing(ray.from, ray.direction).filter(|[enters, _]| *enters < depth)?;
        match thing.kind {
            _ if thing.is_unseen() => (volume.size.max_element() < 1.0).then_some((1, enters)),
            Some(KindName::Prop) if !is_small => Some((2, volume.size.element_product())),
            Some(KindName::Block | KindName::Room | KindName::Scenery) if !is_small || thing.has_a_size => {
                let holds_it = seen.is_some_and(|point| volume.distance_to(point) < 0.03);
                holds_it.then_some((2, volume.size.element_product()))
            }
            _ => Some((1, enters)),
        }
    };
    let ranked = things.iter().filter_map(|thing| Some((rank(thing).filter(|_| is_apt(thing))?, thing.entry)));
    ranked.min_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, entry)| entry)
}
