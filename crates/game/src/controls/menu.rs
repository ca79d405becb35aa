//! What a press means in a menu.

use super::{Binding, Bindings, CONTROLS, Control, Device};
use crate::Screen;
use bevy::prelude::*;

/// Up, left, down and right, on a screen whose y runs down.
pub const DIRECTIONS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X];

const PAD_ARROWS: [GamepadButton; 4] =
    [GamepadButton::DPadUp, GamepadButton::DPadLeft, GamepadButton::DPadDown, GamepadButton::DPadRight];

/// What a player can mean in a menu, on any device.
#[derive(Clone, Copy)]
pub enum Intent {
    Go(Vec2),
    Choose,
    Back,
}

/// What a press means in a menu whatever the bindings, so that no change to them shuts the player out.
fn fixed_intent(press: Binding, screen: Screen) -> Option<Intent> {
    match press {
        // There the keys move a caret.
        Binding::Key(key) if screen == Screen::Typing && key != KeyCode::Escape => None,
        Binding::Key(KeyCode::Enter | KeyCode::NumpadEnter) | Binding::Pad(GamepadButton::South) => {
            Some(Intent::Choose)
        }
        Binding::Key(KeyCode::Space) if screen != Screen::Photo && !screen.is_naming() => Some(Intent::Choose),
        Binding::Key(KeyCode::Escape) | Binding::Pad(GamepadButton::East | GamepadButton::Start) => Some(Intent::Back),
        Binding::Key(_) if screen == Screen::Photo => None,
        Binding::Key(key) => way_of(key, CONTROLS.look_keys),
        Binding::Pad(button) => way_of(button, PAD_ARROWS),
        // The pointer turns the camera there, and cannot reach the panel.
        Binding::Mouse(MouseButton::Right) if screen == Screen::Photo => Some(Intent::Back),
        Binding::Mouse(_) => None,
    }
}

fn way_of<T: PartialEq>(press: T, arrows: [T; 4]) -> Option<Intent> {
    arrows.iter().position(|arrow| *arrow == press).map(|way| Intent::Go(DIRECTIONS[way]))
}

pub(super) fn is_taken_by_menu(press: Binding, screen: Screen) -> bool {
    let clicks = press == Binding::Mouse(MouseButton::Left) && screen != Screen::Photo;
    screen != Screen::Playing && (clicks || fixed_intent(press, screen).is_some())
}

/// The keys that walk also move the focus. Where they move a camera instead, those that look move it.
pub fn intent(press: Binding, screen: Screen, bindings: &Bindings) -> Option<Intent> {
    let ways = if screen.has_free_camera() { Control::LOOKS } else { Control::MOVES };
    let own = way_of(Some(press), ways.map(|way| bindings.of(way, Device::Keyboard)));
    fixed_intent(press, screen)
        .or(own.filter(|_| matches!(press, Binding::Key(_)) && !screen.is_naming() && screen != Screen::Typing))
}
