//! A ring on what the laser would hit: always while aiming, and otherwise when it has found a target.

use bevy::prelude::*;
use game::{Game, Screen};
use view::{Crosshair, Orbit, Viewpoint};

use crate::{ShowUi, hud::in_control, theme::*};

const SIZE: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(ShowUi));
}

#[derive(Component)]
struct Ring;

fn spawn(mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        display: Display::None,
        width: px(SIZE),
        height: px(SIZE),
        margin: UiRect::all(px(-SIZE / 2.0)),
        border: UiRect::all(px(5)),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let ring = (Ring, node, BorderColor::all(CREAM), Outline::new(px(3), Val::ZERO, INK));
    commands.spawn((overlay(AlignItems::Start, JustifyContent::Start, 0.0), children![ring]));
}

fn place(
    game: Res<Game>,
    screen: Res<State<Screen>>,
    (orbit, crosshair, viewpoint, target): (Res<Orbit>, Res<Crosshair>, Res<Viewpoint>, Res<view::Canvas>),
    ring: Single<(&mut Node, &mut BorderColor, &mut UiTransform), With<Ring>>,
) {
    let (mut node, mut border, mut transform) = ring.into_inner();
    let wanted = (orbit.aiming && !orbit.is_overhead() || crosshair.on_target)
        && in_control(**screen, &game)
        && game.now().player().charge().is_some();
    let place = viewpoint.on_screen(crosshair.point, target.size).filter(|_| wanted);
    show(&mut node, place.is_some());
    if let Some(place) = place {
        (node.left, node.top) = (percent(place.x * 100.0), percent(place.y * 100.0));
        *border = BorderColor::all(if crosshair.on_target { GINGER } else { CREAM });
        transform.scale = Vec2::splat(if crosshair.on_target { 1.0 } else { 0.7 });
    }
}
