//! What the player's present device and layout call a control.

use std::collections::BTreeMap;

use bevy::{
    input::{
        gamepad::{GamepadAxisChangedEvent, GamepadConnectionEvent},
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};
use game::{
    Settings,
    controls::{
        ActivePad, Binding, Bindings, CONTROLS, Control, Device, DeviceSystems, Presses,
        touch::{Action, TouchState},
    },
    names::words,
};

use crate::{
    text::{TEXT, word},
    theme::can_draw,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Labels>();
    app.add_systems(PreUpdate, (notice_device, learn_letters, follow_settings).chain().after(DeviceSystems));
}

#[derive(Resource, Default)]
pub struct Labels {
    /// The one that was used last.
    pub device: Device,
    /// Whether a finger has been used since.
    pub is_touch: bool,
    /// What the player's layout has printed on each key that they have pressed. A window cannot ask for the rest.
    letters: BTreeMap<KeyCode, String>,
    /// Whether the layout's letters are ones that the font lacks. Such a keyboard has the US names printed on it too.
    is_undrawable: bool,
    bindings: Bindings,
    swap_sticks: bool,
}

impl Labels {
    /// The name of what does `action` on a device: a button as scripts spell it, or one of the other controls.
    pub(crate) fn of(&self, action: &str, device: Device) -> String {
        match (action, device) {
            ("move", Device::Keyboard) => Control::MOVES.map(|way| self.of_control(way, device)).join(" "),
            ("move", Device::Pad) => self.of_control(Control::Ahead, device),
            ("look", Device::Keyboard) if self.looks_by_arrows() => word(words::MOUSE_LOOK).into(),
            ("look" | "point", Device::Keyboard) => word(words::MOUSE).into(),
            ("look" | "point", Device::Pad) => self.of_control(Control::LookUp, device),
            ("distance", Device::Keyboard) => word(words::WHEEL).into(),
            ("shutter", _) => self.first(&CONTROLS.shutter, device),
            (name, _) => {
                Action::named(name).map_or_else(|| name.to_owned(), |it| self.first(it.usual_bindings(), device))
            }
        }
    }

    pub(crate) fn of_control(&self, control: Control, device: Device) -> String {
        match self.bindings.of(control, device) {
            Some(binding) => self.name(binding),
            None if Control::MOVES.contains(&control) == self.swap_sticks => word(words::RIGHT_STICK).into(),
            None => word(words::LEFT_STICK).into(),
        }
    }

    /// The name of what has taken the place of the first of these usual bindings that is on the device.
    pub(crate) fn first(&self, bindings: &[Binding], device: Device) -> String {
        let mut on_device = bindings.iter().filter(|binding| binding.device() == device);
        on_device.find_map(|usual| self.bindings.in_place_of(*usual)).map(|own| self.name(own)).unwrap_or_default()
    }

    fn looks_by_arrows(&self) -> bool {
        CONTROLS.look_keys.map(Binding::Key).iter().all(|arrow| self.bindings.in_place_of(*arrow) == Some(*arrow))
    }

    fn name(&self, binding: Binding) -> String {
        let code = match binding {
            Binding::Key(key) => self.letter(key).cloned().unwrap_or_else(|| format!("{key:?}")),
            Binding::Mouse(button) => format!("Mouse{button:?}"),
            Binding::Pad(button) => format!("Pad{button:?}"),
        };
        let plain = || code.trim_start_matches("Key").trim_start_matches("Digit").to_owned();
        TEXT.inputs.get(&code).cloned().unwrap_or_else(plain)
    }

    /// One key that gives a known layout away names the others, unless another key says otherwise.
    fn letter(&self, key: KeyCode) -> Option<&String> {
        let fits = |layout: &&BTreeMap<KeyCode, String>| {
            let mut seen = layout.iter().filter_map(|(key, letter)| Some(self.letters.get(key)? == letter)).peekable();
            seen.peek().is_some() && seen.all(|agrees| agrees)
        };
        self.letters.get(&key).or_else(|| CONTROLS.layouts.iter().find(fits)?.get(&key))
    }
}

fn notice_device(
    mut presses: Presses,
    mut pad_axes: MessageReader<GamepadAxisChangedEvent>,
    mut connections: MessageReader<GamepadConnectionEvent>,
    (pad, touch): (Res<ActivePad>, Res<TouchState>),
    mut labels: ResMut<Labels>,
) {
    if labels.is_touch != touch.is_in_use {
        labels.is_touch = touch.is_in_use;
    }
    let pressed = presses.read().last().map(|binding| binding.device());
    let pushes = pad_axes.read().filter(|axis| Some(axis.entity) == pad.entity() && axis.value.abs() > 0.5);
    let pushed = (pushes.count() > 0).then_some(Device::Pad);
    let pulled = (connections.read().filter(|change| change.disconnected()).count() > 0).then_some(Device::Keyboard);
    if let Some(device) = pulled.or(pushed).or(pressed).filter(|device| *device != labels.device) {
        labels.device = device;
    }
}

fn is_a_letter(name: &str) -> bool {
    name.chars().all(char::is_alphabetic)
}

fn learn_letters(
    mut keys: MessageReader<KeyboardInput>,
    down: Res<ButtonInput<KeyCode>>,
    mut labels: ResMut<Labels>,
    mut settings: ResMut<Settings>,
) {
    let is_shifted = down.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
    let is_altered = down.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]);
    for key in keys.read().filter(|key| key.state.is_pressed() && !is_altered) {
        let Key::Character(typed) = &key.logical_key else { continue };
        let (letter, code) = (typed.to_uppercase(), format!("{:?}", key.key_code));
        // Shift makes another sign of anything but a letter, and the number pad's signs are elsewhere too.
        let misleads = is_shifted && !is_a_letter(&letter) || code.starts_with("Numpad");
        if !can_draw(&letter) && is_a_letter(&letter) {
            // Hebrew has signs on Q and W, which would be taken for the names of those keys.
            labels.letters.retain(|_, name| is_a_letter(name));
            settings.layout.retain(|_, name| is_a_letter(name));
        }
        if is_a_letter(&letter) {
            labels.is_undrawable = !can_draw(&letter);
        }
        if misleads || labels.is_undrawable || !can_draw(&letter) || labels.letters.get(&key.key_code) == Some(&letter)
        {
            continue;
        }
        match code.strip_prefix("Key") {
            Some(name) if name == letter => _ = settings.layout.remove(&key.key_code),
            Some(_) => _ = settings.layout.insert(key.key_code, letter.clone()),
            None => {}
        }
        labels.letters.insert(key.key_code, letter);
    }
}

