//! Says when buttons were pressed in the wrong order.

use bevy::prelude::*;
use game::{Happened, names::words};
use sim::machines::MachineEvent;

use crate::{
    hud::toasts::{ToastSlot, ToastSystems, Toasts, timed},
    text::word,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, announce.in_set(ToastSystems::Replace));
}

fn announce(mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    for _ in happened.read().filter(|event| matches!(event.get(), Some(MachineEvent::WrongOrder { .. }))) {
        toasts.replace(ToastSlot::Caption, [timed(word(words::WRONG_ORDER))]);
    }
}
