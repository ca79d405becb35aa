//! The colours and surfaces of `content/hides.toml`, and how each is laid over a form.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};
use level::{
    Colour,
    content::{self, Reloadable},
    noise::smoothstep,
    spelling,
};
use serde::{Deserialize, Deserializer, de::Error};

use super::form::Form;
use crate::Vertex;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hide {
    colour: Colour,
    /// Its colour at the foot of a ball, and at the far end of a limb or a feather.
    to: Option<Colour>,
    #[serde(default)]
    surface: Surface,
    /// Metres from one tuft, scale or band to the next.
    size: Option<f32>,
}

/// What the shader draws on a hide. `hides.wgsl` has the same numbers.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Surface {
    #[default]
    Plain = 2,
    Fur,
    Plumage,
    Speckles,
    Vane,
    BarredVane,
    Disc,
    Gloss,
    Chitin,
    Scales,
    Scutes,
    OwlEye,
    WolfEye,
    RoachEye,
    TurtleEye,
}

pub(super) fn named<'de, D: Deserializer<'de>>(from: D) -> Result<&'static Hide, D::Error> {
    static HIDES: Reloadable<BTreeMap<String, Hide>> = Reloadable::new(|| content::parse("hides.toml"));
    let name = String::deserialize(from)?;
    HIDES.get(&name).ok_or_else(|| D::Error::custom(spelling::unknown("hide", &name, HIDES.keys().map(String::as_str))))
}

pub(super) fn named_if_any<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'static Hide>, D::Error> {
    named(from).map(Some)
}

impl Hide {
    /// Gives a vertex its colour, its surface and its place in the pattern, on flesh that runs from `first` to `last`.
    pub fn paint(&self, vertex: Vertex, first: &Form, last: &Form) -> Vertex {
        let (point, size) = (vertex.position, self.size.unwrap_or(1.0));
        let (extra, share) = match *first {
            Form::Feather(ref feather) => {
                let vane = feather.vane(point);
                (vane, 1.0 + vane.y * feather.half_width / feather.length)
            }
            Form::Ball { at, axes, radii } => {
                let (min, max) = first.bounds();
                let local = axes.mul_transpose_vec3(point - at) / radii;
                (self.over_ball(local, radii) / size, (max.y - point.y) / (max.y - min.y))
            }
            Form::Limb { from, .. } => {
                let (place, share) = round_limb(point, from, last.ends()[1]);
                (place / size, share)
            }
        };
        let colour = self.colour.0.lerp(self.to.unwrap_or(self.colour).0, smoothstep(0.1, 0.95, share));
        Vertex { colour: colour.extend(f32::from(self.surface as u8)), extra, ..vertex }
    }

    /// `local` is in radii. A hide without a size has one motif, which spans the ball's face.
    fn over_ball(&self, local: Vec3, radii: Vec3) -> Vec2 {
        let from_pole = local.xy().length().atan2(local.z);
        match (self.size, self.surface) {
            (None, _) => local.xy(),
            (_, Surface::Scutes) => local.xy().normalize_or_zero() * from_pole * radii.xy(),
            _ => Vec2::new(local.x.abs().atan2(local.y) * radii.x.midpoint(radii.y), from_pole * radii.z),
        }
    }
}

/// Metres round a limb from its top and along it, and the share of its length.
fn round_limb(point: Vec3, from: Vec4, to: Vec4) -> (Vec2, f32) {
    let (axis, length) = (to - from).xyz().normalize_and_length();
    let (offset, radius) = (point - from.xyz(), from.w.midpoint(to.w));
    let (along, out) = (offset.dot(axis), offset.reject_from_normalized(axis));
    let top = Vec3::new(0.0, axis.z.abs(), axis.y.abs() + 0.01).reject_from_normalized(axis);
    let within = along.clamp(0.0, length);
    let over_the_end = (along - within).atan2(out.length()) * radius;
    // Fur and feathers lie backwards and downwards, whichever way the limb is written.
    let lie = -(axis.y + axis.z).signum();
    (Vec2::new(out.cross(top).length().atan2(out.dot(top)) * radius, (within + over_the_end) * lie), along / length)
}
