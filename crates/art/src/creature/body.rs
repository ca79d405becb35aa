//! A body as data. It stands at the origin and faces +z, so that +x is its left.

use std::{collections::BTreeMap, ops::Range};

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use level::{Colour, content, wardrobe::Peg};
use serde::Deserialize;

use super::{
    clips::{CLIPS, Clip},
    gait::{CATS, Gait},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// Its size beside the cat's, for which clips and gaits are written.
    pub scale: f32,
    pub coat: Coat,
    pub face: Face,
    pub(super) chains: Vec<Chain>,
    pub(super) lumps: Vec<Lump>,
    pub(super) marks: Vec<Mark>,
    #[serde(default)]
    pub(super) whiskers: Whiskers,
    #[serde(default)]
    pub(super) gear: Vec<Gear>,
    /// Clips of its own, by the name of the one that each replaces.
    #[serde(default)]
    clips: BTreeMap<String, String>,
    /// In place of the cat's.
    gaits: Option<Vec<Gait>>,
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
    /// Its bones' indices, and that of the bone that it hangs from. Set on loading.
    #[serde(skip)]
    pub bones: Range<usize>,
    #[serde(skip)]
    pub parent: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    /// From the hips to the chest. It comes first.
    Spine,
    /// It comes second, and its last joint is the head.
    Neck,
    Foreleg,
    HindLeg,
    Tail,
    Ear,
    /// Modelled spread, along +x.
    Wing,
}

impl Role {
    pub fn is_leg(self) -> bool {
        matches!(self, Self::Foreleg | Self::HindLeg)
    }
}

/// An ellipsoid of flesh on the nearest joint of a chain with the role `on`.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lump {
    pub on: Role,
    pub at: Vec3,
    pub radii: Vec3,
    pub blend: f32,
    #[serde(skip)]
    pub bone: usize,
}

/// Paints the skin that lies within a tapered limb.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mark {
    pub paint: Paint,
    pub from: Vec4,
    pub to: Vec4,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Paint {
    Pale,
    Skin,
}

/// A prop that is fixed to a bone: a shell, a saddle, a beak.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gear {
    pub prop: String,
    pub on: Peg,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Whiskers {
    pub root: Vec3,
    pub tips: Vec<Vec3>,
}

impl Body {
    pub fn names() -> Vec<String> {
        content::names_in("bodies")
    }

    /// The file describes the middle and the left side. Whatever is off the middle is mirrored here.
    pub fn load(name: &str) -> Self {
        let mut body: Self = content::parse(&format!("bodies/{name}.toml"));
        let right_chains = body.chains.iter().filter(|chain| chain.joints[0].x != 0.0).map(|chain| Chain {
            joints: chain.joints.iter().map(|joint| joint.with_x(-joint.x)).collect(),
            ..chain.clone()
        });
        body.chains.extend(right_chains.collect::<Vec<_>>());
        let right_lumps = body.lumps.iter().filter(|lump| lump.at.x != 0.0);
        body.lumps.extend(right_lumps.map(|lump| Lump { at: lump.at.with_x(-lump.at.x), ..*lump }).collect::<Vec<_>>());

        let mut first = 0;
        for chain in &mut body.chains {
            chain.bones = first..first + chain.joints.len();
            first = chain.bones.end;
        }
        for index in 0..body.chains.len() {
            let Chain { role, ref joints, .. } = body.chains[index];
            let on = if role == Role::Ear { Role::Neck } else { Role::Spine };
            body.chains[index].parent = body.nearest_bone(on, joints[0].xyz());
        }
        for index in 0..body.lumps.len() {
            body.lumps[index].bone = body.nearest_bone(body.lumps[index].on, body.lumps[index].at);
        }
        body
    }

    fn nearest_bone(&self, role: Role, to: Vec3) -> usize {
        let joints = self.chains.iter().filter(|chain| chain.role == role);
        let joints = joints.flat_map(|chain| chain.joints.iter().zip(chain.bones.clone()));
        joints.min_by(|a, b| a.0.xyz().distance(to).total_cmp(&b.0.xyz().distance(to))).map_or(0, |(_, bone)| bone)
    }

    /// Where each bone is at rest. None is turned there.
    pub fn rest(&self) -> Vec<Vec3> {
        self.chains.iter().flat_map(|chain| &chain.joints).map(|joint| joint.xyz()).collect()
    }

    pub(super) fn clip(&self, name: &str) -> &'static Clip {
        &CLIPS[self.clips.get(name).map_or(name, String::as_str)]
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
