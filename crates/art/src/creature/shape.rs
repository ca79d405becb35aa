//! Flesh and paint with a hide of their own, as a file writes them and as the generator uses them.

use glam::{FloatExt, Mat3, Quat, Vec3, Vec4, Vec4Swizzles};
use serde::{Deserialize, Deserializer, de::Error};

use super::{
    body::Role,
    form::{Feather, Form},
    hide::{self, Hide},
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Effect {
    #[default]
    Add,
    /// Hollows out what came before it, and lines the hollow.
    Carve,
    /// Only paints the skin within it.
    Paint,
}

#[derive(Debug, Clone)]
pub(super) struct Shape {
    pub forms: Vec<Form>,
    pub hide: &'static Hide,
    pub blend: f32,
    pub does: Effect,
    pub on: Option<Role>,
    /// Paint stays on the flesh of its own part.
    pub part: usize,
}

/// Has one of `ball`, `limb` and `feather`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    /// Its centre and its radii.
    ball: Option<[Vec3; 2]>,
    /// Points, each with its radius.
    limb: Option<Vec<Vec4>>,
    /// Its root with half its width, and its tip with half its thickness. It is painted over those before it.
    feather: Option<[Vec4; 2]>,
    /// The direction of a ball's third radius, from whose end its pattern spreads, or of a feather's face.
    faces: Option<Vec3>,
    #[serde(deserialize_with = "hide::named")]
    hide: &'static Hide,
    #[serde(default)]
    blend: f32,
    #[serde(default)]
    does: Effect,
    /// The role of the chain that moves it.
    on: Option<Role>,
    #[serde(default)]
    row: Row,
}

/// Copies, from the shape as written to one that is moved `by`, turned and `scale` times the size.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Row {
    count: usize,
    by: Vec3,
    /// An axis, as long as the degrees. It passes through `about`, or else through the shape's root.
    turn: Vec3,
    about: Option<Vec3>,
    scale: f32,
}

impl Default for Row {
    fn default() -> Self {
        Self { count: 1, by: Vec3::ZERO, turn: Vec3::ZERO, about: None, scale: 1.0 }
    }
}

impl Written {
    fn forms(&self) -> Option<Vec<Form>> {
        Some(match (self.ball, self.limb.as_deref(), self.feather) {
            (Some([at, radii]), None, None) => {
                let ahead = self.faces.unwrap_or(Vec3::Z).normalize();
                let across = Vec3::Y.cross(ahead).normalize_or(Vec3::X);
                vec![Form::Ball { at, axes: Mat3::from_cols(across, ahead.cross(across), ahead), radii }]
            }
            (None, Some(joints @ [_, _, ..]), None) => {
                joints.array_windows().map(|&[from, to]| Form::Limb { from, to, flatten: 1.0 }).collect()
            }
            (None, None, Some([root, tip])) => {
                let (along, length) = (tip - root).xyz().normalize_and_length();
                let face = self.faces.unwrap_or(Vec3::Y).reject_from_normalized(along).try_normalize()?;
                let axes = Mat3::from_cols(along.cross(face), along, face);
                vec![Form::Feather(Feather {
                    root: root.xyz(),
                    axes,
                    length,
                    half_width: root.w,
                    half_thickness: tip.w,
                })]
            }
            _ => return None,
        })
    }

    fn copies(&self) -> Option<Vec<Shape>> {
        let Self { hide, blend, does, on, ref row, .. } = *self;
        let first = Shape { forms: self.forms()?, hide, blend, does, on, part: 0 };
        let root = first.forms[0].root();
        let pivot = row.about.unwrap_or(root);
        let copy = |index: usize| {
            let share = index as f32 / (row.count - 1).max(1) as f32;
            let turn = Mat3::from_quat(Quat::from_scaled_axis(row.turn.map(f32::to_radians) * share));
            let scale = 1.0.lerp(row.scale, share);
            first.moved(|point| pivot + turn * (root + (point - root) * scale - pivot) + row.by * share, turn, scale)
        };
        Some((0..row.count).map(copy).collect())
    }
}

/// Reads a list of shapes, and spells out its rows.
pub(super) fn unrolled<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Shape>, D::Error> {
    let rows: Option<Vec<_>> = Vec::<Written>::deserialize(from)?.iter().map(Written::copies).collect();
    let fault = "a shape is one `ball`, one `limb` of two points or more, or one `feather` that `faces` off its length";
    Ok(rows.ok_or_else(|| D::Error::custom(fault))?.concat())
}

impl Shape {
    pub fn moved(&self, place: impl Fn(Vec3) -> Vec3, turn: Mat3, scale: f32) -> Self {
        Self { forms: self.forms.iter().map(|form| form.moved(&place, turn, scale)).collect(), ..*self }
    }

    /// Its twin on the right, unless it lies in the middle.
    pub fn mirrored(&self) -> Option<Self> {
        let mirror = Mat3::from_diagonal(Vec3::new(-1.0, 1.0, 1.0));
        let is_aside = self.forms.iter().flat_map(Form::ends).any(|end| end.x.abs() > 1e-4);
        is_aside.then(|| self.moved(|point| mirror * point, mirror, 1.0))
    }
}
