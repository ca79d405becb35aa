//! Hides the cuts: to another level, back to a checkpoint, and out of a faint.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use game::{Game, Happened};
use sim::{PLAYER, ThingEvent, ThingState, valley::ValleyEvent};

use crate::{ShowUi, theme::*};

const LIFTING_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, draw.in_set(ShowUi));
}

#[derive(Component, Default)]
struct Fade {
    /// From 0, lifted, to 1.
    down: f32,
    level: Option<Weak<level::Level>>,
}

fn spawn(mut commands: Commands) {
    let node = Node { display: Display::None, ..overlay(AlignItems::Start, JustifyContent::Start, 0.0) };
    commands.spawn((Fade::default(), node, BackgroundColor(INK), GlobalZIndex(-1)));
}

/// Darkens the screen at a cut or a faint, and lifts it afterwards.
fn draw(
    time: Res<Time>,
    game: Res<Game>,
    mut happened: MessageReader<Happened>,
    fade: Single<(&mut Fade, &mut Node, &mut BackgroundColor)>,
) {
    let (mut fade, mut node, mut colour) = fade.into_inner();
    let level = Arc::downgrade(game.level());
    let travelled = fade.level.replace(level.clone()).is_some_and(|before| !before.ptr_eq(&level));
    let returned = happened.read().filter(|event| {
        matches!(event.get(), Some(ThingEvent::Returned { target }) if target.is_player())
            || event.get() == Some(&ValleyEvent::TimePassed)
    });
    let rate = match game.now().player().state {
        ThingState::DEAD => 1.0 / PLAYER.life.respawn_seconds,
        _ => -1.0 / LIFTING_SECONDS,
    };
    fade.down =
        if returned.count() > 0 || travelled { 1.0 } else { (fade.down + rate * time.delta_secs()).clamp(0.0, 1.0) };
    show(&mut node, fade.down > 0.0);
    colour.set_if_neq(BackgroundColor(INK.with_alpha(fade.down * fade.down)));
}
