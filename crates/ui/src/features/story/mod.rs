//! What to do next, the storm, new entries in the field guide, and the credits.

mod credits;
mod lead;

use bevy::prelude::*;
use game::{Game, Happened, names::words};
use sim::{ThingState, story::StoryEvent};

use crate::{
    hud::toasts::{ToastSlot, ToastSystems, Toasts, timed},
    text::{phrase, word},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((credits::plugin, lead::plugin));
    app.add_systems(Update, announce.in_set(ToastSystems::Replace));
}

fn announce(game: Res<Game>, mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    if game.now().player().state == ThingState::NAP {
        toasts.replace(ToastSlot::Caption, [(word(words::STORM).to_owned(), 0.3)]);
    }
    let mut sightings = Vec::new();
    for event in happened.read() {
        if let Some(StoryEvent::Sighted { subject, behaviour }) = event.get() {
            sightings.push(phrase(words::SIGHTED, &[subject, behaviour]));
        }
    }
    if !sightings.is_empty() {
        toasts.replace(ToastSlot::Notice, [timed(phrase(words::NEW_IN_THE_GUIDE, &[&sightings.join("\n")]))]);
    }
}
