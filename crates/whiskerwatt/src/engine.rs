//! Sets Bevy up for this game.

use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder},
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        settings::{WgpuLimits, WgpuSettings},
    },
};

/// `limits` are kept to, even if the device could do more.
pub fn plugins(limits: Option<WgpuLimits>) -> PluginGroupBuilder {
    let render_creation = WgpuSettings { constrained_limits: limits, ..default() }.into();
    // A frame waits for its pipelines, so that none is shown with parts missing.
    let render = RenderPlugin { render_creation, synchronous_pipeline_compilation: true, ..default() };
    let pbr = PbrPlugin { add_default_deferred_lighting_plugin: false, ..default() };
    DefaultPlugins
        .set(render)
        .set(pbr)
        .set(LogPlugin { level: Level::ERROR, ..default() })
        // With `RUST_BACKTRACE` set, its hook keeps a system's error from the crash log.
        .disable::<PanicHandlerPlugin>()
}
