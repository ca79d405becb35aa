//! Finds the display server, and keeps the window when its monitor goes.

use anyhow::Result;
use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<RefreshRate>().add_observer(untie_from_monitor);
}

/// That of the window's monitor in hertz, if the system tells it.
#[derive(Resource, Default, PartialEq)]
pub struct RefreshRate(pub Option<f32>);

/// Bevy 0.19 despawns a monitor's windows with it, and so would quit when a cable is pulled or a lid is closed.
/// It ties the window to its monitor again whenever the window changes, which keeps the rate up to date.
fn untie_from_monitor(
    tied: On<Insert, OnMonitor>,
    mut commands: Commands,
    (windows, monitors): (Query<&OnMonitor>, Query<&Monitor>),
    mut rate: ResMut<RefreshRate>,
) {
    let monitor = windows.get(tied.entity).and_then(|on| monitors.get(on.0));
    let millihertz = monitor.ok().and_then(|monitor| monitor.refresh_rate_millihertz);
    rate.set_if_neq(RefreshRate(millihertz.map(|rate| rate as f32 / 1e3)));
    commands.entity(tied.entity).try_remove::<OnMonitor>();
}

/// Fails where Bevy would panic. Keep the result until the window is open: an X server resets when its last client leaves.
#[cfg(all(unix, not(target_os = "macos")))]
pub fn connect() -> Result<Option<impl Sized>> {
    use anyhow::{Context, bail};
    let named = |variable| std::env::var(variable).ok().filter(|value| !value.is_empty());
    let dead = |variable, value| format!("Whiskerwatt cannot open a window: no display answers at {variable}={value}");
    // In the order in which winit tries them. A socket that is handed over can be used only once.
    if named("WAYLAND_SOCKET").is_some() {
        Ok(None)
    } else if let Some(name) = named("WAYLAND_DISPLAY") {
        wayland_client::Connection::connect_to_env().map(|_| None).with_context(|| dead("WAYLAND_DISPLAY", name))
    } else if let Some(name) = named("DISPLAY") {
        x11rb::xcb_ffi::XCBConnection::connect(None).map(Some).with_context(|| dead("DISPLAY", name))
    } else {
        bail!(
            "Whiskerwatt cannot open a window: neither DISPLAY nor WAYLAND_DISPLAY is set. `whiskerwatt run` needs none."
        )
    }
}

/// Windows and macOS always have a display.
#[cfg(not(all(unix, not(target_os = "macos"))))]
pub fn connect() -> Result<Option<impl Sized>> {
    Ok(None::<()>)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_outlives_its_monitor_which_without_this_it_does_not() {
        for is_protected in [true, false] {
            let mut app = App::new();
            if is_protected {
                app.add_plugins(plugin);
            }
            let monitor = Monitor {
                name: None,
                physical_height: 1080,
                physical_width: 1920,
                physical_position: IVec2::ZERO,
                refresh_rate_millihertz: Some(75_000),
                scale_factor: 1.0,
                video_modes: Vec::new(),
            };
            let world = app.world_mut();
            let monitor = world.spawn(monitor).id();
            let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
            world.flush();
            world.despawn(monitor);
            assert_eq!(world.get_entity(window).is_ok(), is_protected);
            assert_eq!(world.get_resource::<RefreshRate>().and_then(|rate| rate.0), is_protected.then_some(75.0));
        }
    }
}
