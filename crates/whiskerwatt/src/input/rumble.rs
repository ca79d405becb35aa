//! Shakes the pad with whatever shakes the camera.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};
use game::{
    Screen, Settings,
    controls::{ActivePad, CONTROLS, Device, HasFocus},
};
use ui::Labels;
use view::Jolt;

pub(super) fn rumble(
    (settings, screen): (Res<Settings>, Res<State<Screen>>),
    (pad, labels, focus): (Res<ActivePad>, Res<Labels>, Res<HasFocus>),
    mut jolts: MessageReader<Jolt>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let Some(jolt) = jolts.read().map(|jolt| jolt.0).reduce(f32::max) else { return };
    let is_in_hand = focus.0 && labels.device == Device::Pad && !labels.is_touch && screen.is_live();
    let Some(gamepad) = pad.entity().filter(|_| is_in_hand && settings.comfort.rumble > 0.0) else { return };
    let [shortest, longest] = CONTROLS.rumble_seconds;
    // A motor hardly turns at a low strength, hence the root. Bevy 0.19 drives the strong one for both, so only that is used.
    let intensity = GamepadRumbleIntensity::strong_motor(jolt.min(1.0).sqrt() * settings.comfort.rumble);
    let duration = Duration::from_secs_f32(shortest.lerp(longest, (jolt / 2.0).min(1.0)));
    requests.write(GamepadRumbleRequest::Add { gamepad, intensity, duration });
}
