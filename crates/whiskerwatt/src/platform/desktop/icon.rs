//! The window's icon on X11 and Windows. Wayland takes it from the desktop entry.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

const PNG: &[u8] = include_bytes!("../../../../../packaging/whiskerwatt.png");

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// Only the main thread has the windows.
fn set_icon(_: NonSendMarker) -> Result {
    let picture = image::load_from_memory(PNG)?.into_rgba8();
    let (width, height) = picture.dimensions();
    let icon = Icon::from_rgba(picture.into_raw(), width, height)?;
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|it| it.set_window_icon(Some(icon.clone()))));
    Ok(())
}
