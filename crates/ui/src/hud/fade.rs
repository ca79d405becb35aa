//! Hides the cuts: to another level, back to a checkpoint, into sleep and out of a faint.

use bevy::prelude::*;
use game::{Game, Happened, level_changed};
use level::noise::smoothstep;
use sim::{PLAYER, ThingEvent, ThingState, valley::ValleyEvent};
use view::{Act, Staging};

use crate::{ShowUi, theme::*};

const LIFTING_SECONDS: f32 = 0.5;
/// Dusk takes as long.
const DAWN_SECONDS: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, level_changed.pipe(draw).in_set(ShowUi));
}

#[derive(Component, Default)]
struct Fade {
    /// From 0, lifted, to 1.
    down: f32,
}

fn spawn(mut commands: Commands) {
    let node = Node { display: Display::None, ..overlay(AlignItems::Start, JustifyContent::Start, 0.0) };
    commands.spawn((Fade::default(), node, BackgroundColor(INK), GlobalZIndex(-1)));
}

/// Darkens the screen at a cut or a faint, and lifts it afterwards.
fn draw(
    In(has_travelled): In<bool>,
    (time, game, staging): (Res<Time>, Res<Game>, Res<Staging>),
    mut happened: MessageReader<Happened>,
    fade: Single<(&mut Fade, &mut Node, &mut BackgroundColor)>,
) {
    let (mut fade, mut node, mut colour) = fade.into_inner();
    let returned = happened.read().filter(|event| {
        matches!(event.get(), Some(ThingEvent::Returned { target }) if target.is_player())
            || event.get() == Some(&ValleyEvent::TimePassed)
    });
    let rate = match game.now().player().state {
        ThingState::DEAD => 1.0 / PLAYER.life.respawn_seconds,
        _ if staging.act == Some(Act::Waking) => -1.0 / DAWN_SECONDS,
        _ => -1.0 / LIFTING_SECONDS,
    };
    fade.down = if returned.count() > 0 || has_travelled && !fade.is_added() {
        1.0
    } else {
        (fade.down + rate * time.delta_secs()).clamp(0.0, 1.0)
    };
    if staging.act == Some(Act::Bedtime) {
        fade.down = smoothstep(Act::Bedtime.seconds() - DAWN_SECONDS, Act::Bedtime.seconds(), staging.seconds);
    }
    show(&mut node, fade.down > 0.0);
    colour.set_if_neq(BackgroundColor(INK.with_alpha(fade.down * fade.down)));
}
