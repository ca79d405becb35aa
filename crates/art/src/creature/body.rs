//! A body as data. It stands at the origin and faces +z, so that +x is its left.

use std::{collections::BTreeMap, ops::Range};

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use level::{
    Colour,
    content::{self, Reloadable},
    wardrobe::Peg,
};
use serde::Deserialize;

use super::{
    clips::Clip,
    gait::{CATS, Gait},
    hide::{self, Hide},
    shape::{self, Shape},
};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// Its size beside the cat's, for which clips and gaits are written.
    pub scale: f32,
    /// The size of its mesh's cells beside the cat's, if that is not its scale.
    pub(super) grain: Option<f32>,
    pub(super) seat: Option<Vec3>,
    pub coat: Coat,
    pub face: Face,
    pub(super) chains: Vec<Chain>,
    #[serde(default)]
    pub(super) lumps: Vec<Lump>,
    #[serde(default)]
    pub(super) marks: Vec<Mark>,
    /// In place of lumps and marks, on a body whose chains have hides.
    #[serde(default, deserialize_with = "shape::unrolled")]
    pub(super) shapes: Vec<Shape>,
    #[serde(default)]
    pub(super) whiskers: Whiskers,
    #[serde(default)]
    pub(super) gear: Vec<Gear>,
    /// Clips of its own, by the name of the one that each replaces.
    #[serde(default)]
    clips: BTreeMap<String, String>,
    /// In place of the cat's.
    gaits: Option<Vec<Gait>>,
    /// The fewest strides that it takes in a second, in place of the cat's.
    pub(super) shuffle: Option<f32>,
    /// Degrees by which a raised tail is carried to the left, so that from behind it hides neither head nor aim.
    #[serde(default)]
    pub(super) tail_lean: f32,
    /// The metres by which a design has lengthened its legs.
    #[serde(skip)]
    pub lifted: f32,
    /// How far a design lets it sink, as a share of what its clips ask.
    #[serde(skip)]
    pub(super) crouch: Option<f32>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub fur: Colour,
    pub stripes: Colour,
    pub pale: Colour,
    pub skin: Colour,
    pub eyes: Colour,
}

/// What the shader paints, since it is finer than the mesh.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Face {
    /// The centre of the left eye.
    pub eye: Vec3,
    pub eye_radii: Vec2,
    /// Degrees by which the eyes look outwards.
    pub eye_splay: f32,
    pub nose: Vec3,
    /// The size of the nose and mouth beside the cat's.
    pub muzzle_scale: f32,
    /// How far the upper lids hang at rest, and how steeply they slope down to the nose.
    #[serde(default)]
    pub lids: Vec2,
}

/// A row of joints, each a point and a radius. Every joint is a bone, and flesh runs from each to the next.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Chain {
    pub role: Role,
    pub joints: Vec<Vec4>,
    #[serde(default)]
    pub blend: f32,
    /// Its depth along z as a share of its width.
    pub flatten: Option<f32>,
    /// In place of the coat.
    #[serde(default, deserialize_with = "hide::named_if_any")]
    pub hide: Option<&'static Hide>,
    /// For a leg: its knee bends the way that it is modelled, and not ahead or back.
    #[serde(default)]
    pub sprawls: bool,
    /// For a jaw: the degrees by which it opens.
    #[serde(default)]
    pub gape: f32,
    /// For a wing that closes like a fan: one for each joint.
    #[serde(default)]
    pub folds: Vec<Fold>,
    /// Which part of a graft it came with.
    #[serde(skip)]
    pub part: usize,
    /// Its bones' indices, and that of the bone that it hangs from. Set on loading.
    #[serde(skip)]
    pub bones: Range<usize>,
    #[serde(skip)]
    pub parent: usize,
}

