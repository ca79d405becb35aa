//! A cockroach in any pose. Many are drawn at once, so they have no bones: each is added to one mesh as it stands.

use std::f32::consts::TAU;

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec4, vec3};
use level::{Colour, props};

use crate::{Detail, MeshData, Vertex, shapes::tube};

/// The metres that it covers in one cycle of its legs.
const STRIDE: f32 = 0.085;
/// The hip, the knee and the foot of each left leg, from front to back, at the props' size.
const LEGS: [[Vec3; 3]; 3] = [
    [vec3(0.12, 0.1, 0.3), vec3(0.33, 0.22, 0.42), vec3(0.41, 0.0, 0.64)],
    [vec3(0.15, 0.1, 0.1), vec3(0.46, 0.25, 0.1), vec3(0.68, 0.0, -0.04)],
    [vec3(0.15, 0.1, -0.08), vec3(0.45, 0.28, -0.26), vec3(0.58, 0.0, -0.78)],
];

#[derive(Debug, Clone, Copy, Default)]
pub struct Stance {
    /// Metres.
    pub crawled: f32,
    /// Seconds, which differ from one roach to the next.
    pub clock: f32,
    /// Each from 0 to 1: wings spread, reared up on the hind legs, head down in the food, and feelers held stiff.
    pub wings: f32,
    pub reared: f32,
    pub eating: f32,
    pub stiff: f32,
}

pub struct Roach {
    detail: Detail,
    body: MeshData,
    limb_colour: Vec4,
    /// `None` for a dust bunny, which has no limbs either.
    wing: Option<[MeshData; 2]>,
}

fn part(name: &str, detail: Detail) -> MeshData {
    crate::props::build(&props::all()[name], detail).opaque
}

/// With a copy that is pushed out and turned inside out.
fn outlined(mut mesh: MeshData, detail: Detail) -> MeshData {
    let width = if detail == Detail::Near { 0.014 } else { 0.035 };
    let ink = Colour::hex(0x24121c).0.extend(1.0);
    let mut shell = mesh.clone().painted(|it| Vertex { position: it.position + it.normal * width, colour: ink, ..it });
    shell.indices.reverse();
    mesh.append(shell);
    mesh
}

/// Where a foot is beside its place at rest. Two tripods take turns: the outer legs of one side, and the middle of the other.
pub fn footfall(crawled: f32, leg: usize, is_left: bool) -> Vec3 {
    let phase = (crawled / STRIDE + ((leg + usize::from(is_left)) % 2) as f32 / 2.0).fract();
    let reach = STRIDE / Roach::SCALE / 4.0;
    if phase < 0.5 {
        Vec3::Z * reach * (1.0 - phase * 4.0)
    } else {
        vec3(0.0, -(phase * TAU).sin() * 0.14, reach * (phase * 4.0 - 3.0))
    }
}

impl Roach {
    /// From the size at which its props are built to its own.
    pub const SCALE: f32 = 0.1;

    pub fn new(detail: Detail) -> Self {
        let wing = [outlined(part("roach_case", detail), detail), part("roach_wing", detail)];
        Self { wing: Some(wing), ..Self::of("roach_body", "roach_face", detail) }
    }

    pub fn dust_bunny(detail: Detail) -> Self {
        Self::of("dust_bunny", "dust_bunny_face", detail.max(Detail::Middle))
    }

    fn of(body: &str, face: &str, detail: Detail) -> Self {
        let mut body = outlined(part(body, detail), detail);
        body.append(part(face, detail));
        Self { detail, body, limb_colour: Colour::hex(0x6e3012).0.extend(0.14), wing: None }
    }

