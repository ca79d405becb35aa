//! Puts what the palette offers where the pointer is.

use glam::{Vec3, Vec3Swizzles};
use level::{KindName, rooms::WALL_THICKNESS};
use toml_edit::{InlineTable, Value};

use super::aiming::on_the_grid;
use crate::{
    Entry, LevelEditor, Placed, Target,
    catalogue::{self, Offer},
    draft::{field, set_field},
    values::{self, as_names},
    wiring,
};

/// Metres.
pub(super) const GRID: f32 = 0.25;
/// From a room's wall, within which a door or an opening goes into it.
const NEAR_A_WALL: f32 = 0.8;
/// The fields that must name a thing of some kind, which at first is the nearest.
const PARTNERS: [(&str, KindName); 2] = [("mount", KindName::Mount), ("checkpoint", KindName::Checkpoint)];

impl LevelEditor {
    pub(super) fn as_placed(&self, offer: &Offer, spot: Vec3) -> (InlineTable, Placed) {
        let (mut table, kind) = (offer.table(), offer.kind());
        let in_a_wall = self.wall_near(spot).filter(|_| matches!(kind, Some(KindName::Door | KindName::Opening)));
        let (spot, facing) = in_a_wall.unwrap_or((on_the_grid(spot, GRID), self.hand.facing));
        let at_the_origin = Placed::loose(&table, &self.level);
        match kind {
            Some(KindName::Room | KindName::Opening) if (facing / 90.0).round() % 2.0 != 0.0 => {
                set_field(&mut table, "size", Some(values::point(at_the_origin.volume.size.zyx())));
            }
            Some(KindName::Room | KindName::Opening | KindName::Terrain) => {}
            _ => set_field(&mut table, "facing", (facing != 0.0).then(|| values::number(facing))),
        }
        at_the_origin.move_to(&mut table, at_the_origin.at + spot, &self.level);
        // What stands on the terrain then stays on it, however that is shaped later.
        if self.level.terrain.is_some()
            && (spot.y - self.level.terrain_height(spot)).abs() < 0.01
            && kind != Some(KindName::Terrain)
        {
            set_field(&mut table, "on_terrain", Some(true.into()));
            Placed::loose(&table, &self.level).write_place(&mut table, at_the_origin.at + spot, &self.level);
        }
        let placed = Placed::loose(&table, &self.level);
        (table, placed)
    }

    /// The foot of the middle of a room's wall, and the way through it.
    fn wall_near(&self, spot: Vec3) -> Option<(Vec3, f32)> {
        let walls =
            self.rooms().filter(|room| room.distance_to(spot) < NEAR_A_WALL + WALL_THICKNESS).flat_map(|room| {
                [(0, 90.0), (2, 0.0)].map(|(axis, facing)| {
                    let mut foot = on_the_grid(spot, GRID).with_y(room.bottom());
                    foot[axis] = room.centre[axis]
                        + (room.size[axis] / 2.0 + WALL_THICKNESS).copysign(spot[axis] - room.centre[axis]);
                    (foot, facing)
                })
            });
        let gap = |(foot, _): &(Vec3, f32)| foot.xz().distance(spot.xz());
        walls.filter(|wall| gap(wall) < NEAR_A_WALL + WALL_THICKNESS).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(super) fn place(&mut self, mut table: InlineTable, thing: &Placed) -> bool {
        let only = self.placed.iter().find(|other| other.kind == thing.kind).cloned();
        // A level has one player and one terrain, so placing another moves the first.
        if let Some(only) = only.filter(|_| matches!(thing.kind, Some(KindName::Player | KindName::Terrain))) {
            return self.edit(|draft, editor| {
                only.change(draft, |old| only.move_to(old, thing.at, &editor.level));
                editor.selected = Target::Thing(only.entry);
            });
        }
        let group = self.group_for(thing);
        self.edit(|draft, editor| {
            if let Some(stem) = as_names(field(&table, "id")).pop() {
                set_field(&mut table, "id", Some(wiring::fresh_id(draft, &stem).into()));
            }
            for (name, kind) in PARTNERS.into_iter().filter(|_| thing.kind == Some(KindName::Berth)) {
                let all = editor.placed.iter().filter(|other| other.kind == Some(kind));
                let nearest = all.min_by(|a, b| a.at.distance(thing.at).total_cmp(&b.at.distance(thing.at)));
                nearest.into_iter().for_each(|it| set_field(&mut table, name, Some(Value::from(&it.id))));
            }
            if thing.kind == Some(KindName::Talker) && field(&table, "who").is_none() {
                editor.give_a_voice(draft, &mut table);
            }
            if let Some(opening) = editor.opening_for(thing) {
                draft.add(opening, None);
            }
            if let Some(group) = &group {
                set_field(&mut table, "on_terrain", None);
                let facing = thing.facing - group.facing;
                set_field(&mut table, "facing", (facing != 0.0).then(|| values::number(facing)));
                Placed::of(thing.entry, &table, Some(group), &editor.level).write_place(
                    &mut table,
                    thing.at,
                    &editor.level,
                );
            }
            editor.add(draft, table, group.map(|group| group.entry.index));
        })
    }

    /// While a group or one of its things is selected, what may be in one goes into it.
    fn group_for(&self, thing: &Placed) -> Option<Placed> {
        let group = self.thing(Entry { member: None, ..self.selected_thing()?.entry })?;
        (group.kind == Some(KindName::Group) && thing.kind.is_some_and(KindName::can_be_in_a_group))
            .then(|| group.clone())
    }

    /// A door in a room's wall cuts its own way through, unless there is one.
    fn opening_for(&self, door: &Placed) -> Option<InlineTable> {
        let is_open =
            self.placed.iter().any(|other| other.kind == Some(KindName::Opening) && other.volume.contains(door.at));
        let is_in_a_wall =
            self.rooms().any(|room| !room.contains(door.at) && room.grown(WALL_THICKNESS + 0.01).contains(door.at));
        let mut opening = catalogue::of_kind(KindName::Opening)?.table();
        let size = (level::turned(door.facing) * door.volume.size.with_z(3.0 * WALL_THICKNESS)).abs();
        set_field(&mut opening, "at", Some(values::point(door.at)));
        set_field(&mut opening, "size", Some(values::point(size)));
        (door.kind == Some(KindName::Door) && is_in_a_wall && !is_open).then_some(opening)
    }
}
