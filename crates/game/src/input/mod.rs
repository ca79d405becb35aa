//! From keys, mouse, pads, fingers and the microphone to one [`PlayerInput`] a tick.

mod latch;

use crate::{
    Game, Microphone, Screen, Settings,
    controls::{Binding, CONTROLS, Devices, Presses, touch::Action},
};
use bevy::prelude::*;
use latch::Latch;
use level::heading;
use sim::{Button, Buttons, Choice, PlayerInput, Verb};
use strum::VariantArray;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<CameraAim>();
    app.configure_sets(RunFixedMainLoop, ReadInput.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
    app.add_systems(RunFixedMainLoop, (read_buttons, read_stick, read_voice).chain().in_set(ReadInput));
}

/// Fills the [`InputState`], before a frame's ticks.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ReadInput;

/// What a command needs to know of the camera. Whoever steers the camera keeps it up to date.
#[derive(Resource, Default)]
pub struct CameraAim {
    /// In degrees. The stick moves the player relative to it.
    pub facing: f32,
    /// The point under the crosshair.
    pub point: Vec3,
}

impl CameraAim {
    /// A stick's right and ahead, as the world's x and z.
    pub fn to_world(&self, stick: Vec2) -> Vec2 {
        (heading(self.facing) * stick.y + heading(self.facing - 90.0) * stick.x).xz()
    }
}

/// What the player is pressing and saying, and what they have chosen in a menu.
#[derive(Resource, Default)]
pub struct InputState {
    latch: Latch,
    down: Buttons,
    /// Held down by one press, until the next.
    toggled: Buttons,
    /// A click of the stick starts a run that lasts until the stick is let go, since it is hard to keep clicked.
    run_locked: bool,
    stick: Vec2,
    loudness: f32,
    pub choice: Option<Choice>,
}

impl InputState {
    pub fn is_down(&self, button: Button) -> bool {
        self.down.has(button)
    }

    pub(crate) fn take_command(&mut self, camera: &CameraAim, shining: bool) -> PlayerInput {
        let held = self.latch.take(self.down);
        // The aim matters only to these three, and leaving it out otherwise keeps recordings small.
        let aim = (shining || held.has(Button::Laser) || held.has(Button::Zoom)).then_some(camera.point);
        PlayerInput { stick: self.stick, held, aim, loudness: self.loudness, choice: self.choice.take() }
    }
}

fn read_buttons(
    screen: Res<State<Screen>>,
    devices: Devices,
    game: Res<Game>,
    mut presses: Presses,
    mut input: ResMut<InputState>,
) {
    let presses = presses.read();
    if **screen != Screen::Playing {
        *input = InputState { choice: input.choice.take(), ..default() };
        return;
    }
    // The use button does much else, and toggles only for what it would have to be held for.
    let is_lasting = matches!(game.now().prompt(), Some(Verb::Knead | Verb::Purr | Verb::Lick));
    let toggles = if devices.touch.is_in_use { CONTROLS.touch.toggles } else { devices.settings.handling.toggles };
    let toggles = if is_lasting { toggles } else { toggles.without(Button::Interact) };
    let bound = presses.into_iter().filter_map(|binding| Some((devices.button_of(binding)?, Some(binding))));
    let touched = devices.touch.pressed.iter().filter_map(|action| match action {
        Action::Button(button) => Some((*button, None)),
        _ => None,
    });
    for (button, binding) in bound.chain(touched) {
        if input.toggled.has(button) {
            input.toggled = input.toggled.without(button);
            continue;
        }
        input.latch.press(button);
        if toggles.has(button) {
            input.toggled = input.toggled.with(button);
        } else if let (Button::Run, Some(Binding::Pad(GamepadButton::LeftThumb | GamepadButton::RightThumb))) =
            (button, binding)
        {
            input.run_locked = true;
        }
    }
    let down: Buttons =
        Button::VARIANTS.iter().copied().filter(|button| devices.is_down(CONTROLS.bindings(*button))).collect();
    let locked: Buttons = input.run_locked.then_some(Button::Run).into_iter().collect();
    input.down = down.without(toggles).with(input.toggled).with(locked);
}

pub fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - CONTROLS.dead_zone) / (0.95 - CONTROLS.dead_zone)).max(0.0)
}

/// Four keys and a pad's stick as one stick: right and ahead, at most 1 long.
pub fn axes(devices: &Devices, keys: [KeyCode; 4], stick: Vec2) -> Vec2 {
    let [ahead, left, back, right] =
        keys.map(|key| [Binding::Key(key)]).map(|key| f32::from(devices.is_down(&key) || devices.just_pressed(&key)));
    (vec2(right - left, ahead - back) + past_dead_zone(stick)).clamp_length_max(1.0)
}

fn read_stick(screen: Res<State<Screen>>, devices: Devices, camera: Res<CameraAim>, mut input: ResMut<InputState>) {
    if **screen == Screen::Playing {
        input.stick = camera.to_world(axes(&devices, CONTROLS.move_keys, devices.moving_stick()));
        if input.stick == Vec2::ZERO {
            input.run_locked = false;
        } else {
            input.toggled = input.toggled.without(Button::Interact);
        }
    }
}

fn read_voice(
    screen: Res<State<Screen>>,
    microphone: Res<Microphone>,
    settings: Res<Settings>,
    mut input: ResMut<InputState>,
) {
    if **screen == Screen::Playing {
        input.loudness = microphone.loudness(&settings);
    }
}