    /// It stands at the origin and faces +z.
    pub fn posed(&self, stance: Stance) -> MeshData {
        let Stance { crawled, clock, wings, reared, eating, .. } = stance;
        let step = (crawled / STRIDE * TAU).sin() * (1.0 - wings);
        let pitch = eating * (0.2 + 0.1 * (clock * 22.0).sin()) - reared * 0.4 - wings * 0.55;
        let hop = if self.wing.is_none() { (crawled * 16.0).sin().abs() * 0.3 } else { 0.0 };
        let trunk = Affine3A::from_rotation_translation(
            Quat::from_euler(EulerRot::YXZ, step * 0.05, pitch, step * 0.04),
            Vec3::Y * (reared * 0.18 + eating * 0.1 + hop),
        );
        let mut mesh = self.body.clone().transformed(trunk);
        for (side, [case, wing]) in self.wing.iter().flat_map(|wing| [(1.0, wing), (-1.0, wing)]) {
            let mut half = MeshData::default();
            let hinged = |outwards: f32, upwards: f32| {
                let turn = Quat::from_euler(EulerRot::ZYX, upwards, -outwards, 0.0);
                trunk * Affine3A::from_rotation_translation(turn, vec3(0.1, 0.25, 0.17))
            };
            half.append(case.clone().transformed(hinged(wings * 1.5, wings * 0.6)));
            if wings > 0.1 {
                half.append(wing.clone().transformed(hinged(wings * 1.15, (clock * 150.0).sin() * 0.55)));
            }
            (0..LEGS.len()).for_each(|leg| half.append(self.leg(stance, trunk, leg, side > 0.0)));
            half.append(self.feeler(stance, side).transformed(trunk));
            mesh.append(half.transformed(Affine3A::from_scale(vec3(side, 1.0, 1.0))));
        }
        mesh.transformed(Affine3A::from_scale(Vec3::splat(Self::SCALE)))
    }

    fn leg(&self, stance: Stance, trunk: Affine3A, leg: usize, is_left: bool) -> MeshData {
        let [hip, knee, foot] = LEGS[leg];
        let step = footfall(stance.crawled, leg, is_left);
        // In the air its legs grope ahead, as do the forelegs of one that rears.
        let groping = stance.wings.max(if leg == 0 { stance.reared } else { 0.0 });
        let flail = (stance.clock * 19.0 + leg as f32 * 2.1 + f32::from(is_left) * 1.3).sin();
        let held = trunk.transform_point3(vec3(foot.x * 0.9, -0.22 + flail * 0.1, foot.z * 0.75 + 0.16 + flail * 0.08));
        let (hip, foot) = (trunk.transform_point3(hip), (foot + step).lerp(held, groping));
        let knee = trunk.transform_point3(knee - Vec3::Y * groping * 0.2) + step * 0.5 * (1.0 - groping);
        let mut mesh = self.limb(&[hip.extend(0.045), knee.extend(0.036), foot.extend(0.014)]);
        for spine in (1..4).filter(|_| self.detail == Detail::Near) {
            let root = knee.lerp(foot, spine as f32 * 0.22);
            mesh.append(self.limb(&[root.extend(0.012), (root + vec3(0.08, 0.04, -0.04)).extend(0.002)]));
        }
        mesh
    }

    /// It sweeps like a whip, with each joint lagging behind the last.
    fn feeler(&self, Stance { clock, stiff, wings, .. }: Stance, side: f32) -> MeshData {
        let joints = [3, 5, 9][self.detail as usize];
        let mut tip = vec3(0.05, 0.27, 0.55);
        let points = (0..=joints).map(|joint| {
            let along = joint as f32 / joints as f32;
            let sweep = (clock * (5.5 + side) + side - along * 2.0).sin() * 0.55 * (1.0 - stiff)
                + (clock * 40.0).sin() * 0.03 * stiff;
            let (out, rise) =
                (0.2 + along * (0.7 + wings - stiff * 0.45) + sweep, 0.75 + stiff * 0.3 - along * (0.95 - stiff * 0.6));
            let point = tip.extend(0.022 - along * 0.012);
            tip += vec3(out.sin() * rise.cos(), rise.sin(), out.cos() * rise.cos()) * 1.15 / joints as f32;
            point
        });
        self.limb(&points.collect::<Vec<_>>())
    }

    /// From afar it is thicker, or it would be less than a pixel.
    fn limb(&self, joints: &[Vec4]) -> MeshData {
        let (sides, girth) = [(3, 1.5), (3, 1.15), (6, 0.85)][self.detail as usize];
        let joints: Vec<_> = joints.iter().map(|joint| joint.with_w(joint.w * girth)).collect();
        tube(&joints, sides, if self.detail == Detail::Near { 0.0 } else { f32::MAX })
            .painted(|vertex| Vertex { colour: self.limb_colour, ..vertex })
    }
}
