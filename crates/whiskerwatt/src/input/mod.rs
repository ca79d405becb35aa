//! What the devices do to the view, and the view to them: the camera, the debug overlay, the microphone and rumble.

pub mod microphone;
mod photo;
mod rumble;

use bevy::{
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use game::{
    Game, Screen,
    controls::{CONTROLS, Devices},
    input::{CameraAim, InputState, ReadInput, axes},
};
use sim::Button;
use view::{Crosshair, DebugOverlay, Orbit};

pub fn plugin(app: &mut App) {
    let before_ticks = (toggle_overlay, turn_camera.run_if(in_state(Screen::Playing)), photo::fly).chain();
    app.add_systems(First, report_aim)
        .add_systems(
            RunFixedMainLoop,
            before_ticks.after(ReadInput).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(PostUpdate, rumble::rumble)
        .add_systems(OnExit(Screen::Playing), |mut orbit: ResMut<Orbit>| orbit.aiming = false);
}

/// Tells the game where the camera looked in the frame that the player has just seen.
fn report_aim(orbit: Res<Orbit>, crosshair: Res<Crosshair>, mut aim: ResMut<CameraAim>) {
    *aim = CameraAim { facing: orbit.facing, point: crosshair.point };
}

fn toggle_overlay(devices: Devices, mut overlay: ResMut<DebugOverlay>) {
    overlay.0 ^= devices.just_pressed(&CONTROLS.overlay);
}

/// The degrees to the right and down by which the mouse, or a finger, and a stick turn a camera.
fn look_turn(devices: &Devices, mouse: Vec2, stick: Vec2, seconds: f32) -> Vec2 {
    let (handling, touch) = (&devices.settings.handling, &devices.touch);
    // A browser reports a finger's drag as the mouse's too.
    let by_hand = if touch.is_in_use { touch.drag * CONTROLS.touch.look_speed } else { mouse * CONTROLS.mouse_speed };
    let by_mouse = by_hand * handling.mouse_sensitivity;
    let by_stick = stick * vec2(1.0, -1.0) * stick.length() * CONTROLS.look_speed * handling.stick_sensitivity;
    let turn = by_mouse + by_stick * seconds;
    Vec2::select(BVec2::new(handling.invert_x, handling.invert_y), -turn, turn)
}

fn turn_camera(
    time: Res<Time<Virtual>>,
    devices: Devices,
    (motion, scroll): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    input: Res<InputState>,
    game: Res<Game>,
    mut orbit: ResMut<Orbit>,
) {
    /// The share of the distance that one notch of the wheel covers.
    const NOTCH: f32 = 0.12;
    if game.now().player().state.is_in_opening() {
        return;
    }
    orbit.aiming = input.is_down(Button::Zoom);
    let stick = axes(&devices, CONTROLS.look_keys, devices.looking_stick());
    let steadiness = if orbit.aiming { CONTROLS.aiming_share } else { 1.0 };
    // A slower game leaves the camera as quick as it was.
    let seconds = time.delta_secs() / time.relative_speed();
    orbit.turn(look_turn(&devices, motion.delta, stick, seconds) * steadiness);

    let pixels_a_notch =
        if scroll.unit == MouseScrollUnit::Pixel { MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR } else { 1.0 };
    orbit.zoom(scroll.delta.y / pixels_a_notch * NOTCH);
    if devices.just_pressed(&CONTROLS.camera_distance) {
        orbit.next_distance();
    }
}
