//! What the shaders know of one mesh. `role_of` in `placing.wgsl` unpacks it from the mesh's tag.

use bevy::mesh::MeshTag;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Role {
    /// Metres at which it has dwindled to nothing.
    pub reach: Option<f32>,
    /// The seasons change it. They leave things of play alone, so that those are found as easily all year.
    pub scenery: bool,
    /// It stands out of the haze.
    pub landmark: bool,
    /// It bends out of the way of the cat and of the camera.
    pub yields: bool,
}

impl Role {
    pub const SCENERY: Self = Self { reach: None, scenery: true, landmark: false, yields: false };
}

impl From<Role> for MeshTag {
    fn from(role: Role) -> Self {
        let decimetres = role.reach.map_or(0, |reach| (reach * 10.0) as u16);
        let flags = u32::from(role.yields) << 2 | u32::from(role.landmark) << 1 | u32::from(role.scenery);
        Self(u32::from(decimetres) << 9 | flags)
    }
}

/// The share of a mesh's pixels that are left out, if its finish can leave any out. A negative share is taken from the other
/// end of the pattern, so a mesh at 0.3 and one at -0.7 fill each other's gaps.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dissolved(pub f32);

impl Dissolved {
    const BITS: u32 = 0b11_1111 << 3;

    pub fn put_in(self, tag: &MeshTag) -> MeshTag {
        let steps = (self.0.clamp(-1.0, 1.0) * 31.0).round() as i32;
        MeshTag(tag.0 & !Self::BITS | steps.cast_unsigned() << 3 & Self::BITS)
    }

    pub fn is_in(tag: &MeshTag) -> bool {
        tag.0 & Self::BITS != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dissolving_either_way_and_coming_back_leaves_the_role_as_it_was() {
        let tag = MeshTag::from(Role { reach: Some(77.7), yields: true, ..Role::SCENERY });
        for share in [-1.0, -0.3, 0.3, 1.0] {
            let dissolved = Dissolved(share).put_in(&tag);
            assert!(Dissolved::is_in(&dissolved) && dissolved.0 >> 9 == 777);
            assert_eq!(Dissolved(0.0).put_in(&dissolved), tag);
        }
        assert!(!Dissolved::is_in(&tag));
    }
}