fn follow_settings(mut settings: ResMut<Settings>, mut labels: ResMut<Labels>) {
    if settings.is_changed() {
        // A file may hold names that cannot be drawn, and the signs that came with them.
        if !settings.layout.values().all(|name| can_draw(name)) {
            settings.layout.retain(|_, name| can_draw(name) && is_a_letter(name));
        }
        (labels.bindings, labels.swap_sticks) = (settings.bindings.clone(), settings.handling.swap_sticks);
        labels.letters.extend(settings.layout.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_prompt_names_a_binding_on_both_devices() {
        let labels = Labels::default();
        let prompts = TEXT.verbs.values().chain(TEXT.lessons.values()).map(String::as_str).chain([
            word(words::SKIP),
            word(words::PHOTO_HELP),
            word(words::OPEN_BOOK),
        ]);
        for action in prompts.flat_map(|prompt| prompt.split(['{', '}']).skip(1).step_by(2)) {
            let [keyboard, pad] = [Device::Keyboard, Device::Pad].map(|device| labels.of(action, device));
            assert!(crate::touch::icon_of(action).is_some() != TEXT.gestures.contains_key(action), "{action}");
            assert!(keyboard != action && !keyboard.is_empty() && !pad.is_empty() && keyboard != pad, "{action}");
        }
    }

    #[test]
    fn a_key_is_called_what_the_layout_prints_on_it() {
        let mut labels = Labels::default();
        assert_eq!(labels.of("swat", Device::Keyboard), "Q");
        labels.letters.insert(KeyCode::KeyQ, "A".into());
        assert_eq!(labels.of("swat", Device::Keyboard), "A");
        assert_eq!(labels.of("move", Device::Keyboard), "Z Q S D");
        labels.letters.insert(KeyCode::KeyW, "W".into());
        assert_eq!(labels.of("move", Device::Keyboard), "W A S D");
    }
}
