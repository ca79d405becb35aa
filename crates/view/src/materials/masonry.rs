//! A material of blocks and rooms, as the shader takes it.

use art::masonry::Look;
use bevy::{prelude::*, render::render_resource::ShaderType};

/// Mirrors `Masonry` in `masonry.wgsl`.
#[derive(ShaderType, Debug, Clone, Default)]
pub(super) struct MasonryLook {
    mean: Vec3,
    stagger: f32,
    dark: Vec3,
    uneven: f32,
    light: Vec3,
    corner: f32,
    joint: Vec3,
    joint_width: f32,
    stain: Vec3,
    staining: f32,
    floor_tile: Vec2,
    wall_tile: Vec2,
    chequer: f32,
    grain: f32,
    wear: f32,
    grit: f32,
}

impl MasonryLook {
    pub fn of(look: &Look) -> Option<Self> {
        let (pattern, [dark, light]) = (look.pattern.as_ref()?, look.colours.map(|colour| colour.0));
        let (mean, floor_tile) = (dark.midpoint(light), pattern.floor_tile.unwrap_or(Vec2::ONE));
        // Without joints it has no tiles either, which a width below zero says.
        let (joint, joint_width) = pattern.joint.as_ref().map_or((mean, -1.0), |joint| (joint.colour.0, joint.width));
        let (stain, staining) = pattern.stain.as_ref().map_or((mean, 0.0), |stain| (stain.colour.0, stain.share));
        Some(Self {
            mean,
            stagger: pattern.stagger,
            dark: dark / mean,
            uneven: pattern.uneven,
            light: light / mean,
            corner: pattern.corner,
            joint: joint / mean,
            joint_width,
            stain: stain / mean,
            staining,
            floor_tile,
            wall_tile: pattern.wall_tile.unwrap_or(floor_tile),
            chequer: pattern.chequer,
            grain: pattern.grain,
            wear: pattern.wear,
            grit: pattern.grit,
        })
    }
}
