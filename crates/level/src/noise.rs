//! Smooth noise from integer arithmetic alone, so that it is the same on every machine.

use glam::{FloatExt, IVec3, Vec2, Vec3};

/// A number from 0 to 1 that looks random and depends only on the cell.
pub fn hash(cell: IVec3) -> f32 {
    let cell = cell.as_uvec3();
    let mut bits =
        cell.x.wrapping_mul(0x9e37_79b1) ^ cell.y.wrapping_mul(0x85eb_ca77) ^ cell.z.wrapping_mul(0xc2b2_ae3d);
    bits = (bits ^ (bits >> 15)).wrapping_add(0x27d4_eb2f).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// From -1 to 1, with bumps about one unit apart.
pub fn solid(at: Vec3) -> f32 {
    let cell = at.floor().as_ivec3();
    let within = at - at.floor();
    let ease = within * within * (3.0 - 2.0 * within);
    let edge = |y, z| hash(cell + IVec3::new(0, y, z)).lerp(hash(cell + IVec3::new(1, y, z)), ease.x);
    let face = |z| edge(0, z).lerp(edge(1, z), ease.y);
    face(0).lerp(face(1), ease.z) * 2.0 - 1.0
}

/// Like [`solid`], on a plane. Each `layer` is a different pattern.
pub fn flat(at: Vec2, layer: i32) -> f32 {
    let (cell, within) = (at.floor().as_ivec2().extend(layer), at - at.floor());
    let ease = within * within * (3.0 - 2.0 * within);
    let edge = |y| hash(cell + IVec3::new(0, y, 0)).lerp(hash(cell + IVec3::new(1, y, 0)), ease.x);
    edge(0).lerp(edge(1), ease.y) * 2.0 - 1.0
}

/// 0 at `from` and 1 at `to`, easing in and out. Either may be the greater.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
