//! Flies photo mode's camera. It goes by real time, since the world may be frozen.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use game::{
    Game,
    controls::{CONTROLS, Devices},
    input::{axes, past_dead_zone},
};
use sim::Button;
use view::PhotoMode;

use super::look_turn;

pub(super) fn fly(
    time: Res<Time<Real>>,
    devices: Devices,
    motion: Res<AccumulatedMouseMotion>,
    game: Res<Game>,
    mut photo: ResMut<PhotoMode>,
) {
    let Some(camera) = &mut photo.0 else { return };
    let seconds = time.delta_secs().min(0.25);
    let look = past_dead_zone(devices.looking_stick());
    camera.turn(look_turn(&devices, motion.delta, look, seconds));

    let level = axes(&devices, CONTROLS.move_keys, devices.moving_stick());
    let up = f32::from(devices.is_down(&CONTROLS.rise)) - f32::from(devices.is_down(&CONTROLS.sink));
    let fast = devices.is_down(CONTROLS.bindings(Button::Run));
    camera.fly(vec3(level.x, up * 0.6, level.y), fast, seconds, game.sim(), game.player().middle);
}
