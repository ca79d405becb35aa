//! Carries what was made for the usual cat, such as a hat or a white sock, to the same place on a cat of another shape.

use glam::{Affine3A, Quat, Vec3, Vec4, Vec4Swizzles};
use level::wardrobe::Peg;
use serde::Deserialize;

use super::{
    Body,
    body::{LumpName, Role},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Landmark {
    Skull,
    Eyes,
    Nose,
    Neck,
    Chest,
    Back,
    Forepaw,
    HindPaw,
    TailRoot,
    /// Most of the way along it.
    Tail,
    TailTip,
}

impl Landmark {
    pub fn of(peg: Peg) -> Self {
        match peg {
            Peg::Crown => Self::Skull,
            Peg::Face => Self::Eyes,
            Peg::Neck => Self::Neck,
            Peg::Back | Peg::Wings => Self::Back,
            Peg::Tail => Self::Tail,
        }
    }

    /// The chain that moves what is there.
    pub fn role(self) -> Role {
        match self {
            Self::Skull | Self::Eyes | Self::Nose => Role::Neck,
            Self::Neck | Self::Chest | Self::Back => Role::Spine,
            Self::Forepaw => Role::Foreleg,
            Self::HindPaw => Role::HindLeg,
            Self::TailRoot | Self::Tail | Self::TailTip => Role::Tail,
        }
    }

    /// Its place on a cat, and that cat's size there.
    fn on(self, cat: &Body) -> (Vec3, Vec3) {
        let lump = |name| cat.lump(name).map_or((Vec3::ZERO, Vec3::ONE), |lump| (lump.at, lump.radii));
        let joint = |joint: Vec4| (joint.xyz(), Vec3::splat(joint.w));
        let (spine, tail) = (&cat.chains[0].joints, cat.joints_of(Role::Tail));
        match self {
            Self::Skull => lump(LumpName::Skull),
            Self::Eyes => (cat.face.eye.with_x(0.0), lump(LumpName::Skull).1.with_x(cat.face.eye.x * 2.2)),
            Self::Nose => (cat.face.nose, lump(LumpName::Skull).1),
            Self::Neck => joint(cat.chains[1].joints[0]),
            Self::Chest => lump(LumpName::Chest),
            Self::Back => (spine[1].xyz(), Vec3::splat(spine[1].w).with_z(spine[2].z - spine[0].z)),
            Self::Forepaw => lump(LumpName::Forepaw),
            Self::HindPaw => lump(LumpName::HindPaw),
            Self::TailRoot => (tail[0].xyz(), Vec3::splat(spine[2].z - spine[0].z)),
            Self::Tail => joint(tail[tail.len() * 2 / 3]),
            Self::TailTip => joint(tail[tail.len() - 1]),
        }
    }

    /// From the usual cat's space to this one's, hereabouts.
    pub fn fit(self, cat: &Body) -> Affine3A {
        let ((from, usual), (to, size)) = (self.on(Body::written("cat")), self.on(cat));
        Affine3A::from_scale_rotation_translation(size / usual, Quat::IDENTITY, to) * Affine3A::from_translation(-from)
    }

    /// The same for a point that has a radius.
    pub fn carry(self, cat: &Body, ball: Vec4) -> Vec4 {
        let fit = self.fit(cat);
        fit.transform_point3(ball.xyz()).extend(ball.w * fit.matrix3.x_axis.x.midpoint(fit.matrix3.y_axis.y))
    }
}
