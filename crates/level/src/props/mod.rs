//! The catalogue of props. A prop is a list of simple shapes, which the art meshes and the rules collide with.

mod items;
mod shape;

use std::{collections::BTreeMap, f32::consts::TAU, sync::OnceLock};

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec4Swizzles};
pub use items::{Item, ItemSort, current_name, is_prey, items, items_of};
use serde::Deserialize;
pub use shape::{Shape, carve, sphere_points};

use crate::{
    Colour, Kind, Material, Season, Volume,
    content::{self, Reloadable},
    kinds::Effect,
};

/// Every prop of `content/props/`, by name.
pub fn all() -> &'static BTreeMap<String, Prop> {
    static PROPS: Reloadable<BTreeMap<String, Prop>> = Reloadable::new(|| {
        let named = |(name, prop): (String, Prop)| (name.clone(), Prop { name, ..prop });
        content::parse_folder("props").into_iter().map(named).collect()
    });
    &PROPS
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    #[serde(skip)]
    pub name: String,
    pub parts: Vec<Part>,
    /// What paws feel on its solid parts.
    #[serde(default)]
    pub material: Material,
    /// The radius that scattering leaves clear round it.
    #[serde(default)]
    pub room: f32,
    /// The radius of the shade that it paints on the terrain when shadows are off.
    #[serde(default)]
    pub shade: f32,
    /// The radius round it in which no grass grows.
    #[serde(default)]
    pub bare: f32,
    /// The radius round it in which a stalking cat is hidden.
    #[serde(default)]
    pub cover: f32,
    /// The seasons in which it is there. With none, all year.
    #[serde(default)]
    pub seasons: Vec<Season>,
    /// Its foliage keeps its colour all year.
    #[serde(default)]
    pub evergreen: bool,
    /// Degrees a second about its own x, y and z.
    #[serde(default)]
    pub spin: Vec3,
    /// In kilograms, for a prop that can be loose. The next five say what it then does.
    pub mass: Option<f32>,
    #[serde(default)]
    pub floats: bool,
    #[serde(default)]
    pub smashes: bool,
    /// It collides as a ball, which any cat can push.
    #[serde(default)]
    pub rolls: bool,
    /// The share of its speed that it keeps in a bounce.
    pub bounce: Option<f32>,
    /// What is heard as it is knocked, in place of a clatter.
    pub rings: Option<String>,
    pub light: Option<Light>,
    #[serde(default)]
    pub climbs: Vec<Climb>,
    /// Whether the cats of a living level find their way over it.
    #[serde(default)]
    pub floor: bool,
    /// Whether it is a view that no cat can get to, and so need not be solid.
    #[serde(default)]
    pub backdrop: bool,
    /// Whether it tells the way to the nearest landmarks.
    #[serde(default)]
    pub signpost: bool,
    /// The things that come with each copy.
    #[serde(default)]
    pub holds: Vec<Held>,
    /// Whether those take its place, as a live hen does that of a model of one.
    #[serde(default)]
    pub replaced: bool,
    /// The prop that stands in for it wherever it is not loose, so that only what moves looks as if it would.
    when_fixed: Option<String>,
    #[serde(skip)]
    hulls: OnceLock<Vec<Vec<Vec3>>>,
    #[serde(skip)]
    hull_sizes: OnceLock<Vec<Vec3>>,
    #[serde(skip)]
    bounds: OnceLock<Volume>,
    #[serde(skip)]
    lines: OnceLock<Vec<[Vec3; 2]>>,
    #[serde(skip)]
    fields: OnceLock<Vec<(Volume, Effect)>>,
}

/// A trunk, a ladder, a net or some ivy: a line up which a cat can climb.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climb {
    #[serde(default)]
    pub from: Vec3,
    pub to: Vec3,
    /// From the line to the bark.
    #[serde(default)]
    pub radius: f32,
    /// From the line to one side of something flat. It reaches as far to the other.
    #[serde(default)]
    pub side: Vec3,
}

/// A thing that comes with a prop, such as a jar on a dresser.
#[derive(Debug, Deserialize)]
pub struct Held {
    #[serde(default)]
    pub at: Vec3,
    #[serde(default)]
    pub facing: f32,
    #[serde(flatten)]
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub at: Vec3,
    pub range: f32,
    pub colour: Colour,
}

