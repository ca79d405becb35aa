//! Shapes the terrain, by adding to its lists of hills, flats, paths and streams.

use glam::{Vec3, Vec3Swizzles};
use level::KindName;
use toml_edit::{Array, InlineTable, TableLike, Value};

use super::Held;
use crate::{
    LevelEditor, Target, catalogue,
    draft::{field, push, set_field},
    values::{self, as_number, as_point},
};

/// Metres. A drag gives a hill or a flat another radius.
const RADIUS: f32 = 5.0;
const LEAST_RADIUS: f32 = 1.5;
/// Of one stroke, as a share of its radius.
const RISE: f32 = 0.2;
/// From the end of a path, within which a new stretch goes on from it.
const JOINS_WITHIN: f32 = 0.8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Raise,
    Lower,
    Flatten,
    Path,
    Stream,
}

impl Brush {
    pub fn is_a_line(self) -> bool {
        matches!(self, Self::Path | Self::Stream)
    }

    pub(crate) fn radius(from: Vec3, to: Vec3) -> f32 {
        Some(from.xz().distance(to.xz())).filter(|dragged| *dragged >= LEAST_RADIUS).unwrap_or(RADIUS)
    }
}

fn flat_point(at: Vec3) -> Value {
    values::numbers(((at.xz() * 2.0).round() / 2.0).to_array())
}

pub(super) fn round(at: Vec3, radius: f32, height: f32) -> InlineTable {
    let radius = (radius * 2.0).round() / 2.0;
    InlineTable::from_iter([
        ("at", flat_point(at)),
        ("radius", values::number(radius)),
        ("height", values::number(height)),
    ])
}

pub(super) fn append(land: &mut dyn TableLike, list: &str, entry: InlineTable) {
    match land.get_mut(list) {
        Some(toml_edit::Item::ArrayOfTables(tables)) => tables.push(entry.into_table()),
        Some(toml_edit::Item::Value(Value::Array(list))) => push(list, entry.into(), true),
        _ => set_field(land, list, Some(Array::from_iter([entry]).into())),
    }
}

fn entries<'a>(land: &'a mut dyn TableLike, list: &str) -> impl Iterator<Item = &'a mut InlineTable> + use<'a> {
    let list = land.get_mut(list).and_then(|item| item.as_array_mut());
    list.into_iter().flat_map(Array::iter_mut).filter_map(Value::as_inline_table_mut)
}

/// A second stroke in one place adds to the hill that is there.
fn raise(land: &mut dyn TableLike, at: Vec3, radius: f32, height: f32) {
    let number = |hill: &InlineTable, name| field(hill, name).and_then(as_number).unwrap_or(0.0);
    let is_it = |hill: &&mut InlineTable| {
        let gap = field(*hill, "at").and_then(as_point).map(|its| its.xz().distance(at.xz()));
        gap.is_some_and(|gap| gap < radius / 4.0) && (number(hill, "radius") - radius).abs() < 1.0
    };
    let old = entries(land, "hills").find(is_it).map(|hill| {
        let height = number(hill, "height") + height;
        set_field(hill, "height", Some(values::number(height)));
    });
    old.unwrap_or_else(|| append(land, "hills", round(at, radius, height)));
}

fn extend(land: &mut dyn TableLike, list: &str, fields: &[(&str, f32)], [from, to]: [Vec3; 2]) {
    let ends_there = |points: &&mut Array| {
        points.iter().last().and_then(as_point).is_some_and(|end| end.xz().distance(from.xz()) < JOINS_WITHIN)
    };
    let old = entries(land, list).filter_map(|line| line.get_mut("points")?.as_array_mut()).find(ends_there);
    old.map(|points| push(points, flat_point(to), false)).unwrap_or_else(|| {
        let points = ("points", Array::from_iter([from, to].map(flat_point)).into());
        append(
            land,
            list,
            fields.iter().map(|(name, metres)| (*name, values::number(*metres))).chain([points]).collect(),
        );
    });
}

impl LevelEditor {
    /// From a point to the one that is pointed at. A level without a terrain is given one.
    pub(super) fn shape(&mut self, brush: Brush, from: Vec3) -> bool {
        let Some(to) = self.hand.spot.filter(|to| !brush.is_a_line() || to.xz().distance(from.xz()) > JOINS_WITHIN)
        else {
            return false;
        };
        let land = self.placed.iter().find(|thing| thing.kind == Some(KindName::Terrain)).map(|land| land.entry);
        self.hand.held = brush.is_a_line().then_some(Held::Anchor(to));
        self.edit(|draft, _| {
            let land = land.or_else(|| draft.add(catalogue::of_kind(KindName::Terrain)?.table(), None));
            let (Some(land), radius) =
                (land.and_then(|entry| draft.table_mut(&Target::Thing(entry))), Brush::radius(from, to))
            else {
                return;
            };
            match brush {
                Brush::Raise => raise(land, from, radius, radius * RISE),
                Brush::Lower => raise(land, from, radius, -radius * RISE),
                Brush::Flatten => append(land, "flats", round(from, radius, from.y)),
                Brush::Path => extend(land, "paths", &[("width", 1.5)], [from, to]),
                Brush::Stream => extend(land, "streams", &[("width", 2.0), ("depth", 0.6)], [from, to]),
            }
        })
    }
}
