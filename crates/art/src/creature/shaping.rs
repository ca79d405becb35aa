//! Gives a cat's or a kitten's body the shape of a design. `content/design/shapes.toml` describes the fields.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use level::{
    content::{self, Reloadable},
    design::{Shape, Trait},
};
use serde::Deserialize;

use super::{
    Body,
    body::{Lump, LumpName, Mark, Paint, Role},
    landmarks::Landmark,
};

static EDITS: Reloadable<BTreeMap<Trait, BTreeMap<String, Edit>>> =
    Reloadable::new(|| content::parse("design/shapes.toml"));

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Edit {
    lift: f32,
    girth: BTreeMap<Role, f32>,
    swell: BTreeMap<LumpName, Vec3>,
    shift: BTreeMap<LumpName, Vec3>,
    eyes: Option<Eyes>,
    ear: Option<Vec<Vec4>>,
    tail: Option<Vec<Vec4>>,
    locks: Vec<Limb>,
    white: Vec<Limb>,
    whiskers: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Eyes {
    size: Option<Vec2>,
    slope: f32,
    lids: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Limb {
    near: Landmark,
    from: Vec4,
    to: Vec4,
    side: Option<f32>,
}

impl Limb {
    fn ends_on(&self, cat: &Body) -> [Vec4; 2] {
        [self.from, self.to].map(|end| self.near.carry(cat, end))
    }
}

impl Body {
    /// `name` is that of a cat's body, or a kitten's.
    pub fn shaped(name: &str, shape: Shape) -> Self {
        let mut body = Self::written(name).clone();
        let belly = |body: &Self| body.chains[0].joints[1].y - body.chains[0].joints[1].w;
        shape.options().filter_map(|(of, option)| EDITS.get(&of)?.get(&option.id)).for_each(|edit| body.edit(edit));
        body.line_ears();
        body.crouch = Some(belly(&body) / belly(Self::written(name)));
        body.completed()
    }

    fn edit(&mut self, edit: &Edit) {
        self.lift(edit.lift);
        for (role, near, joints) in
            [(Role::Ear, Landmark::Skull, &edit.ear), (Role::Tail, Landmark::TailRoot, &edit.tail)]
        {
            let Some(joints) = joints else { continue };
            let joints: Vec<_> = joints.iter().map(|joint| near.carry(self, *joint)).collect();
            self.chains
                .iter_mut()
                .filter(|chain| chain.role == role)
                .for_each(|chain| chain.joints.clone_from(&joints));
        }
        for chain in &mut self.chains {
            let (girth, is_tail) = (edit.girth.get(&chain.role).unwrap_or(&1.0), chain.role == Role::Tail);
            // A plume is narrow at its root, and is fullest short of its tip.
            let count = chain.joints.len() as f32;
            let share = |joint: usize| if is_tail { (joint as f32 / count * 2.7).sin() } else { 1.0 };
            chain
                .joints
                .iter_mut()
                .enumerate()
                .for_each(|(index, joint)| joint.w *= 1.0 + (girth - 1.0) * share(index));
        }
        self.reshape_lumps(edit);
        if let Some(Eyes { size, slope, lids }) = edit.eyes {
            (self.face.eye_radii, self.face.lids) =
                (self.face.eye_radii * size.unwrap_or(Vec2::ONE), Vec2::new(lids, slope));
        }
        if let Some(length) = edit.whiskers {
            let root = self.whiskers.root;
            self.whiskers.tips.retain(|_| length > 0.0);
            self.whiskers.tips.iter_mut().for_each(|tip| *tip = root.lerp(*tip, length));
        }
        for lock in &edit.locks {
            let ([from, to], on) = (lock.ends_on(self), lock.near.role());
            let (at, radii) = (from.xyz(), Vec3::splat(from.w));
            self.lumps.push(Lump { name: None, on, at, radii, tip: Some(to), blend: 0.012, bone: 0 });
        }
        for white in &edit.white {
            let [from, to] = white.ends_on(self);
            self.marks.push(Mark { paint: Paint::Pale, from, to, side: white.side });
        }
    }

    /// Everything above the paws rises, and the legs stretch to reach.
    fn lift(&mut self, by: f32) {
        let (paw, hip) = (0.04, self.joints_of(Role::Foreleg)[0].y);
        let lift = |y: &mut f32| *y += by * ((*y - paw) / (hip - paw)).clamp(0.0, 1.0);
        self.chains.iter_mut().flat_map(|chain| &mut chain.joints).for_each(|joint| lift(&mut joint.y));
        let lumps = self.lumps.iter_mut().map(|lump| &mut lump.at);
        let face = [&mut self.face.eye, &mut self.face.nose, &mut self.whiskers.root];
        lumps.chain(face).chain(&mut self.whiskers.tips).for_each(|point| lift(&mut point.y));
        self.lifted += by;
    }

    fn reshape_lumps(&mut self, edit: &Edit) {
        for lump in &mut self.lumps {
            let (Some(name), front) = (lump.name, lump.at.z + lump.radii.z) else { continue };
            let shift = edit.shift.get(&name).copied().unwrap_or_default();
            (lump.at, lump.radii) = (lump.at + shift, lump.radii * edit.swell.get(&name).unwrap_or(&Vec3::ONE));
            if name == LumpName::Muzzle {
                let moved = Vec3::new(0.0, shift.y, lump.at.z + lump.radii.z - front);
                self.face.nose += moved;
                self.whiskers.tips.iter_mut().chain([&mut self.whiskers.root]).for_each(|point| *point += moved);
            }
        }
    }

    /// The bare inside of an ear lies on the front of its first length, unless that folds forward over it.
    fn line_ears(&mut self) {
        let ear = self.joints_of(Role::Ear);
        let is_folded = ear[ear.len() - 1].z > ear[0].z + 0.01;
        let tip = *ear.iter().rfind(|joint| joint.w > 0.0125 && (joint.z - ear[0].z).abs() < 0.02).unwrap_or(&ear[1]);
        let tip = if ear.len() == 2 { ear[1] } else { tip };
        let inside = |share: f32, size: f32| {
            let joint = ear[0].lerp(tip, share);
            (joint.xyz() + Vec3::Z * joint.w * 0.72).extend(joint.w * size)
        };
        let lining = Mark { paint: Paint::Skin, from: inside(0.36, 0.68), to: inside(0.87, 0.5), side: None };
        self.marks.extend((!is_folded).then_some(lining));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edit_is_of_an_option_that_exists() {
        for (of, edits) in EDITS.iter() {
            edits.keys().for_each(|id| assert!(of.options().iter().any(|option| option.id == *id), "{of:?} {id}"));
        }
    }
}
