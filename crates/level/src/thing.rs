//! One entry of a level's `things`.

use glam::{Quat, Vec3};
use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use crate::{FileError, Kind, Source, Volume, checked, source::Table, spelling, turned};

#[derive(Debug, Clone, PartialEq)]
pub struct Thing {
    /// As written, or else the kind and the thing's place in the file, such as `crate#7`.
    pub id: String,
    pub kind: Kind,

    pub at: Vec3,
    pub facing: f32,
    pub health: Option<f32>,
    pub invulnerable: bool,
    pub line: usize,
    /// The line of each of its fields.
    field_lines: Vec<(String, usize)>,
    /// Whether the file measured `at`'s height from the terrain.
    pub(crate) on_terrain: bool,
}

/// The fields that every kind shares.
#[derive(Deserialize)]
struct Common {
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
        let kind: Kind = source.decode(Spanned::new(span.clone(), tagged.into_iter().collect()), &COMMON_FIELDS)?;
        let common: Common = source.decode(Spanned::new(span, common), &[])?;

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
            line,
            field_lines,
            on_terrain: common.on_terrain,
        })
    }

    /// The line of the first of these fields that it has, or else its own.
    pub(crate) fn line_of(&self, fields: &[&str]) -> usize {
        let line = |field: &&str| self.field_lines.iter().find(|(key, _)| key == field).map(|(_, line)| *line);
        fields.iter().find_map(line).unwrap_or(self.line)
    }

    /// Whether the file gives its id, which then lasts when things are added before it.
    pub fn is_named(&self) -> bool {
        self.field_lines.iter().any(|(key, _)| key == "id")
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
