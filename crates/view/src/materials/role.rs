//! What the shaders know of one piece of scenery.

use bevy::mesh::MeshTag;

/// Only a living level's shaders read it. A mesh without one is a thing of play, which the seasons leave alone.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Role {
    /// Metres at which it has dwindled to nothing.
    pub reach: Option<f32>,
    /// It stands out of the haze.
    pub landmark: bool,
}

/// `role_of` in `toon.wgsl` unpacks it.
impl From<Role> for MeshTag {
    fn from(role: Role) -> Self {
        let decimetres = role.reach.map_or(0, |reach| (reach * 10.0) as u16);
        Self(u32::from(decimetres) << 2 | u32::from(role.landmark) << 1 | 1)
    }
}
