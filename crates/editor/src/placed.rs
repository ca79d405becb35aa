//! Where each thing of a level's text is in the world. It is read from the text, so a thing with a fault has a place too.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use level::{KindName, Level, Volume, props::Prop, turned};
use toml_edit::{InlineTable, TableLike, Value};

use crate::{
    Entry, Target, catalogue,
    draft::{Draft, field, set_field},
    values::{self, as_number, as_point},
    wiring,
};

/// The box of a thing that has neither a size nor a prop.
const USUAL_SIZE: f32 = 0.6;
/// The fields that hold further points of a thing, and whether those are offsets that turn with it.
const POINTS: [(KindName, &str, bool); 8] = [
    (KindName::Platform, "to", false),
    (KindName::Row, "to", false),
    (KindName::Rat, "patrol", false),
    (KindName::Cat, "goal", false),
    (KindName::Owlwolf, "prowls", false),
    (KindName::Line, "by", true),
    (KindName::Spring, "by", true),
    (KindName::Race, "rings", true),
];

#[derive(Debug, Clone)]
pub struct Placed {
    pub entry: Entry,
    pub kind: Option<KindName>,
    /// As the loader knows it, whether or not the text gives one.
    pub id: String,
    pub at: Vec3,
    pub facing: f32,
    pub volume: Volume,
    pub is_switch: bool,
    /// Its box is its `size`.
    pub(crate) has_a_size: bool,
    pub(crate) prop: Option<(&'static Prop, Vec3)>,
    /// The ids of the switches that are wired to it.
    pub(crate) inputs: Vec<String>,
    /// A patrol, the far end of a line, and the like.
    pub(crate) points: Vec<Vec3>,
    /// The place and the facing of its group, from which its own are measured.
    frame: (Vec3, f32),
    is_on_terrain: bool,
}

fn points_field(kind: Option<KindName>) -> Option<(&'static str, bool)> {
    POINTS.iter().find(|(of, ..)| Some(*of) == kind).map(|(_, name, are_offsets)| (*name, *are_offsets))
}

/// The one point that a value is, or those that it lists.
fn points_in(value: &mut Value) -> Vec<&mut Value> {
    match value.as_array().is_some_and(|list| list.iter().all(Value::is_array)) {
        true => value.as_array_mut().into_iter().flat_map(|list| list.iter_mut()).collect(),
        false => vec![value],
    }
}

impl Placed {
    pub(crate) fn all(draft: &Draft, level: &Level) -> Vec<Self> {
        let (mut all, mut groups) = (Vec::<Self>::new(), BTreeMap::new());
        for (entry, table) in draft.entries() {
            let group = groups.get(&entry.index).map(|group: &usize| &all[*group]);
            let placed = Self::of(entry, table, group, level);
            groups.entry(entry.index).or_insert(all.len());
            all.push(placed);
        }
        all
    }

