//! Rooms and blocks, from one corner of their floor to the other.

use glam::{Vec3, Vec3Swizzles};
use level::{KindName, rooms::WALL_THICKNESS};
use toml_edit::InlineTable;

use super::{Ray, aiming::on_the_grid, terrain};
use crate::{LevelEditor, Placed, catalogue, draft::set_field, values};

/// Metres.
pub(super) const GRID: f32 = 0.5;
/// From another room, within which a new one shares its wall and its floor's height.
const NEIGHBOURLY: f32 = 0.9;
/// By which a room's floor lies above the ground that it is drawn on, so that the two do not flicker.
const DOORSTEP: f32 = 0.03;

impl LevelEditor {
    pub(super) fn as_drawn(&self, kind: KindName, anchor: Vec3, ray: Ray) -> Option<(InlineTable, Placed)> {
        let (mut table, corner) = (catalogue::of_kind(kind)?.table(), on_the_grid(ray.at_height(anchor.y)?, GRID));
        let (mut min, mut max) = (anchor.min(corner), anchor.max(corner));
        let mut floor = anchor.y + if kind == KindName::Room { DOORSTEP } else { 0.0 };
        for (low, high) in self.rooms().map(|room| room.bounds()).filter(|_| kind == KindName::Room) {
            let is_alongside = |axis: usize, min: Vec3, max: Vec3| min[axis] < high[axis] && max[axis] > low[axis];
            for (axis, other) in [(0, 2), (2, 0)] {
                if !is_alongside(other, min, max) || (low.y - floor).abs() > NEIGHBOURLY {
                    continue;
                }
                if (min[axis] - high[axis]).abs() < NEIGHBOURLY {
                    (min[axis], floor) = (high[axis] + 2.0 * WALL_THICKNESS, low.y);
                } else if (max[axis] - low[axis]).abs() < NEIGHBOURLY {
                    (max[axis], floor) = (low[axis] - 2.0 * WALL_THICKNESS, low.y);
                }
            }
        }
        let size = (max - min).with_y(Placed::loose(&table, &self.level).volume.size.y);
        set_field(&mut table, "at", Some(values::point(min.midpoint(max).with_y(floor + size.y / 2.0))));
        set_field(&mut table, "size", Some(values::point(size)));
        let placed = Placed::loose(&table, &self.level);
        (size.xz().min_element() >= GRID / 2.0).then_some((table, placed))
    }

    /// The terrain under a room is levelled, or it would come up through the floor.
    pub(super) fn build(&mut self, table: InlineTable, thing: &Placed) -> bool {
        let land = self.placed.iter().find(|other| other.kind == Some(KindName::Terrain)).cloned();
        self.edit(|draft, editor| {
            if let Some(land) = land.filter(|_| thing.kind == Some(KindName::Room)) {
                let (floor, radius) =
                    (thing.at.with_y(thing.volume.bottom() - DOORSTEP), thing.volume.size.xz().length() / 2.0 + 1.0);
                land.change(draft, |land| terrain::append(land, "flats", terrain::round(floor, radius, floor.y)));
            }
            editor.add(draft, table, None);
        })
    }
}
