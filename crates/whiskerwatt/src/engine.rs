//! Sets Bevy up for this game, and finds out first whether it can draw at all.

use anyhow::{Context, Result};
use bevy::{
    app::{PanicHandlerPlugin, PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    ecs::schedule::SingleThreadedExecutor,
    log::{Level, LogPlugin},
    pbr::PbrPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        settings::WgpuSettings,
    },
    tasks::block_on,
};
use view::Preset;

use crate::store::Crashes;

const NO_DRIVER: &str = "Whiskerwatt found no graphics driver that it can use. It needs Vulkan, Metal or DirectX 12.\n\
    On Debian and Ubuntu, install `libvulkan1` and `mesa-vulkan-drivers`, which also work without a graphics card.\n\
    Elsewhere, install the Vulkan driver from the maker of your graphics card.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapter {
    Hardware,
    /// The processor draws.
    Software,
}

impl Adapter {
    pub fn suited_preset(self) -> Preset {
        if self == Self::Software { Preset::Lowest } else { Preset::High }
    }
}

/// Asks for the adapter that Bevy will get. Bevy itself would panic without one.
pub fn find_adapter() -> Result<Adapter> {
    let settings = WgpuSettings::default();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: settings.backends.unwrap_or_default(),
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let forced = std::env::var("WGPU_FORCE_FALLBACK_ADAPTER");
    let force_fallback_adapter = forced.is_ok_and(|value| !["", "0", "false"].contains(&value.as_str()));
    let wish = wgpu::RequestAdapterOptions {
        power_preference: settings.power_preference,
        force_fallback_adapter,
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&wish)).ok().context(NO_DRIVER)?;
    Ok(if adapter.get_info().device_type == wgpu::DeviceType::Cpu { Adapter::Software } else { Adapter::Hardware })
}

/// Where windows come from X11 or Wayland, one of them must be there. Bevy would panic without.
pub fn find_display() -> Result<()> {
    let named = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let needs_one = cfg!(all(unix, not(target_os = "macos")));
    let found = !needs_one || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(named);
    anyhow::ensure!(
        found,
        "Whiskerwatt cannot open a window: neither DISPLAY nor WAYLAND_DISPLAY is set. `whiskerwatt run` needs none."
    );
    Ok(())
}

pub fn plugins() -> PluginGroupBuilder {
    // A frame waits for its pipelines, so that none is shown with parts missing.
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    let pbr = PbrPlugin { add_default_deferred_lighting_plugin: false, ..default() };
    DefaultPlugins
        .set(render)
        .set(pbr)
        // Once its device is unplugged, the sound's thread reports that some 50,000 times a second.
        .set(LogPlugin { level: Level::ERROR, filter: "rodio::stream=off".into(), ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        // With `RUST_BACKTRACE` set, its hook keeps a system's error from the crash log.
        .disable::<PanicHandlerPlugin>()
}

/// Closes the game as Bevy does when the graphics driver fails, which is no panic, and logs that too.
pub fn record_driver_faults(app: &mut App, crashes: Crashes) {
    #[derive(Resource)]
    struct Pending(Crashes);
    app.insert_resource(Pending(crashes)).insert_resource(RenderErrorHandler(|error, world, _| {
        if let Some(Pending(crashes)) = world.remove_resource() {
            crashes.record(format_args!("The graphics driver failed ({:?}): {}", error.ty, error.description));
        }
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    }));
}

/// Makes Ctrl-C or a logout close the window as its own button does. Bevy's plugin misses both in a shell's background job.
pub fn close_on_signals(app: &mut App) -> Result<()> {
    app.add_systems(Update, TerminalCtrlCHandlerPlugin::exit_on_flag);
    Ok(ctrlc::set_handler(TerminalCtrlCHandlerPlugin::gracefully_exit)?)
}

/// When the processor draws, its cores are busy, and handing small systems from one to another only costs.
pub fn run_systems_in_turn(app: &mut App) {
    for world in app.sub_apps_mut().iter_mut().map(SubApp::world_mut) {
        for (_, schedule) in
            world.get_resource_mut::<Schedules>().into_iter().flat_map(|all| all.into_inner().iter_mut())
        {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    }
}
