//! Draws the stick: faintly in its corner, and then wherever the left thumb lands.

use bevy::prelude::*;
use game::{
    Game, Screen,
    controls::{
        CONTROLS,
        touch::{Action, TouchState},
    },
};
use lucide_icons::Icon;
use sim::Button;
use view::Canvas;

use super::fingers::Fingers;
use crate::{ShowUi, hud::in_control, theme::*};

/// Its middle at rest, from the left and from the bottom.
const RESTS_AT: Vec2 = vec2(170.0, 150.0);
const KNOB: f32 = 84.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(ShowUi));
}

#[derive(Component, PartialEq)]
enum Part {
    Ring,
    Knob,
}

fn spawn(mut commands: Commands) {
    let hidden = |size: f32| Node { display: Display::None, margin: UiRect::all(px(-size / 2.0)), ..disc(size, 3.0) };
    let ring = hidden(CONTROLS.touch.stick_radius * 2.0 + KNOB / 2.0);
    commands.spawn((Part::Ring, ring, BorderColor::all(CREAM.with_alpha(0.6))));
    commands.spawn((
        Part::Knob,
        hidden(KNOB),
        BorderColor::all(INK.with_alpha(0.8)),
        children![icon(Icon::Move, 40.0, INK)],
    ));
}

fn place(
    (screen, game): (Res<State<Screen>>, Res<Game>),
    (touch, fingers): (Res<TouchState>, Res<Fingers>),
    (canvas, scale, window): (Res<Canvas>, Res<UiScale>, Option<Single<&Window>>),
    mut parts: Query<(&Part, &mut Node, &mut BackgroundColor)>,
) {
    let unit = scale.0 * window.map_or(1.0, |window| window.scale_factor());
    let resting = RESTS_AT.with_y(canvas.size.y as f32 / unit - RESTS_AT.y);
    let [middle, thumb] = fingers.stick().map_or([resting; 2], |places| places.map(|place| place / unit));
    let knob = middle.move_towards(thumb, CONTROLS.touch.stick_radius * CONTROLS.touch.run_beyond);
    let is_running = touch.held.contains(&Action::Button(Button::Run));
    let is_shown =
        touch.is_in_use && (in_control(**screen, &game) || **screen == Screen::Photo && fingers.stick().is_some());
    for (part, mut node, mut colour) in &mut parts {
        show(&mut node, is_shown);
        let (at, fill) = match part {
            Part::Ring => (middle, INK.with_alpha(0.22)),
            Part::Knob => (knob, if is_running { GINGER } else { CREAM.with_alpha(0.7) }),
        };
        if is_shown && (node.left, node.top) != (px(at.x), px(at.y)) {
            (node.left, node.top) = (px(at.x), px(at.y));
        }
        colour.set_if_neq(BackgroundColor(fill));
    }
}
