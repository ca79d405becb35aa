//! What a scene says while the player plays: the goal, and lines that do not wait.

use bevy::prelude::*;
use game::{Game, Happened, names::formats};
use lucide_icons::Icon;
use sim::talk::{Goal, TalkEvent};

use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
        toasts::{ToastSlot, ToastSystems, Toasts, timed},
    },
    menus::talking::Speaker,
    text::formatted,
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopRight, 35, || info_card(goal));
    app.add_systems(Update, show_asides.in_set(ToastSystems::Queue));
}

fn goal(game: &Game) -> Option<Vec<CardPart>> {
    game.now().part().map(|Goal { text, .. }| vec![symbol(Icon::Star, WINE), CardPart::Paragraph(text.clone())])
}

fn show_asides(game: Res<Game>, mut happened: MessageReader<Happened>, mut toasts: Toasts) {
    let mut lines = Vec::new();
    for event in happened.read().filter_map(|event| event.get()) {
        match event {
            TalkEvent::Aside { speaker, text } => {
                let speaker = speaker.as_ref().and_then(|who| Speaker::of(who, &game));
                let line = speaker.map_or_else(|| text.clone(), |it| formatted(formats::LABELLED, &[&it.name, text]));
                lines.push(timed(line));
            }
            // It would wait behind the card, and be stale afterwards.
            TalkEvent::Said { speech } if speech.can_skip => toasts.replace(ToastSlot::Caption, []),
            _ => {}
        }
    }
    // They are about what is happening now, so they do not wait behind older ones.
    if !lines.is_empty() {
        toasts.replace(ToastSlot::Caption, lines);
    }
}