    pub(crate) fn of(entry: Entry, table: &dyn TableLike, group: Option<&Self>, level: &Level) -> Self {
        let (text, point) = (|path| field(table, path)?.as_str(), |path| as_point(field(table, path)?));
        let number = |path| field(table, path).and_then(as_number).unwrap_or(0.0);
        let (name, frame) =
            (text("kind").unwrap_or_default(), group.map_or((Vec3::ZERO, 0.0), |it| (it.at, it.facing)));
        let (kind, own) = (KindName::named(name), point("at").unwrap_or_default());
        let is_on_terrain =
            field(table, "on_terrain").and_then(Value::as_bool).unwrap_or(group.is_some_and(|it| it.is_on_terrain));
        let (mut at, facing) = (frame.0 + turned(frame.1) * own, frame.1 + number("facing"));
        if is_on_terrain {
            at.y = own.y + level.terrain_height(at);
        }
        let id = match (text("id"), group.zip(entry.member)) {
            _ if kind == Some(KindName::Player) => level::Thing::PLAYER_ID.to_owned(),
            (Some(id), _) => id.to_owned(),
            (None, Some((group, member))) => format!("{name}#{}.{}", group.id, member + 1),
            (None, None) => format!("{name}#{}", entry.index + 1),
        };

        let (scale, rotation) = (point("scale").unwrap_or(Vec3::ONE), turned(facing));
        let of_item = || text("item").and_then(|item| Some(level.own.item(item)?.prop.as_deref().unwrap_or(item)));
        let prop =
            text("prop").or_else(of_item).or_else(|| catalogue::model_of(table)).and_then(|name| level.own.prop(name));
        let model = text("file").and_then(|file| level.models.get(file)?.bounds);
        let upright = |size: Vec3| Volume { centre: Vec3::Y * size.y / 2.0, size, rotation: Quat::IDENTITY };
        let rope = (kind == Some(KindName::Rope)).then(|| upright(Vec3::new(0.3, number("length"), 0.3)));
        let bounds = prop.map(Prop::bounds).or(model).or(rope).unwrap_or(upright(Vec3::splat(USUAL_SIZE)));
        let volume = match point("size") {
            Some(size) => {
                Volume { centre: at, size, rotation: rotation * Quat::from_rotation_x(-number("tilt").to_radians()) }
            }
            None => Volume {
                centre: at + rotation * (bounds.centre * scale),
                size: (bounds.size * scale).max(Vec3::splat(0.3)),
                rotation,
            },
        };

        let mut placed = Self {
            entry,
            kind,
            is_switch: level.thing(&id).is_some_and(|thing| thing.kind.is_switch()),
            id,
            at,
            facing,
            volume,
            has_a_size: point("size").is_some(),
            prop: prop.map(|prop| (prop, scale)),
            inputs: wiring::inputs_of(table),
            points: Vec::new(),
            frame,
            is_on_terrain,
        };
        if let Some((mut value, are_offsets)) =
            points_field(kind).and_then(|(name, offsets)| Some((field(table, name)?.clone(), offsets)))
        {
            let in_the_world = |point: Vec3| match kind {
                _ if are_offsets => at + rotation * point,
                Some(KindName::Row) => point.with_y(if is_on_terrain { level.terrain_height(point) } else { at.y }),
                _ => point,
            };
            placed.points = points_in(&mut value).into_iter().filter_map(|it| as_point(it)).map(in_the_world).collect();
        }
        placed
    }

    /// Whether the game draws nothing for it.
    pub fn is_unseen(&self) -> bool {
        self.kind.is_none_or(catalogue::is_unseen)
    }

    /// Where its tag is. The land and what is sown over it often share a middle, so theirs are towards an edge.
    pub fn tag(&self) -> Vec3 {
        let is_land = matches!(self.kind, Some(KindName::Terrain | KindName::Scatter));
        let aside =
            level::heading(self.entry.index as f32 * 25.0 - 50.0) * self.volume.size * if is_land { 0.27 } else { 0.0 };
        self.volume.centre + aside + Vec3::Y * if self.is_unseen() { 0.0 } else { self.volume.size.y / 2.0 + 1.0 }
    }

    /// Writes a new place, and takes its further points along.
    pub(crate) fn move_to(&self, table: &mut dyn TableLike, to: Vec3, level: &Level) {
        self.write_place(table, to, level);
        if points_field(self.kind).is_some_and(|(_, are_offsets)| !are_offsets) {
            self.points
                .iter()
                .enumerate()
                .for_each(|(index, point)| self.move_point(table, index, point + to - self.at));
        }
    }

    pub(crate) fn write_place(&self, table: &mut dyn TableLike, to: Vec3, level: &Level) {
        let own = turned(-self.frame.1) * (to - self.frame.0);
        let own = if self.is_on_terrain { own.with_y(to.y - level.terrain_height(to)) } else { own };
        set_field(table, "at", Some(values::point(own)));
    }

    pub(crate) fn move_point(&self, table: &mut dyn TableLike, index: usize, to: Vec3) {
        let Some((name, are_offsets)) = points_field(self.kind) else { return };
        let to = if are_offsets { turned(-self.facing) * (to - self.at) } else { to };
        let list = table.get_mut(name).and_then(|item| item.as_value_mut());
        if let Some(point) = list.and_then(|list| points_in(list).into_iter().nth(index)) {
            let mut moved =
                if self.kind == Some(KindName::Row) { values::numbers([to.x, to.z]) } else { values::point(to) };
            *moved.decor_mut() = point.decor().clone();
            *point = moved;
        }
    }

    /// Changes it within the level's text.
    pub(crate) fn change(&self, draft: &mut Draft, change: impl FnOnce(&mut dyn TableLike)) {
        draft.table_mut(&Target::Thing(self.entry)).map(change).unwrap_or_default()
    }

    /// One that is in no text yet, such as one that is about to be placed.
    pub(crate) fn loose(table: &InlineTable, level: &Level) -> Self {
        Self::of(Entry { index: usize::MAX - 1, member: None }, table, None, level)
    }
}
