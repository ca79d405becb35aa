//! The nodes of a model whose custom properties make them things of the level.

use glam::{Affine3A, Vec3};
use serde_json::{Map, Value};

use super::nodes::upright_box;
use crate::{
    FileError, KindName, Source, Thing, Volume, facing_of,
    fields::{Field, Form},
};

#[derive(Debug)]
pub(crate) struct Object {
    pub name: String,
    transform: Affine3A,
    /// Round its mesh, which the thing takes the place of.
    mesh: Option<Volume>,
    properties: Map<String, Value>,
}

/// Blender wrote true and false as numbers until version 3.5.
pub(super) fn as_flag(value: &Value) -> Option<bool> {
    let of_words = || value.as_str()?.to_lowercase().parse().ok();
    value.as_bool().or(value.as_f64().map(|number| number != 0.0)).or_else(of_words)
}

/// Blender has no lists of words and no tables, so those are typed as text.
fn as_toml(value: &Value, form: Option<&Form>) -> Option<toml::Value> {
    match (value, form) {
        (_, Some(Form::Flag)) if let Some(flag) = as_flag(value) => Some(flag.into()),
        (Value::Number(number), Some(Form::Whole))
            if let Some(whole) = number.as_f64().filter(|it| it.fract() == 0.0) =>
        {
            Some((whole as i64).into())
        }
        (Value::String(text), Some(Form::List | Form::Table(_))) => {
            let words = || text.split(',').map(str::trim).filter(|word| !word.is_empty()).collect::<Vec<_>>().into();
            Some(text.parse().ok().filter(|it: &toml::Value| it.is_array() || it.is_table()).unwrap_or_else(words))
        }
        _ => toml::Value::try_from(value).ok(),
    }
}

fn list(vector: Vec3) -> toml::Value {
    vector.to_array().to_vec().into()
}

impl Object {
    pub(super) fn new(
        name: &str,
        transform: Affine3A,
        points: impl Iterator<Item = Vec3> + Clone,
        properties: Map<String, Value>,
    ) -> Self {
        Self { name: name.to_owned(), transform, mesh: upright_box(transform, points), properties }
    }

    /// `scenery` is the thing that places its model, by `placing`. Its faults are given that thing's line.
    pub fn to_thing(&self, scenery: &Thing, placing: Affine3A, number: usize) -> Result<Thing, FileError> {
        /// Metres, for a box that is made from a flat mesh.
        const THINNEST: f32 = 0.05;
        let kind = self.properties["kind"].as_str().and_then(KindName::named);
        let fields = kind.map(KindName::fields).unwrap_or_default();
        let mut table = toml::Table::new();
        for (name, value) in &self.properties {
            let form = fields.iter().find(|field| field.name == *name).map(|field: &Field| &field.form);
            // Add-ons keep their own notes on an object, in tables or under names that begin so.
            if form.is_some() || !value.is_object() && !name.starts_with('_') {
                table.extend(as_toml(value, form).map(|value| (name.clone(), value)));
            }
        }
        let mut place = placing * self.transform;
        if kind.is_some_and(KindName::needs_a_size) && !table.contains_key("size") {
            // An empty that is shown as a cube reaches a metre each way.
            let boxed = |it: Volume| {
                Affine3A::from_scale_rotation_translation(
                    it.size.max(Vec3::splat(THINNEST)) / 2.0,
                    it.rotation,
                    it.centre,
                )
            };
            place = self.mesh.map_or(place, |mesh| placing * boxed(mesh));
            let axes = place.matrix3;
            table.insert(
                "size".into(),
                list(2.0 * Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())),
            );
        }
        let facing = (facing_of(place.matrix3.z_axis.into()) * 100.0).round() / 100.0;
        table.insert("at".into(), list(place.translation.into()));
        table.entry("facing").or_insert(facing.into());
        if kind != Some(KindName::Player) && !self.name.is_empty() {
            table.entry("id").or_insert(self.name.clone().into());
        }

        let within = format!("the object `{:.40}`", self.name);
        let source = Source::new("", table.to_string());
        let thing = source.table().and_then(|table| Thing::read(&source, table, number));
        let of_scenery = |fault: FileError| scenery.fault(&["file"], format!("{within}: {}", fault.cause));
        thing.map(|thing| thing.within(scenery, &within)).map_err(|faults| faults.map(of_scenery))
    }
}
