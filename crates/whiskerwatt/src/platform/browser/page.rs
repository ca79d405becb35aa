//! The page round the game: the pointer, the whole screen, the pace of frames, and saving when the page goes.

use std::time::Duration;

use bevy::{
    prelude::*,
    render::error_handler::{RenderErrorHandler, RenderErrorPolicy},
    winit::{UpdateMode, WinitSettings},
};
use game::{Loading, Screen, Settings};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::window::Autosaver;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = frameShown)]
    fn frame_shown(is_loading: bool);
    pub fn crashed(report: &str);
    #[wasm_bindgen(js_name = saveWith)]
    fn save_with(save: JsValue);
}

#[wasm_bindgen(raw_module = "./screen.js")]
extern "C" {
    #[wasm_bindgen(js_name = wantPointer)]
    fn want_pointer(is_wanted: bool);
    #[wasm_bindgen(js_name = takePointerLoss)]
    fn take_pointer_loss() -> bool;
    #[wasm_bindgen(js_name = wantFullScreen)]
    fn want_full_screen(is_wanted: bool);
    #[wasm_bindgen(js_name = takeFullScreenExit)]
    fn take_full_screen_exit() -> bool;
}

pub fn plugin(app: &mut App) {
    let autosave = app.world().resource::<Autosaver>().shared();
    let save = move || {
        let writing = autosave.write();
        future_to_promise(async { Ok(writing.await.is_ok().into()) })
    };
    save_with(Closure::<dyn Fn() -> Promise>::new(save).into_js_value());
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        crashed(&format!("The graphics driver failed ({:?}): {}", error.ty, error.description));
        RenderErrorPolicy::StopRendering
    }));
    app.add_systems(PreUpdate, follow_player);
    app.add_systems(PostUpdate, (follow_game, cap_frames.run_if(resource_changed::<Settings>)));
    app.add_systems(Last, |loading: Res<Loading>| frame_shown(loading.is_under_way()));
}

/// Escape takes the pointer and the whole screen back, and the game never sees that key.
fn follow_player(screen: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>, mut settings: ResMut<Settings>) {
    if take_pointer_loss() && screen.steers_camera() {
        next.set(Screen::Paused);
    }
    if take_full_screen_exit() {
        settings.picture.full_screen = false;
    }
}

fn follow_game(screen: Res<State<Screen>>, settings: Res<Settings>) {
    want_pointer(screen.steers_camera());
    want_full_screen(settings.picture.full_screen);
}

/// A page cannot sleep, so it asks to be woken.
fn cap_frames(settings: Res<Settings>, mut pace: ResMut<WinitSettings>) {
    pace.focused_mode = settings.picture.frame_cap.map_or(UpdateMode::Continuous, |cap| UpdateMode::Reactive {
        wait: Duration::from_secs(1) / cap,
        react_to_device_events: false,
        react_to_user_events: false,
        react_to_window_events: false,
    });
}