/// Where a joint of the left wing lies when that is closed. Angles are degrees.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fold {
    /// How far outwards from straight back its feathers point as modelled. They close by as much.
    #[serde(default)]
    pub rib: f32,
    /// From the first joint as modelled.
    pub at: Vec3,
    /// To the left, nose up, and left side up.
    pub turn: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    /// From the hips to the chest. It comes first.
    Spine,
    /// It comes second, and its last joint is the head.
    Neck,
    Foreleg,
    MiddleLeg,
    HindLeg,
    Tail,
    Ear,
    /// From its hinge.
    Jaw,
    /// Modelled spread, along +x.
    Wing,
}

impl Role {
    pub fn is_leg(self) -> bool {
        matches!(self, Self::Foreleg | Self::MiddleLeg | Self::HindLeg)
    }
}

/// An ellipsoid of flesh on the nearest joint of a chain with the role `on`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lump {
    pub name: Option<LumpName>,
    pub on: Role,
    pub at: Vec3,
    pub radii: Vec3,
    /// The point and the radius that it tapers to, if it is a lock of fur.
    pub tip: Option<Vec4>,
    pub blend: f32,
    #[serde(skip)]
    pub bone: usize,
}

/// What a design knows a cat's lump by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum LumpName {
    Skull,
    Cheek,
    Tuft,
    Muzzle,
    Chest,
    Forepaw,
    HindPaw,
}

/// Paints the skin that lies within a tapered limb.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mark {
    pub paint: Paint,
    pub from: Vec4,
    pub to: Vec4,
    /// 1 for the left alone, and -1 for the right.
    pub side: Option<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Paint {
    Pale,
    Skin,
}

/// A prop that is fixed to a bone: a shell, a saddle, a beak.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gear {
    pub prop: String,
    pub on: Peg,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Whiskers {
    pub root: Vec3,
    pub tips: Vec<Vec3>,
}

static BODIES: Reloadable<BTreeMap<String, Body>> = Reloadable::new(|| {
    let read = |name: String| (name.clone(), content::parse(&format!("bodies/{name}.toml")));
    Body::names().into_iter().map(read).collect()
});

impl Body {
    pub fn names() -> Vec<String> {
        content::names_in("bodies")
    }

    /// One that is not defined is a cat.
    pub fn load(name: &str) -> Self {
        Self::written(name).clone().completed()
    }

