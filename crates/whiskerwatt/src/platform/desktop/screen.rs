//! Holds the pointer in play, and fills the screen when the player has asked for that.

use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions, WindowMode},
};
use game::{Screen, Settings};

pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, set_window_mode);
    app.add_systems(PostUpdate, set_window_mode.run_if(resource_changed::<Settings>));
    app.add_systems(Update, hold_pointer.run_if(state_changed::<Screen>));
}

fn set_window_mode(settings: Res<Settings>, mut window: Single<&mut Window>) {
    let whole_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if settings.picture.full_screen { whole_screen } else { WindowMode::Windowed };
}

fn hold_pointer(screen: Res<State<Screen>>, mut cursor: Single<&mut CursorOptions>) {
    cursor.visible = !screen.steers_camera();
    cursor.grab_mode = if screen.steers_camera() { CursorGrabMode::Locked } else { CursorGrabMode::None };
}
