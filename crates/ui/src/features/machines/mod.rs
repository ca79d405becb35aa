//! Counts down a timed button, which may be out of sight, and says when buttons were pressed in the wrong order.

use bevy::prelude::*;
use game::{Game, Happened, names::words};
use level::Kind;
use lucide_icons::Icon;
use sim::{
    ThingState,
    machines::{MachineEvent, TimeLeft},
};

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
        toasts::{ToastSlot, ToastSystems, Toasts, timed},
    },
    text::{phrase, word},
    theme::BERRY,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopRight, 46, || info_card(countdown));
    app.add_systems(Update, announce.in_set(ToastSystems::Replace));
}

/// That of the button which goes off first.
fn countdown(game: &Game) -> Option<Vec<CardPart>> {
    let running = game.now().things_with().filter(|(button, _)| button.state == ThingState::ON);
    let seconds = running.filter_map(|(button, TimeLeft(share))| match game.kind_of(button.id.as_str())? {
        Kind::Button(fields) => Some(fields.seconds? * share),
        _ => None,
    });
    let least = seconds.min_by(f32::total_cmp)?;
    Some(vec![symbol(Icon::Timer, BERRY), CardPart::Words(phrase(words::SECONDS_LEFT, &[&least.ceil()]))])
}

fn announce(mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    for _ in happened.read().filter(|event| matches!(event.get(), Some(MachineEvent::WrongOrder { .. }))) {
        toasts.replace(ToastSlot::Caption, [timed(word(words::WRONG_ORDER))]);
    }
}
