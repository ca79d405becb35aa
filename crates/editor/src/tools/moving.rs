//! Dragging a thing, a side of its box, or one of its further points.

use glam::Vec3;
use toml_edit::InlineTable;

use super::{Held, Ray, aiming::on_the_grid, placing::GRID};
use crate::{
    Entry, LevelEditor, Placed, Target,
    draft::{copy_of, set_field},
    editor::THINNEST,
    values,
};

/// Radians from the pointer within which a handle is caught.
const CATCH: f32 = 0.022;
/// Metres by which a side moves.
const STEP: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Handle {
    /// With the way that the side faces, in the thing's own space.
    Side(Vec3),
    Point(usize),
    /// Where a cable begins.
    Plug,
}

pub(crate) struct Grip {
    pub entry: Entry,
    /// Without one it holds the whole thing.
    handle: Option<Handle>,
    /// Where it was taken hold of.
    at: Vec3,
    /// Whether it goes along the ground, rather than keep its height.
    follows_the_ground: bool,
}

impl Placed {
    /// Each with its place.
    pub(crate) fn handles(&self) -> Vec<(Handle, Vec3)> {
        let (volume, ways) = (self.volume, Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]));
        let sides = ways.filter(|way| self.has_a_size && (way.y >= 0.0 || volume.size.y > 1.5));
        let sides = sides.map(|way| (Handle::Side(way), volume.centre + volume.rotation * (way * volume.size / 2.0)));
        let points = self.points.iter().enumerate().map(|(index, point)| (Handle::Point(index), *point));
        let plug = self.is_switch.then(|| (Handle::Plug, self.plug()));
        sides.chain(points).chain(plug).collect()
    }

    pub(crate) fn plug(&self) -> Vec3 {
        self.volume.centre.with_y(self.volume.top() + 0.5)
    }
}

impl LevelEditor {
    pub(crate) fn handle_along(thing: &Placed, ray: Ray) -> Option<(Handle, Vec3)> {
        let near = thing.handles().into_iter().filter(|(_, at)| ray.angle_to(*at) < CATCH);
        near.min_by(|a, b| ray.angle_to(a.1).total_cmp(&ray.angle_to(b.1)))
    }

    pub(super) fn grip(&self, thing: &Placed, ray: Ray) -> Option<Held> {
        let entry = thing.entry;
        Some(match Self::handle_along(thing, ray) {
            Some((Handle::Plug, _)) => Held::Cable(entry),
            Some((handle, at)) => Held::Thing(Grip { entry, handle: Some(handle), at, follows_the_ground: false }),
            None if self.hand.hovered != Some(entry) => return None,
            None => {
                let at = thing
                    .volume
                    .crossing(ray.from, ray.direction)
                    .map_or(thing.at, |[enters, _]| ray.at(enters.max(0.0)));
                let at = self
                    .hand
                    .spot
                    .filter(|spot| thing.has_a_size && thing.volume.distance_to(*spot) < 0.05)
                    .unwrap_or(at);
                let follows_the_ground = !thing.has_a_size && thing.volume.size.max_element() < 12.0;
                Held::Thing(Grip { entry, handle: None, at, follows_the_ground })
            }
        })
    }

    /// `ground` is what is pointed at, but for the thing itself.
    pub(super) fn as_moved(&self, grip: &Grip, ray: Ray, ground: Vec3) -> Option<(InlineTable, Placed)> {
        let thing = self.thing(grip.entry)?;
        let mut table = copy_of(self.draft.as_ref()?.table(&Target::Thing(grip.entry))?);
        let shift = ray.at_height(grip.at.y).map_or(Vec3::ZERO, |to| to - grip.at).with_y(0.0);
        match grip.handle {
            Some(Handle::Side(way)) => {
                let (outwards, old) = (thing.volume.rotation * way, thing.volume.size.dot(way.abs()));
                let growth = ((ray.along(grip.at, outwards) / STEP).round() * STEP).max(THINNEST - old);
                set_field(&mut table, "size", Some(values::point(thing.volume.size + way.abs() * growth)));
                thing.write_place(&mut table, thing.at + outwards * growth / 2.0, &self.level);
            }
            Some(Handle::Point(index)) => thing.move_point(&mut table, index, on_the_grid(grip.at + shift, GRID)),
            _ if grip.follows_the_ground && shift.length() > GRID => {
                thing.move_to(&mut table, on_the_grid(ground, GRID), &self.level)
            }
            _ => thing.move_to(&mut table, thing.at + on_the_grid(shift, GRID), &self.level),
        }
        let group = grip.entry.member.and_then(|_| self.thing(Entry { member: None, ..grip.entry }));
        let moved = Placed::of(grip.entry, &table, group, &self.level);
        Some((table, moved))
    }

    /// Writes only the fields that differ, so that the rest keep their form.
    pub(super) fn put_down(&mut self, entry: Entry, moved: &InlineTable) -> bool {
        let target = Target::Thing(entry);
        self.edit(|draft, _| {
            let old = draft.table(&target).map(copy_of).unwrap_or_default();
            let differs =
                |key: &str, value| old.get(key).is_none_or(|old| values::shown(old, ",") != values::shown(value, ","));
            moved
                .iter()
                .filter(|(key, value)| differs(key, value))
                .for_each(|(key, value)| draft.set(&target, key, Some(value.clone())));
        })
    }
}
