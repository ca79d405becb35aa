//! What the use button would do, or else the move that this place teaches, with the player's own binding.

use bevy::prelude::*;
use sim::State as Doing;
use view::Game;

use crate::{
    Screen, ShowUi,
    controls::Labels,
    text::{TEXT, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, prompt.in_set(ShowUi));
}

/// The text that the card was last built from.
#[derive(Component, Default)]
struct Prompt(Option<&'static str>);

fn spawn(mut commands: Commands) {
    let hidden = Node { display: Display::None, ..row(7.0) };
    commands.spawn((
        overlay(AlignItems::Center, JustifyContent::End, 22.0),
        children![(Prompt::default(), card(hidden, 7.0))],
    ));
}

fn prompt(
    mut commands: Commands,
    game: Res<Game>,
    screen: Res<State<Screen>>,
    labels: Res<Labels>,
    card: Single<(Entity, &mut Prompt, &mut Node)>,
) {
    let (entity, mut shown, mut node) = card.into_inner();
    let now = game.now();
    let skip = (now.player().state == Doing::Nap).then(|| word("skip"));
    let offer = now.prompt.map(|verb| &TEXT.verbs[&verb]).or(now.lesson.map(|lesson| &TEXT.lessons[&lesson]));
    let wanted = skip.or(offer.map(String::as_str)).filter(|_| **screen == Screen::Playing);
    if wanted == shown.0 && !labels.is_changed() {
        return;
    }
    shown.0 = wanted;
    show(&mut node, wanted.is_some());
    commands.entity(entity).despawn_children().with_children(|card| {
        // Every second piece stood between braces, and names a control.
        for (index, piece) in wanted.unwrap_or_default().split(['{', '}']).map(str::trim).enumerate() {
            if index % 2 == 1 {
                card.spawn(key_cap(labels.of(piece, labels.device)));
            } else if !piece.is_empty() {
                card.spawn(bold(piece, 20.0, INK));
            }
        }
    });
}