#[derive(Debug, Deserialize)]
pub struct Part {
    #[serde(flatten)]
    pub shape: Shape,
    #[serde(default)]
    at: Vec3,
    /// Degrees about x, then z, then y.
    #[serde(default)]
    turn: Vec3,
    repeat: Option<Repeat>,
    /// Adds a copy with x mirrored.
    #[serde(default)]
    mirror: bool,
    pub colour: Colour,
    /// The colour at its top, if that differs.
    pub top: Option<Colour>,
    /// The colour of what faces up, such as moss or flour.
    pub dusting: Option<Colour>,
    #[serde(default)]
    pub solid: bool,
    /// Solid but not drawn: a plain stand-in for parts too fine to collide with.
    #[serde(default)]
    pub hidden: bool,
    /// It yields to a cat, as straw and smoke do, and so is rightly not solid.
    #[serde(default)]
    pub soft: bool,
    /// Whether a cat can balance along the top of this limb.
    #[serde(default)]
    pub walk: bool,
    /// The effect of touching it, as flames burn and water wets.
    gives: Option<Effect>,
    /// From 0, lit by the sun, to 1, lit by itself.
    #[serde(default)]
    pub glow: f32,
    /// Metres that the wind moves its top.
    #[serde(default)]
    pub sway: f32,
    /// It takes the colour that the player gives to a piece of the town.
    #[serde(default)]
    pub dyed: bool,
    /// Whether it fades when it hides the player.
    #[serde(default)]
    pub foliage: bool,
    /// Its opacity at its top, if it is a shaft of light or a web. It thins to nothing at its foot.
    pub sheer: Option<f32>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Repeat {
    count: u32,
    #[serde(default)]
    step: Vec3,
    /// Degrees about the prop's origin.
    #[serde(default)]
    turn: Vec3,
}

impl Part {
    /// From the shape's own space to the prop's, once for each copy.
    pub fn copies(&self) -> impl Iterator<Item = Affine3A> {
        let turn = |degrees: Vec3| {
            let radians = degrees * (TAU / 360.0);
            Quat::from_euler(EulerRot::YZX, radians.y, radians.z, radians.x)
        };
        let own = Affine3A::from_rotation_translation(turn(self.turn), self.at);
        let repeat = self.repeat.unwrap_or(Repeat { count: 1, step: Vec3::ZERO, turn: Vec3::ZERO });
        let sides: &[f32] = if self.mirror { &[1.0, -1.0] } else { &[1.0] };
        sides.iter().flat_map(move |side| {
            (0..repeat.count).map(move |copy| {
                let moved =
                    Affine3A::from_rotation_translation(turn(repeat.turn * copy as f32), repeat.step * copy as f32);
                Affine3A::from_scale(Vec3::new(*side, 1.0, 1.0)) * moved * own
            })
        })
    }
}

impl Prop {
    /// The prop that is shown where this one is placed and cannot move.
    pub(crate) fn as_fixed(&'static self) -> &'static Self {
        self.when_fixed.as_ref().map_or(self, |name| &all()[name])
    }

    /// Whether it names other props or things.
    pub(crate) fn brings_others(&self) -> bool {
        !self.holds.is_empty() || self.replaced || self.when_fixed.is_some()
    }

    /// The corners of each solid part's convex hull, in the prop's space.
    pub fn hulls(&self) -> &[Vec<Vec3>] {
        self.hulls.get_or_init(|| self.parts.iter().filter(|part| part.solid).flat_map(Part::corners).collect())
    }

    /// Whether all that is solid of it, at this scale, is thin or small: posts, rails, trunks and furniture.
    /// The camera goes through such a prop, which fades, and does not dodge it.
    pub fn is_slight(&self, scale: Vec3) -> bool {
        /// Metres: the girth of a post, and the thickness and the breadth of a panel.
        const POST: f32 = 0.95;
        const PANEL: [f32; 2] = [0.35, 1.45];
        let sizes = || self.hulls().iter().filter_map(|corners| Some(Volume::around(corners.iter().copied())?.size));
        self.hull_sizes.get_or_init(|| sizes().collect()).iter().all(|size| {
            let size = size * scale;
            let (least, middle) = (size.min_element(), size.element_sum() - size.min_element() - size.max_element());
            middle < POST || least < PANEL[0] && middle < PANEL[1]
        })
    }

    /// Whether it is a low plant with nothing solid, which bends out of the way of the cat and of the camera.
    pub fn yields(&self, scale: Vec3) -> bool {
        /// Metres.
        const TALLEST: f32 = 2.2;
        let is_a_stalk = |part: &Part| part.sway > 0.0 && !part.foliage;
        let is_low = self.size().y * scale.y < TALLEST && self.bounds().bottom() < 0.1;
        is_low
            && self.hulls().is_empty()
            && self.parts.iter().filter(|it| is_a_stalk(it)).count() * 2 > self.parts.len()
    }

    /// The ends of each straight stretch along which a cat can balance.
    pub fn lines(&self) -> &[[Vec3; 2]] {
        self.lines.get_or_init(|| self.parts.iter().filter(|part| part.walk).flat_map(Part::lines).collect())
    }

    /// The box round each part that gives an effect.
    pub fn fields(&self) -> &[(Volume, Effect)] {
        let field =
            |part: &Part| part.gives.and_then(|effect| Some((Volume::around(part.corners().flatten())?, effect)));
        self.fields.get_or_init(|| self.parts.iter().filter_map(field).collect())
    }

    pub fn size(&self) -> Vec3 {
        self.bounds().size
    }

    /// A box round all that is drawn of it, roughly.
    pub fn bounds(&self) -> Volume {
        let corners = || self.parts.iter().filter(|part| !part.hidden).flat_map(Part::corners).flatten();
        *self.bounds.get_or_init(|| Volume::around(corners()).unwrap_or(Volume::between(Vec3::ZERO, Vec3::ZERO)))
    }
}

impl Part {
    /// How many copies stand in a ring about the prop's axis, as the staves of a barrel do, if they do.
    pub fn ring(&self) -> Option<u32> {
        let is_a_ring = |it: &Repeat| it.step == Vec3::ZERO && (it.turn.y * it.count as f32 - 360.0).abs() < 1.0;
        self.repeat.filter(is_a_ring).map(|repeat| repeat.count)
    }

    fn lines(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let joints = if let Shape::Limb(joints) = &self.shape { &joints[..] } else { &[] };
        self.copies().flat_map(move |copy| {
            let top = move |joint: glam::Vec4| copy.transform_point3(joint.xyz()) + Vec3::Y * joint.w;
            joints.array_windows().map(move |ends| ends.map(top))
        })
    }

    /// Points on the outside of each copy.
    pub fn corners(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let corners = self.shape.corners();
        self.copies().map(move |copy| corners.iter().map(|corner| copy.transform_point3(*corner)).collect())
    }
}
