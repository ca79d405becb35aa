//! The bindings of `content/controls.toml`, and what the player's present device calls them.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy::{
    ecs::system::SystemParam,
    input::{
        gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent},
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    platform::collections::HashMap,
    prelude::*,
};
use level::Button;
use serde::{
    Deserialize,
    de::{IntoDeserializer, value},
};

use crate::text::{TEXT, word};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Labels>().add_systems(PreUpdate, notice_device.after(bevy::input::InputSystems));
}

pub static CONTROLS: LazyLock<Controls> = LazyLock::new(|| level::content::parse("controls.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Controls {
    pub move_keys: [KeyCode; 4],
    pub look_keys: [KeyCode; 4],
    pub pause: Vec<Binding>,
    pub photo: Vec<Binding>,
    pub book: Vec<Binding>,
    pub overlay: Vec<Binding>,
    pub shutter: Vec<Binding>,
    pub rise: Vec<Binding>,
    pub sink: Vec<Binding>,
    pub camera_distance: GamepadButton,
    pub mouse_speed: f32,
    pub look_speed: Vec2,
    pub aiming_share: f32,
    pub dead_zone: f32,
    buttons: BTreeMap<Button, Vec<Binding>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Binding {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

/// Every device, for asking about a binding.
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pub pads: Query<'w, 's, &'static Gamepad>,
}

impl Devices<'_, '_> {
    pub fn is_down(&self, bindings: &[Binding]) -> bool {
        bindings.iter().any(|binding| match *binding {
            Binding::Key(key) => self.keys.pressed(key),
            Binding::Mouse(button) => self.mouse.pressed(button),
            Binding::Pad(button) => self.pads.iter().any(|pad| pad.pressed(button)),
        })
    }

    pub fn just_pressed(&self, bindings: &[Binding]) -> bool {
        bindings.iter().any(|binding| match *binding {
            Binding::Key(key) => self.keys.just_pressed(key),
            Binding::Mouse(button) => self.mouse.just_pressed(button),
            Binding::Pad(button) => self.pads.iter().any(|pad| pad.just_pressed(button)),
        })
    }
}

impl Controls {
    pub fn button_of(&self, binding: Binding) -> Option<Button> {
        self.buttons.iter().find(|(_, bindings)| bindings.contains(&binding)).map(|(button, _)| *button)
    }

    pub fn bindings(&self, button: Button) -> &[Binding] {
        &self.buttons[&button]
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Pad,
}

#[derive(Resource, Default)]
pub struct Labels {
    /// The one that was used last.
    pub device: Device,
    /// What the player's layout has printed on each letter key that they have pressed.
    letters: HashMap<KeyCode, String>,
}

impl Labels {
    /// The name of what does `action` on a device: a button as scripts spell it, or one of the other controls.
    pub(crate) fn of(&self, action: &str, device: Device) -> String {
        match (action, device) {
            ("move", Device::Keyboard) => CONTROLS.move_keys.map(|key| self.name(Binding::Key(key))).join(" "),
            ("move", Device::Pad) => word("left_stick").into(),
            ("look", Device::Keyboard) => word("mouse_look").into(),
            ("point", Device::Keyboard) => word("mouse").into(),
            ("look" | "point", Device::Pad) => word("right_stick").into(),
            ("distance", Device::Keyboard) => word("wheel").into(),
            ("distance", Device::Pad) => self.name(Binding::Pad(CONTROLS.camera_distance)),
            ("pause", _) => self.first(&CONTROLS.pause, device),
            ("photo", _) => self.first(&CONTROLS.photo, device),
            ("book", _) => self.first(&CONTROLS.book, device),
            ("shutter", _) => self.first(&CONTROLS.shutter, device),
            ("rise", _) => self.first(&CONTROLS.rise, device),
            ("sink", _) => self.first(&CONTROLS.sink, device),
            (name, _) => {
                let button: Result<_, value::Error> = Button::deserialize(name.into_deserializer());
                self.first(CONTROLS.bindings(button.expect("prompts name only real buttons")), device)
            }
        }
    }

    pub(crate) fn first(&self, bindings: &[Binding], device: Device) -> String {
        let fitting = bindings.iter().find(|binding| matches!(binding, Binding::Pad(_)) == (device == Device::Pad));
        fitting.map(|binding| self.name(*binding)).unwrap_or_default()
    }

    fn name(&self, binding: Binding) -> String {
        let code = match binding {
            Binding::Key(key) => self.letters.get(&key).cloned().unwrap_or_else(|| format!("{key:?}")),
            Binding::Mouse(button) => format!("Mouse{button:?}"),
            Binding::Pad(button) => format!("Pad{button:?}"),
        };
        TEXT.inputs.get(&code).cloned().unwrap_or_else(|| code.trim_start_matches("Key").to_owned())
    }
}

fn notice_device(
    mut keys: MessageReader<KeyboardInput>,
    mut clicks: MessageReader<MouseButtonInput>,
    mut pad_buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut pad_axes: MessageReader<GamepadAxisChangedEvent>,
    mut labels: ResMut<Labels>,
) {
    let mut device = (clicks.read().count() > 0).then_some(Device::Keyboard);
    for key in keys.read() {
        device = Some(Device::Keyboard);
        if let Key::Character(letter) = &key.logical_key
            && labels.letters.get(&key.key_code) != Some(&letter.to_uppercase())
        {
            labels.letters.insert(key.key_code, letter.to_uppercase());
        }
    }
    if pad_buttons.read().count() + pad_axes.read().filter(|axis| axis.value.abs() > 0.5).count() > 0 {
        device = Some(Device::Pad);
    }
    if let Some(device) = device.filter(|device| *device != labels.device) {
        labels.device = device;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_prompt_names_a_binding_on_both_devices() {
        let labels = Labels::default();
        let prompts = TEXT.verbs.values().chain(TEXT.lessons.values()).map(String::as_str).chain([
            word("skip"),
            word("photo_help"),
            word("open_book"),
        ]);
        for action in prompts.flat_map(|prompt| prompt.split(['{', '}']).skip(1).step_by(2)) {
            let [keyboard, pad] = [Device::Keyboard, Device::Pad].map(|device| labels.of(action, device));
            assert!(!keyboard.is_empty() && !pad.is_empty() && keyboard != pad, "{action}");
        }
    }

    #[test]
    fn a_key_is_called_what_the_layout_prints_on_it() {
        let mut labels = Labels::default();
        assert_eq!(labels.of("swat", Device::Keyboard), "Q");
        labels.letters.insert(KeyCode::KeyQ, "A".into());
        assert_eq!(labels.of("swat", Device::Keyboard), "A");
    }
}
