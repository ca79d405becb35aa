//! The player's own bindings. On each device, every control has one, and no two controls have the same.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use sim::Button;
use strum::{Display, VariantArray};

use super::{Binding, CONTROLS, Device};
use crate::settings::is_usual;

/// Something that can be rebound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Control {
    Ahead,
    Left,
    Back,
    Right,
    LookUp,
    LookLeft,
    LookDown,
    LookRight,
    Run,
    Crouch,
    Jump,
    Swat,
    Laser,
    Flashlight,
    Interact,
    Zoom,
    Meow,
    Block,
    Dodge,
    Scream,
    Distance,
    Book,
    Photo,
    Pause,
}

impl Control {
    pub const MOVES: [Self; 4] = [Self::Ahead, Self::Left, Self::Back, Self::Right];
    pub const LOOKS: [Self; 4] = [Self::LookUp, Self::LookLeft, Self::LookDown, Self::LookRight];

    /// On a pad, moving and looking have a stick and no button.
    pub fn usual(self, device: Device) -> Option<Binding> {
        let first = |bindings: &[Binding]| bindings.iter().copied().find(|binding| binding.device() == device);
        let key = |key: KeyCode| first(&[Binding::Key(key)]);
        let button = |button| first(CONTROLS.bindings(button));
        match self {
            Self::Ahead => key(CONTROLS.move_keys[0]),
            Self::Left => key(CONTROLS.move_keys[1]),
            Self::Back => key(CONTROLS.move_keys[2]),
            Self::Right => key(CONTROLS.move_keys[3]),
            Self::LookUp => key(CONTROLS.look_keys[0]),
            Self::LookLeft => key(CONTROLS.look_keys[1]),
            Self::LookDown => key(CONTROLS.look_keys[2]),
            Self::LookRight => key(CONTROLS.look_keys[3]),
            Self::Run => button(Button::Run),
            Self::Crouch => button(Button::Crouch),
            Self::Jump => button(Button::Jump),
            Self::Swat => button(Button::Swat),
            Self::Laser => button(Button::Laser),
            Self::Flashlight => button(Button::Flashlight),
            Self::Interact => button(Button::Interact),
            Self::Zoom => button(Button::Zoom),
            Self::Meow => button(Button::Meow),
            Self::Block => button(Button::Block),
            Self::Dodge => button(Button::Dodge),
            Self::Scream => button(Button::Scream),
            Self::Distance => first(&CONTROLS.camera_distance),
            Self::Book => first(&CONTROLS.book),
            Self::Photo => first(&CONTROLS.photo),
            Self::Pause => first(&CONTROLS.pause),
        }
    }
}

/// Only those that differ from the usual ones.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Changes")]
pub struct Bindings(Changes);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Changes {
    #[serde(skip_serializing_if = "is_usual")]
    keyboard: BTreeMap<Control, Binding>,
    #[serde(skip_serializing_if = "is_usual")]
    pad: BTreeMap<Control, GamepadButton>,
}

impl Bindings {
    pub fn of(&self, control: Control, device: Device) -> Option<Binding> {
        let own = match device {
            Device::Keyboard => self.0.keyboard.get(&control).copied(),
            Device::Pad => self.0.pad.get(&control).copied().map(Binding::Pad),
        };
        own.or_else(|| control.usual(device))
    }

    fn holders(&self, binding: Binding) -> impl Iterator<Item = Control> {
        Control::VARIANTS.iter().copied().filter(move |control| self.of(*control, binding.device()) == Some(binding))
    }

    /// What does the work of a usual binding. A spare one, such as the right Shift, lasts until a control takes it.
    pub fn in_place_of(&self, usual: Binding) -> Option<Binding> {
        if is_usual(self) {
            return Some(usual);
        }
        match Self::default().holders(usual).next() {
            Some(control) => self.of(control, usual.device()),
            None => self.holders(usual).next().is_none().then_some(usual),
        }
    }

    /// A control that had the binding gets this one's old binding in exchange, and is returned.
    pub fn rebind(&mut self, control: Control, binding: Binding) -> Option<Control> {
        let old = self.of(control, binding.device())?;
        let other = self.holders(binding).find(|other| *other != control);
        self.set(control, binding);
        other.inspect(|other| self.set(*other, old))
    }

    fn set(&mut self, control: Control, binding: Binding) {
        let is_usual = control.usual(binding.device()) == Some(binding);
        match binding {
            Binding::Pad(_) if is_usual => _ = self.0.pad.remove(&control),
            Binding::Pad(button) => _ = self.0.pad.insert(control, button),
            _ if is_usual => _ = self.0.keyboard.remove(&control),
            _ => _ = self.0.keyboard.insert(control, binding),
        }
    }
}

impl TryFrom<Changes> for Bindings {
    type Error = String;

    fn try_from(changes: Changes) -> Result<Self, String> {
        if let Some((control, _)) = changes.keyboard.iter().find(|(_, binding)| binding.device() == Device::Pad) {
            return Err(format!("`{control}` has a pad's button under `bindings.keyboard`"));
        }
        if let Some(control) = changes.pad.keys().find(|control| control.usual(Device::Pad).is_none()) {
            return Err(format!("`{control}` is on a stick, and cannot have a pad's button"));
        }
        let bindings = Self(changes);
        for binding in
            Control::VARIANTS.iter().copied().flat_map(|it| Device::ALL.map(|on| bindings.of(it, on))).flatten()
        {
            if let [first, second, ..] = bindings.holders(binding).collect::<Vec<_>>()[..] {
                return Err(format!("`{first}` and `{second}` have the same binding"));
            }
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_given_to_whatever_no_control_is_left_unbound_or_shares_a_binding() {
        for device in Device::ALL {
            let all = |bindings: &Bindings| {
                Control::VARIANTS.iter().map(|control| bindings.of(*control, device)).collect::<Vec<_>>()
            };
            let (usual, mut bindings) = (all(&default()), Bindings::default());
            for &control in Control::VARIANTS {
                for binding in usual.iter().copied().flatten().step_by(3) {
                    bindings.rebind(control, binding);
                    assert!(all(&bindings).iter().map(Option::is_some).eq(usual.iter().map(Option::is_some)));
                    assert_eq!(Bindings::try_from(bindings.0.clone()).as_ref(), Ok(&bindings));
                }
            }
            assert_ne!(all(&bindings), usual);
        }
    }

    #[test]
    fn a_spare_key_works_until_it_is_taken_and_a_binding_that_is_put_back_is_no_change() {
        let (mut bindings, spare) = (Bindings::default(), Binding::Key(KeyCode::ShiftRight));
        assert_eq!(bindings.in_place_of(spare), Some(spare));
        assert_eq!((bindings.rebind(Control::Jump, spare), bindings.in_place_of(spare)), (None, None));
        bindings.rebind(Control::Jump, Binding::Key(KeyCode::Space));
        assert_eq!(bindings, Bindings::default());
    }
}
