//! What the keys, the mouse, the pads and the fingers are doing, by the player's own bindings.

use bevy::{
    ecs::system::SystemParam,
    input::{
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{KeyboardFocusLost, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
};
use sim::Button;
use strum::VariantArray;

use super::{
    ActivePad, Binding, CONTROLS, HasFocus,
    touch::{Action, TouchState},
};
use crate::{Screen, Settings};

/// Every device, for asking about the usual bindings of [`CONTROLS`].
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, &'static Gamepad>,
    active_pad: Res<'w, ActivePad>,
    focus: Res<'w, HasFocus>,
    pub touch: Res<'w, TouchState>,
    pub settings: Res<'w, Settings>,
    screen: Res<'w, State<Screen>>,
}

impl Devices<'_, '_> {
    /// In a menu, a control that was moved to one of the menu's own buttons gives way to it.
    fn own(&self, usual: &[Binding]) -> impl Iterator<Item = Binding> {
        usual.iter().filter_map(|usual| {
            let own = self.settings.bindings.in_place_of(*usual)?;
            (own == *usual || !super::menu::is_taken_by_menu(own, **self.screen)).then_some(own)
        })
    }

    pub fn is_down(&self, bindings: &[Binding]) -> bool {
        any_is_for(&self.touch.held, bindings)
            || self.own(bindings).any(|binding| match binding {
                Binding::Key(key) => self.keys.pressed(key),
                Binding::Mouse(button) => self.mouse.pressed(button),
                Binding::Pad(button) => self.pad().is_some_and(|pad| pad.pressed(button)),
            })
    }

    pub fn just_pressed(&self, bindings: &[Binding]) -> bool {
        any_is_for(&self.touch.pressed, bindings)
            || self.own(bindings).any(|binding| match binding {
                Binding::Key(key) => self.keys.just_pressed(key),
                Binding::Mouse(button) => self.mouse.just_pressed(button),
                Binding::Pad(button) => self.pad().is_some_and(|pad| pad.just_pressed(button)),
            })
    }

    /// The button that the player has put on a binding.
    pub fn button_of(&self, pressed: Binding) -> Option<Button> {
        Button::VARIANTS.iter().copied().find(|button| self.own(CONTROLS.bindings(*button)).any(|own| own == pressed))
    }

    /// The one that was used last, unless another program has the focus.
    pub fn pad(&self) -> Option<&Gamepad> {
        self.pads.get(self.active_pad.entity().filter(|_| self.focus.0)?).ok()
    }

    pub fn moving_stick(&self) -> Vec2 {
        self.stick(self.settings.handling.swap_sticks) + self.touch.stick
    }

    pub fn looking_stick(&self) -> Vec2 {
        self.stick(!self.settings.handling.swap_sticks)
    }

    fn stick(&self, on_the_right: bool) -> Vec2 {
        self.pad().map_or(Vec2::ZERO, if on_the_right { Gamepad::right_stick } else { Gamepad::left_stick })
    }
}

fn any_is_for(touched: &[Action], usual: &[Binding]) -> bool {
    touched.iter().any(|action| action.usual_bindings() == usual)
}

/// Changes are counted rather than states polled, since a slow frame may hold several taps.
#[derive(SystemParam)]
pub struct Presses<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    clicks: MessageReader<'w, 's, MouseButtonInput>,
    pads: MessageReader<'w, 's, GamepadButtonStateChangedEvent>,
    focus: Res<'w, HasFocus>,
}

impl Presses<'_, '_> {
    pub fn read(&mut self) -> Vec<Binding> {
        let keys = self.keys.read().filter(|key| !key.repeat).map(|key| (Binding::Key(key.key_code), key.state));
        let clicks = self.clicks.read().map(|click| (Binding::Mouse(click.button), click.state));
        let pads = self.pads.read().filter(|_| self.focus.0).map(|change| (Binding::Pad(change.button), change.state));
        keys.chain(clicks).chain(pads).filter(|(_, state)| state.is_pressed()).map(|(binding, _)| binding).collect()
    }
}

/// Bevy lets go of the keys when another window takes the focus, and not of the mouse's buttons.
pub(super) fn let_go_of_mouse(
    mut losses: MessageReader<KeyboardFocusLost>,
    mut mouse: ResMut<ButtonInput<MouseButton>>,
) {
    if losses.read().count() > 0 {
        mouse.release_all();
    }
}
