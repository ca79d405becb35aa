//! What the shaders know of one mesh.

use bevy::mesh::MeshTag;

/// Only a living level's shaders read it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Role {
    /// Metres at which it has dwindled to nothing.
    pub reach: Option<f32>,
    /// The seasons change it. They leave things of play alone, so that those are found as easily all year.
    pub scenery: bool,
    /// It stands out of the haze.
    pub landmark: bool,
}

impl Role {
    pub const SCENERY: Self = Self { reach: None, scenery: true, landmark: false };
}

/// `role_of` in `toon.wgsl` unpacks it.
impl From<Role> for MeshTag {
    fn from(role: Role) -> Self {
        let decimetres = role.reach.map_or(0, |reach| (reach * 10.0) as u16);
        Self(u32::from(decimetres) << 2 | u32::from(role.landmark) << 1 | u32::from(role.scenery))
    }
}
