//! A body's chains, lumps and shapes as one distance field, and the bones that move each point of it.

use glam::{Mat3, Vec3};

use super::{
    Body,
    body::{Chain, Role},
    form::Form,
    hide::Hide,
    shape::{Effect, Shape},
};
use crate::field;

/// Forms that join without a fillet, which would swell every joint, and the fillet that joins them to the rest.
pub(super) struct Flesh {
    /// Each with its bone.
    pub pieces: Vec<(Form, usize)>,
    pub blend: f32,
    pub does: Effect,
    pub is_tail: bool,
    pub hide: Option<&'static Hide>,
    pub part: usize,
    /// If there are any, they move it in place of its pieces' bones, so that it bends evenly.
    ribs: Vec<Rib>,
}

/// A plane across a chain. Flesh between two of them is shared by their bones.
struct Rib {
    bone: usize,
    at: Vec3,
    onwards: Vec3,
}

impl Flesh {
    pub fn of(body: &Body) -> Vec<Self> {
        let bare = |pieces, blend| Self {
            pieces,
            blend,
            does: Effect::Add,
            is_tail: false,
            hide: None,
            part: 0,
            ribs: Vec::new(),
        };
        let chains = body.chains.iter().map(|chain| {
            let flatten = chain.flatten.unwrap_or(1.0);
            let forms = chain.joints.array_windows().map(|&[from, to]| Form::Limb { from, to, flatten });
            Self {
                is_tail: chain.role == Role::Tail,
                hide: chain.hide,
                part: chain.part,
                ribs: if chain.hide.is_some() { ribs(chain) } else { Vec::new() },
                ..bare(forms.zip(chain.bones.clone()).collect(), chain.blend)
            }
        });
        let lumps = body.lumps.iter().map(|lump| {
            let form = match lump.tip {
                Some(to) => Form::Limb { from: lump.at.extend(lump.radii.x), to, flatten: 1.0 },
                None => Form::Ball { at: lump.at, axes: Mat3::IDENTITY, radii: lump.radii },
            };
            bare(vec![(form, lump.bone)], lump.blend)
        });
        let shapes = body.shapes.iter().map(|&Shape { ref forms, hide, blend, does, on, part }| {
            let (chain, bone) = body.bearer(on.unwrap_or(Role::Spine), forms[0].root());
            let pieces = forms.iter().map(|form| (*form, bone)).collect();
            Self { does, hide: Some(hide), part, ribs: ribs(chain), ..bare(pieces, blend) }
        });
        chains.chain(lumps).chain(shapes).collect()
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.pieces.iter().map(|(form, _)| form.distance(point)).fold(f32::MAX, f32::min)
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        around(self.pieces.iter().map(|(form, _)| form.bounds()))
    }

    /// Two bones, each with its share of a point.
    fn shares(&self, own: usize, point: Vec3) -> [(usize, f32); 2] {
        let past = |rib: &Rib| (point - rib.at).dot(rib.onwards);
        let passed = self.ribs.iter().take_while(|rib| past(rib) >= 0.0).count();
        match (self.ribs[..passed].last(), self.ribs.get(passed)) {
            (Some(behind), Some(ahead)) => {
                let share = past(behind) / (past(behind) - past(ahead));
                [(behind.bone, 1.0 - share), (ahead.bone, share)]
            }
            (behind, ahead) => [(behind.or(ahead).map_or(own, |rib| rib.bone), 1.0), (0, 0.0)],
        }
    }
}

fn ribs(chain: &Chain) -> Vec<Rib> {
    match chain.role {
        Role::Spine | Role::Tail => {
            let rib = |(joint, bone)| {
                let (from, to) = (chain.point(joint), chain.point(joint + 1));
                Rib { bone, at: from.midpoint(to), onwards: (to - from).normalize() }
            };
            (0..chain.joints.len() - 1).zip(chain.bones.clone()).map(rib).collect()
        }
        _ => {
            let rib = |(joint, bone): (usize, usize)| {
                let (sin, cos) = chain.folds[joint].rib.to_radians().sin_cos();
                Rib { bone, at: chain.point(joint), onwards: Vec3::new(cos * chain.side(), 0.0, sin) }
            };
            (0..chain.folds.len()).zip(chain.bones.clone()).map(rib).collect()
        }
    }
}

fn around(boxes: impl Iterator<Item = (Vec3, Vec3)>) -> (Vec3, Vec3) {
    boxes.fold((Vec3::MAX, Vec3::MIN), |(min, max), (low, high)| (min.min(low), max.max(high)))
}

pub(super) fn bounds(flesh: &[Flesh]) -> (Vec3, Vec3) {
    const FILLETS: f32 = 0.02;
    let (min, max) = around(flesh.iter().filter(|it| it.does == Effect::Add).map(Flesh::bounds));
    (min - FILLETS, max + FILLETS)
}

/// The distance to all of it, melted together, or `furthest` if that is less.
pub(super) fn melted<'a>(flesh: impl IntoIterator<Item = &'a Flesh>, point: Vec3, furthest: f32) -> f32 {
    flesh.into_iter().fold(furthest, |all, it| match it.does {
        Effect::Add => field::smooth_min(all, it.distance(point), it.blend),
        Effect::Carve => -field::smooth_min(-all, it.distance(point), it.blend),
        Effect::Paint => all,
    })
}

/// The four bones whose flesh is nearest, and how much each moves the point.
pub(super) fn bind<'a>(flesh: impl IntoIterator<Item = &'a Flesh>, point: Vec3, scale: f32) -> ([u16; 4], [f32; 4]) {
    /// Metres further away at which a piece has a third of the pull.
    const FALLOFF: f32 = 0.007;
    let mut pulls: Vec<(usize, f32)> = Vec::with_capacity(16);
    for flesh in flesh.into_iter().filter(|it| it.does == Effect::Add) {
        for (form, own) in &flesh.pieces {
            let pull = (-form.distance(point) / (FALLOFF * scale)).exp();
            for (bone, share) in flesh.shares(*own, point).into_iter().filter(|(_, share)| *share > 0.0) {
                match pulls.iter_mut().find(|(other, _)| *other == bone) {
                    Some((_, strongest)) => *strongest = strongest.max(pull * share),
                    None => pulls.push((bone, pull * share)),
                }
            }
        }
    }
    pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
    pulls.resize(4, (0, 0.0));
    let total: f32 = pulls.iter().map(|(_, pull)| pull).sum();
    (std::array::from_fn(|index| pulls[index].0 as u16), std::array::from_fn(|index| pulls[index].1 / total))
}
