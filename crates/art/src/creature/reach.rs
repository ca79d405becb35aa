//! How far a body can reach, whatever it does.

use glam::{Vec3, Vec4Swizzles};

use super::{Body, Skin, flesh::Flesh, rig::MOST_STRETCH};

/// The furthest that clips and slopes move the trunk, for a body of the cat's size: down or back, and up or ahead.
const SHIFTS: [Vec3; 2] = [Vec3::new(-0.05, -0.2, -0.25), Vec3::new(0.05, 0.55, 0.3)];

impl Body {
    /// A box that holds it in any pose, in its own space.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let (rest, spine) = (self.rest(), &self.chains[0]);
        let middle = spine.point(0).midpoint(spine.end());
        // From the middle, with every joint on the way straightened.
        let mut to_bone: Vec<_> = rest.iter().map(|at| at.distance(middle)).collect();
        for chain in &self.chains[1..] {
            let parents = [chain.parent].into_iter().chain(chain.bones.clone());
            for (parent, bone) in parents.zip(chain.bones.clone()) {
                to_bone[bone] = to_bone[parent] + rest[parent].distance(rest[bone]);
            }
        }
        let to_point = |bone: usize, point: Vec3| to_bone[bone] + rest[bone].distance(point);

        let mut reach = 0.0_f32;
        for (form, bone) in Flesh::of(self).into_iter().flat_map(|flesh| flesh.pieces) {
            reach = form.ends().iter().map(|end| to_point(bone, end.xyz()) + end.w).fold(reach, f32::max);
        }
        for Skin { mesh, joints, .. } in self.gear.iter().map(|gear| Skin::of_gear(self, gear)) {
            let points = mesh.vertices.iter().zip(joints);
            reach = points.map(|(vertex, bones)| to_point(bones[0].into(), vertex.position)).fold(reach, f32::max);
        }
        let reach = reach * MOST_STRETCH;
        (middle - reach + SHIFTS[0] * self.scale, middle + reach + SHIFTS[1] * self.scale)
    }
}
