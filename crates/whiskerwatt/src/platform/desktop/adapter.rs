//! Finds out whether the machine can draw at all, and with what.

use anyhow::{Context, Result};
use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    render::{
        error_handler::{RenderErrorHandler, RenderErrorPolicy},
        settings::WgpuSettings,
    },
    tasks::block_on,
};
use game::Preset;
use wgpu::{DeviceType, Limits};

use super::Crashes;

const NO_DRIVER: &str = "Whiskerwatt found no graphics driver that it can use. It needs Vulkan, Metal or DirectX 12.\n\
    On Debian and Ubuntu, install `libvulkan1` and `mesa-vulkan-drivers`, which also work without a graphics card.\n\
    Elsewhere, install the Vulkan driver from the maker of your graphics card.";

/// The kind of graphics hardware, if any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Adapter(pub DeviceType);

impl Adapter {
    /// Whether the processor draws.
    pub fn is_software(self) -> bool {
        self.0 == DeviceType::Cpu
    }

    /// A software driver starts sooner and draws faster without compute shaders, as in a browser.
    pub fn limits(self) -> Option<Limits> {
        self.is_software().then(|| Limits {
            // Pictures and scenery may still be as large as the driver allows.
            max_texture_dimension_2d: u32::MAX,
            max_buffer_size: u64::MAX,
            ..Limits::downlevel_webgl2_defaults()
        })
    }

    pub fn suited_preset(self) -> Preset {
        match self.0 {
            DeviceType::DiscreteGpu => Preset::High,
            DeviceType::IntegratedGpu => Preset::Medium,
            DeviceType::VirtualGpu | DeviceType::Other => Preset::Low,
            DeviceType::Cpu => Preset::Lowest,
        }
    }
}

/// Asks for the adapter that Bevy will get. Bevy itself would panic without one.
pub fn find() -> Result<Adapter> {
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
    Ok(Adapter(adapter.get_info().device_type))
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

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn only_a_graphics_card_begins_on_high_and_only_the_processor_on_lowest() {
        let kinds = [DeviceType::Cpu, DeviceType::VirtualGpu, DeviceType::IntegratedGpu, DeviceType::DiscreteGpu];
        assert_eq!(kinds.map(|kind| Adapter(kind).suited_preset()), Preset::VARIANTS);
    }

    #[test]
    fn a_software_driver_gives_up_compute_shaders_but_not_the_largest_scenery() {
        let limits = Adapter(DeviceType::Cpu).limits().unwrap();
        let bytes = level::limits::TRIANGLES * 3 * size_of::<[f32; 12]>();
        assert!(limits.max_compute_workgroup_size_x == 0 && limits.max_buffer_size >= bytes as u64);
        assert!(Adapter(DeviceType::DiscreteGpu).limits().is_none());
    }
}
