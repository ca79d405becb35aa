//! Photo mode's blur on WebGL 2, which cannot read the picture's depth. It keeps a disc round the subject sharp.

use bevy::{
    asset::embedded_asset,
    core_pipeline::{
        Core3dSystems,
        fullscreen_material::{FullscreenMaterial, FullscreenMaterialPlugin},
        tonemapping::tonemapping,
    },
    ecs::{schedule::ScheduleConfigs, system::BoxedSystem},
    prelude::*,
    render::{extract_component::ExtractComponent, render_resource::ShaderType},
    shader::ShaderRef,
};

use super::Viewpoint;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "soft_focus.wgsl");
    app.add_plugins(FullscreenMaterialPlugin::<SoftFocus>::default());
}

/// Mirrors the struct of the same name in `soft_focus.wgsl`. Lengths are shares of the picture's height.
#[derive(Component, ExtractComponent, ShaderType, Clone, Copy, Default)]
pub(super) struct SoftFocus {
    /// To the right of the picture's middle, and below it.
    subject: Vec2,
    sharp_radius: f32,
    blur_width: f32,
}

impl SoftFocus {
    pub fn on(subject: Vec3, viewpoint: &Viewpoint, blur_width: f32) -> Self {
        /// Metres round the subject that stay sharp.
        const REACH: f32 = 0.55;
        let seen = viewpoint.rotation.inverse() * (subject - viewpoint.eye);
        let height = 2.0 * (-seen.z).max(0.3) * (viewpoint.field_of_view.to_radians() / 2.0).tan();
        Self { subject: vec2(seen.x, -seen.y) / height, sharp_radius: (REACH / height).max(0.16), blur_width }
    }
}

impl FullscreenMaterial for SoftFocus {
    fn fragment_shader() -> ShaderRef {
        "embedded://whiskerwatt_view/camera/soft_focus.wgsl".into()
    }

    /// The filter comes after tonemapping, so this orders the two.
    fn schedule_configs(system: ScheduleConfigs<BoxedSystem>) -> ScheduleConfigs<BoxedSystem> {
        system.in_set(Core3dSystems::PostProcess).before(tonemapping)
    }
}
