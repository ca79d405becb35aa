//! Sets Bevy up for this game.

use bevy::{
    app::{PluginGroupBuilder, TaskPoolPlugin},
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderApp, RenderPlugin,
        settings::{WgpuLimits, WgpuSettings},
    },
    sprite_render::{SpriteAssetEvents, extract_sprite_events},
};

struct Plugins;

/// Bevy's default plugins, in their order, without those of 2D sprites and of the screen effects that the game does not use.
/// Their systems would run in every frame, and their code would be in the browser's download.
///
/// Nor is there the panic handler: with `RUST_BACKTRACE` set, its hook keeps a system's error from the crash log.
///
/// `limits` are kept to, even if the device could do more.
pub fn plugins(limits: Option<WgpuLimits>) -> PluginGroupBuilder {
    let render_creation = WgpuSettings { constrained_limits: limits, ..default() }.into();
    let plugins = Plugins
        .build()
        .add(LogPlugin { level: Level::ERROR, ..default() })
        .add(TaskPoolPlugin::default())
        .add(bevy::diagnostic::FrameCountPlugin)
        .add(bevy::time::TimePlugin)
        .add(TransformPlugin)
        .add(bevy::input::InputPlugin)
        .add(WindowPlugin::default())
        .add(bevy::a11y::AccessibilityPlugin)
        .add(AssetPlugin::default())
        .add(bevy::winit::WinitPlugin::default())
        // A frame waits for its pipelines, so that none is shown with parts missing.
        .add(RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() })
        .add(ImagePlugin::default())
        .add(bevy::mesh::MeshPlugin)
        .add(bevy::camera::CameraPlugin)
        .add(bevy::light::LightPlugin);
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.add(bevy::render::pipelined_rendering::PipelinedRenderingPlugin);
    plugins
        .add(bevy::core_pipeline::CorePipelinePlugin)
        .add(bevy::post_process::dof::DepthOfFieldPlugin)
        .add(bevy::image::TextureAtlasPlugin)
        .add(watch_images)
        .add(bevy::clipboard::ClipboardPlugin)
        .add(bevy::text::TextPlugin)
        .add(bevy::ui::UiPlugin)
        .add(bevy::ui_render::UiRenderPlugin)
        .add(PbrPlugin { add_default_deferred_lighting_plugin: false, ..default() })
        .add(bevy::gilrs::GilrsPlugin)
        .add(bevy::state::app::StatesPlugin)
}

impl PluginGroup for Plugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
    }
}

/// The one part of the sprites' plugin that the UI needs, to learn that a picture has changed.
fn watch_images(app: &mut App) {
    app.sub_app_mut(RenderApp).init_resource::<SpriteAssetEvents>().add_systems(ExtractSchedule, extract_sprite_events);
}
