//! From keys, mouse, pads and the microphone to one [`Command`] a tick, and to the camera.

mod latch;
pub mod microphone;
mod photo;

use bevy::{
    input::{
        ButtonState,
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::KeyboardInput,
        mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseButtonInput, MouseScrollUnit},
    },
    prelude::*,
};
use latch::Latch;
use level::{Button, Buttons};
use sim::{Choice, Command};
use ui::{
    Microphone, Screen, Settings,
    controls::{Binding, CONTROLS, Devices},
};
use view::{Crosshair, Game, Orbit, Overlay};

pub fn plugin(app: &mut App) {
    let before_ticks = (
        read_buttons,
        read_stick,
        read_voice,
        toggle_overlay,
        turn_camera.run_if(in_state(Screen::Playing)),
        photo::fly,
    )
        .chain();
    app.init_resource::<Hands>()
        .add_systems(RunFixedMainLoop, before_ticks.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
}

/// What the player's hands are doing.
#[derive(Resource, Default)]
pub struct Hands {
    latch: Latch,
    down: Buttons,
    /// A click of the stick starts a run that lasts until the stick is let go, since it is hard to keep clicked.
    run_locked: bool,
    stick: Vec2,
    loudness: f32,
    pub choice: Option<Choice>,
}

impl Hands {
    pub fn take_command(&mut self, crosshair: &Crosshair, shining: bool) -> Command {
        let held = self.latch.take(self.down);
        // The aim matters only to these three, and leaving it out otherwise keeps recordings small.
        let aim = (shining || held.has(Button::Laser) || held.has(Button::Zoom)).then_some(crosshair.point);
        Command { stick: self.stick, held, aim, loudness: self.loudness, choice: self.choice.take() }
    }
}

fn read_buttons(
    screen: Res<State<Screen>>,
    devices: Devices,
    mut key_changes: MessageReader<KeyboardInput>,
    mut mouse_changes: MessageReader<MouseButtonInput>,
    mut pad_changes: MessageReader<GamepadButtonStateChangedEvent>,
    mut hands: ResMut<Hands>,
) {
    // Changes are counted rather than states polled, since a slow frame may hold several taps.
    let changes = key_changes.read().filter(|key| !key.repeat).map(|key| (Binding::Key(key.key_code), key.state));
    let changes = changes.chain(mouse_changes.read().map(|click| (Binding::Mouse(click.button), click.state)));
    let changes = changes.chain(pad_changes.read().map(|change| (Binding::Pad(change.button), change.state)));
    let presses: Vec<_> =
        changes.filter(|(_, state)| *state == ButtonState::Pressed).map(|(binding, _)| binding).collect();
    if **screen != Screen::Playing {
        *hands = Hands { choice: hands.choice.take(), ..default() };
        return;
    }
    for binding in presses {
        let Some(button) = CONTROLS.button_of(binding) else { continue };
        hands.latch.press(button);
        hands.run_locked |= button == Button::Run && matches!(binding, Binding::Pad(_));
    }
    let down = Button::ALL.into_iter().filter(|button| devices.is_down(CONTROLS.bindings(*button)));
    hands.down = down.chain(hands.run_locked.then_some(Button::Run)).collect();
}

fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - CONTROLS.dead_zone) / (0.95 - CONTROLS.dead_zone)).max(0.0)
}

/// Four keys and the pads' sticks as one stick: right and ahead, at most 1 long.
fn axes(
    keys: &ButtonInput<KeyCode>,
    [ahead, left, back, right]: [KeyCode; 4],
    sticks: impl Iterator<Item = Vec2>,
) -> Vec2 {
    let down = |key| f32::from(keys.pressed(key) || keys.just_pressed(key));
    (vec2(down(right) - down(left), down(ahead) - down(back)) + sticks.map(past_dead_zone).sum::<Vec2>())
        .clamp_length_max(1.0)
}

fn read_stick(
    screen: Res<State<Screen>>,
    keys: Res<ButtonInput<KeyCode>>,
    pads: Query<&Gamepad>,
    orbit: Res<Orbit>,
    mut hands: ResMut<Hands>,
) {
    if **screen == Screen::Playing {
        hands.stick = orbit.to_world(axes(&keys, CONTROLS.move_keys, pads.iter().map(Gamepad::left_stick)));
        hands.run_locked &= hands.stick != Vec2::ZERO;
    }
}

fn read_voice(
    screen: Res<State<Screen>>,
    microphone: Res<Microphone>,
    settings: Res<Settings>,
    mut hands: ResMut<Hands>,
) {
    if **screen == Screen::Playing {
        hands.loudness = microphone.loudness(&settings);
    }
}

fn toggle_overlay(devices: Devices, mut overlay: ResMut<Overlay>) {
    overlay.0 ^= devices.just_pressed(&CONTROLS.overlay);
}

/// The degrees to the right and down by which the mouse and a stick turn a camera.
fn look_turn(mouse: Vec2, stick: Vec2, seconds: f32) -> Vec2 {
    mouse * CONTROLS.mouse_speed + stick * vec2(1.0, -1.0) * stick.length() * CONTROLS.look_speed * seconds
}

fn turn_camera(
    time: Res<Time<Virtual>>,
    (keys, pads): (Res<ButtonInput<KeyCode>>, Query<&Gamepad>),
    (motion, scroll): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    hands: Res<Hands>,
    game: Res<Game>,
    mut orbit: ResMut<Orbit>,
) {
    /// The share of the distance that one notch of the wheel covers.
    const NOTCH: f32 = 0.12;
    if game.now().player().state.is_in_scene() {
        return;
    }
    orbit.aiming = hands.down.has(Button::Zoom);
    let stick = axes(&keys, CONTROLS.look_keys, pads.iter().map(Gamepad::right_stick));
    let steadiness = if orbit.aiming { CONTROLS.aiming_share } else { 1.0 };
    orbit.turn(look_turn(motion.delta, stick, time.delta_secs()) * steadiness);

    let pixels_a_notch =
        if scroll.unit == MouseScrollUnit::Pixel { MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR } else { 1.0 };
    orbit.zoom(scroll.delta.y / pixels_a_notch * NOTCH);
    if pads.iter().any(|pad| pad.just_pressed(CONTROLS.camera_distance)) {
        orbit.next_distance();
    }
}
