//! One entry of a level's `things`.

use std::{fmt::Display, sync::Arc};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{Faults, FileError, Kind, Source, Volume, checked, source::Table, spelling, turned};

#[derive(Debug, Clone, PartialEq)]
pub struct Thing {
    /// As written, or else the kind and the thing's place in the file, such as `crate#7`.
    pub id: String,
    pub kind: Kind,

    pub at: Vec3,
    pub facing: f32,
    pub health: Option<f32>,
    pub invulnerable: bool,
    /// The index of the set that it came with.
    pub set: Option<usize>,
    /// The id of the group that it is in. It is then there only while a talk has spawned that.
    pub group: Option<String>,
    file: Arc<str>,
    pub line: usize,
    /// What it is part of on that line, such as an object of a model.
    part: Option<Arc<str>>,
    /// The line of each of its fields.
    field_lines: Vec<(String, usize)>,
    /// The x and z of the terrain from which the file measured `at`'s height, if it did.
    pub(crate) measured_from: Option<Vec2>,
}

/// The fields that every kind shares.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Common {
    kind: String,
    id: Option<String>,
    #[serde(deserialize_with = "checked::point")]
    at: Vec3,
    #[serde(default, deserialize_with = "checked::number")]
    facing: f32,
    #[serde(default, deserialize_with = "checked::positive")]
    health: Option<f32>,
    invulnerable: Option<bool>,
    #[serde(default)]
    on_terrain: bool,
}

const COMMON_FIELDS: [&str; 7] = ["kind", "id", "at", "facing", "health", "invulnerable", "on_terrain"];

impl Thing {
    pub const PLAYER_ID: &str = "player";

    /// `number` counts the things of the file from 1.
    pub(crate) fn read(source: &Source, table: Table<'_>, number: usize) -> Result<Self, FileError> {
        let span = table.span();
        let line = source.line_of(span.clone());
        let field_lines = table.get_ref().keys().map(|key| (key.get_ref().to_string(), source.line_of(key.span())));
        let field_lines: Vec<_> = field_lines.collect();
        let (common, own): (DeTable, DeTable) =
            table.into_inner().into_iter().partition(|(key, _)| COMMON_FIELDS.contains(&key.get_ref().as_ref()));

        // The kind's own fields come first, so that a misspelt `at` is called misspelt rather than missing.
        let Some((name, name_span)) = common.get("kind").and_then(|kind| Some((kind.get_ref().as_str()?, kind.span())))
        else {
            return Err(
                match field_lines.iter().find(|(key, _)| key != "kind" && spelling::nearest(key, &["kind"]).is_some()) {
                    Some((key, line)) => source.error(*line, spelling::unknown("field", key, ["kind"])),
                    None => source.error(line, "this thing needs a `kind`, in quotes"),
                },
            );
        };
        let tagged = [(Spanned::new(name_span, name.into()), Spanned::new(span.clone(), DeValue::Table(own)))];
        let mut faults = Faults::default();
        let kind = source.salvage::<Kind>(
            Spanned::new(span.clone(), tagged.into_iter().collect()),
            &COMMON_FIELDS,
            &mut faults,
        );
        let is_misspelt = !faults.is_empty() && !common.contains_key("at");
        let common =
            if is_misspelt { None } else { source.salvage::<Common>(Spanned::new(span, common), &[], &mut faults) };
        faults.into_result()?;
        let (kind, common) = kind.zip(common).expect("a table is given up only for a fault");

        if !kind.has_health() && (common.health.is_some() || common.invulnerable.is_some()) {
            return Err(source.error(line, format!("a `{}` has no `health` and cannot be `invulnerable`", common.kind)));
        }
        let id = match (&kind, common.id) {
            (Kind::Player(_), Some(id)) if id != Self::PLAYER_ID => {
                return Err(source.error(line, format!("the player's id is always `player`, not `{id}`")));
            }
            (Kind::Player(_), _) => Self::PLAYER_ID.to_owned(),
            (_, id) => id.unwrap_or_else(|| format!("{}#{number}", common.kind)),
        };
        Ok(Self {
            id,
            kind,

            at: common.at,
            facing: common.facing,
            health: common.health,
            invulnerable: common.invulnerable.unwrap_or(false),
            set: None,
            group: None,
            file: source.shared_name(),
            line,
            part: None,
            field_lines,
            measured_from: common.on_terrain.then_some(common.at.xz()),
        })
    }

    /// One that no file holds.
    pub(crate) fn implied(id: String, kind: Kind, at: Vec3, facing: f32) -> Self {
        let (file, field_lines) = (Arc::default(), Vec::new());
        Self {
            id,
            kind,
            at,
            facing,
            health: None,
            invulnerable: false,
            set: None,
            group: None,
            file,
            line: 0,
            part: None,
            field_lines,
            measured_from: None,
        }
    }

    /// An error at the line of the first of these fields that it has, or else at its own.
    pub fn fault(&self, fields: &[&str], cause: impl Display) -> FileError {
        let part = self.part.as_ref().map(|part| format!("{part}: ")).unwrap_or_default();
        FileError::at_line(&self.file, self.line_of(fields), format_args!("{part}{cause}"))
    }

    /// Has its faults name another's line, and its height go by the terrain as that one's does.
    pub(crate) fn beside(mut self, other: &Self) -> Self {
        self.field_lines.iter_mut().for_each(|(_, line)| *line = other.line);
        Self {
            file: other.file.clone(),
            line: other.line,
            measured_from: self.measured_from.or(other.measured_from),
            ..self
        }
    }

    /// The same, for one that is a `part` of the other.
    pub(crate) fn within(self, whole: &Self, part: &str) -> Self {
        Self { part: Some(part.into()), ..self.beside(whole) }
    }

    /// Whether the file measured its height from the terrain.
    pub fn is_on_terrain(&self) -> bool {
        self.measured_from.is_some()
    }

    /// The point at an offset from it, which turns as it does.
    pub fn offset(&self, by: Vec3) -> Vec3 {
        self.at + self.rotation() * by
    }

    /// Moves it, and the spot from which its height is measured.
    pub(crate) fn move_to(&mut self, at: Vec3) {
        (self.at, self.measured_from) = (at, self.measured_from.map(|_| at.xz()));
    }

    /// The line of the first of these fields that it has, or else its own.
    pub(crate) fn line_of(&self, fields: &[&str]) -> usize {
        let line = |field: &&str| self.field_lines.iter().find(|(key, _)| key == field).map(|(_, line)| *line);
        fields.iter().find_map(line).unwrap_or(self.line)
    }

    /// Whether the file gives its id, which then lasts when things are added before it.
    pub fn is_named(&self) -> bool {
        self.gives("id")
    }

    /// Whether its file has a value for a field.
    pub(crate) fn gives(&self, field: &str) -> bool {
        self.field_lines.iter().any(|(key, _)| key == field)
    }

    pub fn rotation(&self) -> Quat {
        match &self.kind {
            Kind::Block(block) => turned(self.facing) * Quat::from_rotation_x(-block.tilt.to_radians()),
            _ => turned(self.facing),
        }
    }

    /// Its box. For a kind without a `size` that is only the point where it stands.
    pub fn volume(&self) -> Volume {
        Volume { centre: self.at, size: self.kind.size().unwrap_or_default(), rotation: self.rotation() }
    }
}
