//! From keys, mouse, pads and the microphone to one [`Command`] a tick, and to the camera.

mod latch;
mod photo;
mod rumble;

use bevy::{
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use latch::Latch;
use level::{Button, Buttons};
use sim::{Choice, Command, Verb};
use ui::{
    Microphone, Screen, Settings,
    controls::{Binding, CONTROLS, Devices, Presses},
    settings::Handling,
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
        .add_systems(RunFixedMainLoop, before_ticks.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
        .add_systems(PostUpdate, rumble::rumble)
        .add_systems(OnExit(Screen::Playing), |mut orbit: ResMut<Orbit>| orbit.aiming = false);
}

/// What the player's hands are doing.
#[derive(Resource, Default)]
pub struct Hands {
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
    game: Res<Game>,
    mut presses: Presses,
    mut hands: ResMut<Hands>,
) {
    let presses = presses.read();
    if **screen != Screen::Playing {
        *hands = Hands { choice: hands.choice.take(), ..default() };
        return;
    }
    // The use button does much else, and toggles only for what it would have to be held for.
    let is_lasting = matches!(game.now().prompt, Some(Verb::Knead | Verb::Purr | Verb::Lick));
    let toggles = devices.settings.handling.toggles;
    let toggles = if is_lasting { toggles } else { toggles.without(Button::Interact) };
    for binding in presses {
        let Some(button) = devices.button_of(binding) else { continue };
        if hands.toggled.has(button) {
            hands.toggled = hands.toggled.without(button);
            continue;
        }
        hands.latch.press(button);
        if toggles.has(button) {
            hands.toggled = hands.toggled.with(button);
        } else if let (Button::Run, Binding::Pad(GamepadButton::LeftThumb | GamepadButton::RightThumb)) =
            (button, binding)
        {
            hands.run_locked = true;
        }
    }
    let down: Buttons = Button::ALL.into_iter().filter(|button| devices.is_down(CONTROLS.bindings(*button))).collect();
    let locked: Buttons = hands.run_locked.then_some(Button::Run).into_iter().collect();
    hands.down = down.without(toggles).with(hands.toggled).with(locked);
}

fn past_dead_zone(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - CONTROLS.dead_zone) / (0.95 - CONTROLS.dead_zone)).max(0.0)
}

/// Four keys and a pad's stick as one stick: right and ahead, at most 1 long.
fn axes(devices: &Devices, keys: [KeyCode; 4], stick: Vec2) -> Vec2 {
    let [ahead, left, back, right] =
        keys.map(|key| [Binding::Key(key)]).map(|key| f32::from(devices.is_down(&key) || devices.just_pressed(&key)));
    (vec2(right - left, ahead - back) + past_dead_zone(stick)).clamp_length_max(1.0)
}

fn read_stick(screen: Res<State<Screen>>, devices: Devices, orbit: Res<Orbit>, mut hands: ResMut<Hands>) {
    if **screen == Screen::Playing {
        hands.stick = orbit.to_world(axes(&devices, CONTROLS.move_keys, devices.moving_stick()));
        if hands.stick == Vec2::ZERO {
            hands.run_locked = false;
        } else {
            hands.toggled = hands.toggled.without(Button::Interact);
        }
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
fn look_turn(mouse: Vec2, stick: Vec2, seconds: f32, handling: &Handling) -> Vec2 {
    let by_mouse = mouse * CONTROLS.mouse_speed * handling.mouse_sensitivity;
    let by_stick = stick * vec2(1.0, -1.0) * stick.length() * CONTROLS.look_speed * handling.stick_sensitivity;
    let turn = by_mouse + by_stick * seconds;
    Vec2::select(BVec2::new(handling.invert_x, handling.invert_y), -turn, turn)
}

fn turn_camera(
    time: Res<Time<Virtual>>,
    devices: Devices,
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
    let stick = axes(&devices, CONTROLS.look_keys, devices.looking_stick());
    let steadiness = if orbit.aiming { CONTROLS.aiming_share } else { 1.0 };
    // A slower game leaves the camera as quick as it was.
    let seconds = time.delta_secs() / time.relative_speed();
    orbit.turn(look_turn(motion.delta, stick, seconds, &devices.settings.handling) * steadiness);

    let pixels_a_notch =
        if scroll.unit == MouseScrollUnit::Pixel { MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR } else { 1.0 };
    orbit.zoom(scroll.delta.y / pixels_a_notch * NOTCH);
    if devices.just_pressed(&CONTROLS.camera_distance) {
        orbit.next_distance();
    }
}
