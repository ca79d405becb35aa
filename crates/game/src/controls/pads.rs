//! Which pad the game follows, and whether it follows any.

use bevy::{
    input::gamepad::{GamepadAxisChangedEvent, GamepadButtonStateChangedEvent},
    platform::collections::HashMap,
    prelude::*,
    window::WindowFocused,
};

use super::{Binding, Control, Device};
use crate::Settings;

/// How far an axis must move from where it lay for that to be the player's doing.
const A_PUSH: f32 = 0.3;

/// Whether the game's window has the focus. Keys go only to the window that has, but a pad goes to every program.
#[derive(Resource, Default, PartialEq)]
pub struct HasFocus(pub bool);

/// The pad that was used last.
#[derive(Resource, Default)]
pub struct ActivePad {
    entity: Option<Entity>,
    /// Where each axis of the other pads was first seen. Pedals and throttles lie at one end, and so look like a push.
    lying: HashMap<(Entity, GamepadAxis), f32>,
}

impl ActivePad {
    pub fn entity(&self) -> Option<Entity> {
        self.entity
    }

    fn take_up(&mut self, pad: Entity) {
        self.entity = Some(pad);
        self.lying.retain(|(owner, _), _| *owner != pad);
    }
}

pub(super) fn follow_focus(mut changes: MessageReader<WindowFocused>, mut focus: ResMut<HasFocus>) {
    changes.read().last().into_iter().for_each(|change| _ = focus.set_if_neq(HasFocus(change.focused)));
}

pub(super) fn follow_pads(
    (mut buttons, mut axes): (MessageReader<GamepadButtonStateChangedEvent>, MessageReader<GamepadAxisChangedEvent>),
    (keys, settings, focus): (Res<ButtonInput<KeyCode>>, Res<Settings>, Res<HasFocus>),
    pads: Query<(), With<Gamepad>>,
    mut active: ResMut<ActivePad>,
) {
    // Walking by keys puts the pad down. The mouse and other keys do not, since some play with one hand on each.
    let mut walking_keys = Control::MOVES.into_iter().map(|way| settings.bindings.of(way, Device::Keyboard));
    let walks_by_keys = walking_keys.any(|it| matches!(it, Some(Binding::Key(key)) if keys.just_pressed(key)));
    active.entity.take_if(|pad| walks_by_keys || !pads.contains(*pad));
    for axis in axes.read().filter(|_| focus.0) {
        if active.entity != Some(axis.entity)
            && (axis.value - *active.lying.entry((axis.entity, axis.axis)).or_insert(axis.value)).abs() > A_PUSH
        {
            active.take_up(axis.entity);
        }
    }
    for press in buttons.read().filter(|change| focus.0 && change.state.is_pressed()) {
        active.take_up(press.entity);
    }
}