    pub fn name_of(name: &str) -> &'static str {
        content::look_up(&BODIES, "body", name).map_or("cat", |(name, _)| name)
    }

    /// As its file has it, with no right side and no bones.
    pub(super) fn written(name: &str) -> &'static Self {
        &BODIES[Self::name_of(name)]
    }

    /// Files describe the middle and the left side. This mirrors whatever is off the middle, and numbers the bones.
    pub(super) fn completed(self) -> Self {
        let mut body = self;
        body.shapes = body.shapes.iter().flat_map(|shape| [Some(shape.clone()), shape.mirrored()]).flatten().collect();
        let right_chains = body.chains.iter().filter(|chain| chain.joints[0].x != 0.0).map(|chain| Chain {
            joints: chain.joints.iter().map(|joint| joint.with_x(-joint.x)).collect(),
            ..chain.clone()
        });
        body.chains.extend(right_chains.collect::<Vec<_>>());
        let right_lumps = body.lumps.iter().filter(|lump| lump.at.x != 0.0);
        let mirrored =
            |lump: &Lump| Lump { at: lump.at.with_x(-lump.at.x), tip: lump.tip.map(|tip| tip.with_x(-tip.x)), ..*lump };
        body.lumps.extend(right_lumps.map(mirrored).collect::<Vec<_>>());

        let mut first = 0;
        for chain in &mut body.chains {
            chain.bones = first..first + chain.joints.len();
            first = chain.bones.end;
        }
        for index in 0..body.chains.len() {
            let Chain { role, ref joints, .. } = body.chains[index];
            let on = if matches!(role, Role::Ear | Role::Jaw) { Role::Neck } else { Role::Spine };
            body.chains[index].parent = body.nearest_bone(on, joints[0].xyz());
        }
        for index in 0..body.lumps.len() {
            body.lumps[index].bone = body.nearest_bone(body.lumps[index].on, body.lumps[index].at);
        }
        body
    }

    pub(super) fn lump(&self, name: LumpName) -> Option<&Lump> {
        self.lumps.iter().find(|lump| lump.name == Some(name))
    }

    /// Those of the first chain that has this role.
    pub(super) fn joints_of(&self, role: Role) -> &[Vec4] {
        self.chains.iter().find(|chain| chain.role == role).map_or(&[], |chain| &chain.joints)
    }

    fn nearest_bone(&self, role: Role, to: Vec3) -> usize {
        let joints = self.chains.iter().filter(|chain| chain.role == role);
        let joints = joints.flat_map(|chain| chain.joints.iter().zip(chain.bones.clone()));
        joints.min_by(|a, b| a.0.xyz().distance(to).total_cmp(&b.0.xyz().distance(to))).map_or(0, |(_, bone)| bone)
    }

    /// The chain with this role, and the bone of it, that carry a shape which begins at `root`.
    pub(super) fn bearer(&self, role: Role, root: Vec3) -> (&Chain, usize) {
        let chains = self.chains.iter().filter(|chain| chain.role == role);
        let bones = chains.flat_map(|chain| (0..chain.joints.len()).map(move |joint| (chain, joint)));
        let distance = |&(chain, joint): &(&Chain, usize)| {
            let next = if role.is_leg() { (joint + 1).min(chain.joints.len() - 1) } else { joint };
            chain.point(joint).midpoint(chain.point(next)).distance(root)
        };
        let (chain, joint) = bones.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or((&self.chains[0], 0));
        (chain, chain.bones.start + joint)
    }

    /// Whether each piece of it has a hide of its own, rather than all of it one coat.
    pub fn has_hides(&self) -> bool {
        self.chains[0].hide.is_some()
    }

    /// Where a rider's feet go, at rest.
    pub fn seat(&self) -> Vec3 {
        let back = self.chains[0].joints[self.back_bone()];
        self.seat.unwrap_or(back.xyz() + Vec3::Y * back.w)
    }

    /// The bone at the end of each leg.
    pub fn paw_bones(&self) -> impl Iterator<Item = usize> {
        self.legs().map(|leg| leg.bones.end - 1)
    }

    /// From its root to its tip.
    pub fn tail_bones(&self) -> Range<usize> {
        self.chains.iter().find(|chain| chain.role == Role::Tail).map(|tail| tail.bones.clone()).unwrap_or_default()
    }

    /// Where each bone is at rest. None is turned there.
    pub fn rest(&self) -> Vec<Vec3> {
        self.chains.iter().flat_map(|chain| &chain.joints).map(|joint| joint.xyz()).collect()
    }

    pub(super) fn clip(&self, name: &str) -> &'static Clip {
        Clip::named(self.clips.get(name).map_or(name, String::as_str))
    }

    pub(super) fn gaits(&self) -> &[Gait] {
        self.gaits.as_ref().unwrap_or(&CATS.gaits)
    }

    pub fn head_bone(&self) -> usize {
        self.chains[1].bones.end - 1
    }

    pub(super) fn back_bone(&self) -> usize {
        self.chains[0].joints.len() / 2
    }

    /// The bone that moves a `point` of something worn, whose centre is at `middle`.
    pub(super) fn bone_for(&self, peg: Peg, middle: Vec3, point: Vec3) -> usize {
        match peg {
            Peg::Crown | Peg::Face => self.head_bone(),
            Peg::Neck => self.chains[1].bones.start,
            Peg::Back => self.back_bone(),
            Peg::Tail => self.nearest_bone(Role::Tail, middle),
            Peg::Wings => self.nearest_bone(Role::Wing, point),
        }
    }

    pub(super) fn legs(&self) -> impl Iterator<Item = &Chain> {
        self.chains.iter().filter(|chain| chain.role.is_leg())
    }
}

impl Chain {
    pub fn point(&self, joint: usize) -> Vec3 {
        self.joints[joint].xyz()
    }

    pub fn end(&self) -> Vec3 {
        self.point(self.joints.len() - 1)
    }

    /// 1 on the left, and -1 on the right.
    pub fn side(&self) -> f32 {
        self.joints[0].x.signum()
    }
}
