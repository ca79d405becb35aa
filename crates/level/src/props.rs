//! The catalogues of props and items. A prop is a list of simple shapes, which the art meshes and the rules collide with.

use std::{collections::BTreeMap, f32::consts::TAU, sync::OnceLock};

use glam::{Affine3A, EulerRot, IVec3, Quat, Vec2, Vec3, Vec4, Vec4Swizzles};
use serde::Deserialize;

use crate::{
    Colour, Material, Season, Volume,
    content::{self, Reloadable},
    kinds::Effect,
    noise,
};

/// Every prop of `content/props/`, by name.
pub fn all() -> &'static BTreeMap<String, Prop> {
    static PROPS: Reloadable<BTreeMap<String, Prop>> = Reloadable::new(|| {
        let named = |(name, prop): (String, Prop)| (name.clone(), Prop { name, ..prop });
        content::parse_folder("props").into_iter().map(named).collect()
    });
    &PROPS
}

/// Every item of `content/items.toml`, by name. Each looks like the prop of the same name.
pub fn items() -> &'static BTreeMap<String, Item> {
    static ITEMS: Reloadable<BTreeMap<String, Item>> = Reloadable::new(|| content::parse("items.toml"));
    &ITEMS
}

/// Today's name for an item that a save names. `None` if the game no longer has it.
pub fn current_name(saved: &str) -> Option<&'static String> {
    current_name_among(items(), saved)
}

fn current_name_among<'a>(items: &'a BTreeMap<String, Item>, saved: &str) -> Option<&'a String> {
    let renamed = || items.iter().find(|(_, item)| item.formerly.iter().any(|name| name == saved));
    items.get_key_value(saved).or_else(renamed).map(|(name, _)| name)
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub title: String,
    pub remark: String,
    pub sort: ItemSort,
    /// The names that it had in earlier releases, by which saves may know it.
    #[serde(default)]
    pub formerly: Vec<String>,
    #[serde(default)]
    pub heals: f32,
    /// The effect that it brings on, and those that it ends.
    pub gives: Option<Effect>,
    #[serde(default)]
    pub cures: Vec<Effect>,
    /// The seconds after which another is there, so that a puzzle that needs it cannot be lost.
    pub regrows: Option<f32>,
    /// The seasons in which it grows. With none, all year.
    #[serde(default)]
    pub seasons: Vec<Season>,
    /// How much of a belly of 100 it fills, and how many shots it charges.
    #[serde(default)]
    pub feeds: f32,
    #[serde(default)]
    pub charges: f32,
    /// Whether being given it wins the level.
    #[serde(default)]
    pub wins: bool,
    /// In acorns.
    #[serde(default)]
    pub price: u32,
    /// One of Lucide's icons, and its colour, for what goes in the bag.
    pub badge: Option<(String, Colour)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemSort {
    /// Used up at once.
    Food,
    /// One of a work's hidden things.
    Keepsake,
    /// Given in a talk.
    Gift,
    /// Wins the work.
    Coil,
    Prey,
    Herb,
    Trinket,
}

impl ItemSort {
    /// Whether the cat may have many, in its bag.
    pub fn stacks(self) -> bool {
        matches!(self, Self::Prey | Self::Herb | Self::Trinket)
    }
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
    /// The seasons in which it is there, if it is not solid. With none, all year.
    #[serde(default)]
    pub seasons: Vec<Season>,
    /// Its foliage keeps its colour all year.
    #[serde(default)]
    pub evergreen: bool,
    /// Degrees a second about its own x, y and z.
    #[serde(default)]
    pub spin: Vec3,
    /// In kilograms, for a prop that can be loose.
    pub mass: Option<f32>,
    pub light: Option<Light>,
    pub trunk: Option<Trunk>,
    #[serde(skip)]
    hulls: OnceLock<Vec<Vec<Vec3>>>,
    #[serde(skip)]
    hull_sizes: OnceLock<Vec<Vec3>>,
    #[serde(skip)]
    size: OnceLock<Vec3>,
}

/// An upright round the prop's origin that a cat can climb.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trunk {
    pub radius: f32,
    pub height: f32,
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
    /// From 0, lit by the sun, to 1, lit by itself.
    #[serde(default)]
    pub glow: f32,
    /// Metres that the wind moves its top.
    #[serde(default)]
    pub sway: f32,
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

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A bevelled box of this size.
    Box(Vec3),
    /// An ellipsoid with these radii.
    Ball(Vec3),
    /// A profile of radius and height, from the bottom up, turned about y.
    Lathe(Vec<Vec2>),
    /// A lathe with a scalloped skirt: the tier of a pine.
    Tier(Vec<Vec2>),
    /// A tube through points, each with its radius.
    Limb(Vec<Vec4>),
    /// Balls, each a centre and a radius, melted into one lumpy shape.
    Lumps(Vec<Vec4>),
    /// A convex outline in x and y, anticlockwise, with a depth along z.
    Prism { outline: Vec<Vec2>, depth: f32 },
    /// A flat star of petals that faces up.
    Flower { radius: f32, petals: u32 },
    /// A feathered leaf, `width` to each side in x. It sets out for `bend` and curves to `tip`, which are each a z and a y.
    Frond { bend: Vec2, tip: Vec2, width: f32 },
    /// An ellipsoid cut by planes.
    Rock { radii: Vec3, seed: i32 },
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

    /// That of a box round all that is drawn of it, roughly.
    pub fn size(&self) -> Vec3 {
        let corners = || self.parts.iter().filter(|part| !part.hidden).flat_map(Part::corners).flatten();
        *self.size.get_or_init(|| Volume::around(corners()).map_or(Vec3::ZERO, |volume| volume.size))
    }
}

impl Part {
    /// Points on the outside of each copy.
    fn corners(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let corners = self.shape.corners();
        self.copies().map(move |copy| corners.iter().map(|corner| copy.transform_point3(*corner)).collect())
    }
}

impl Shape {
    fn corners(&self) -> Vec<Vec3> {
        let ring = |radius: f32| (0..10).map(move |side| crate::heading(side as f32 * 36.0) * radius);
        match self {
            Self::Box(size) => Volume::between(-size / 2.0, size / 2.0).corners().into(),
            Self::Ball(radii) => sphere_points(48).map(|point| point * radii).collect(),
            Self::Lathe(profile) | Self::Tier(profile) => {
                profile.iter().flat_map(|point| ring(point.x).map(|corner| corner.with_y(point.y))).collect()
            }
            Self::Limb(joints) => {
                joints.iter().flat_map(|joint| ring(joint.w).map(|side| joint.xyz() + side)).collect()
            }
            Self::Lumps(balls) => {
                balls.iter().flat_map(|ball| sphere_points(32).map(|point| ball.xyz() + point * ball.w)).collect()
            }
            Self::Prism { outline, depth } => {
                outline.iter().flat_map(|point| [point.extend(-depth / 2.0), point.extend(depth / 2.0)]).collect()
            }
            Self::Flower { radius, .. } => ring(*radius).collect(),
            Self::Frond { bend, tip, width } => {
                vec![
                    Vec3::ZERO,
                    Vec3::new(-width, bend.y, bend.x),
                    Vec3::new(*width, bend.y, bend.x),
                    Vec3::new(0.0, tip.y, tip.x),
                ]
            }
            Self::Rock { radii, seed } => sphere_points(96).map(|point| carve(point, *seed) * radii).collect(),
        }
    }
}

/// Pulls a point of the unit sphere in to the surface of the rock that `seed` cuts from it.
pub fn carve(direction: Vec3, seed: i32) -> Vec3 {
    const CUTS: u32 = 13;
    let cuts = sphere_points(CUTS).zip(0..).map(|(even, cut)| {
        let roll = |which| noise::hash(IVec3::new(seed, cut, which));
        let normal = (even + Vec3::new(roll(0), roll(1), roll(2)) * 0.7 - 0.35).normalize();
        (0.66 + 0.2 * roll(3)) / direction.dot(normal).max(f32::EPSILON)
    });
    direction * cuts.fold(1.0, f32::min)
}

/// Points spread evenly over the unit sphere, along a golden spiral.
pub fn sphere_points(count: u32) -> impl Iterator<Item = Vec3> {
    const GOLDEN_ANGLE: f32 = 137.507_77;
    (0..count).map(move |index| {
        let y = 1.0 - 2.0 * (index as f32 + 0.5) / count as f32;
        (crate::heading(index as f32 * GOLDEN_ANGLE) * (1.0 - y * y).sqrt()).with_y(y)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renamed_item_is_found_by_its_former_name_and_a_removed_one_is_not() {
        let items =
            toml::from_str("herring = { title = '', remark = '', sort = 'food', formerly = ['kipper'] }").unwrap();
        let found = ["herring", "kipper", "bloater"].map(|saved| current_name_among(&items, saved).map(String::as_str));
        assert_eq!(found, [Some("herring"), Some("herring"), None]);
    }
}
