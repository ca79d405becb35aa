//! Covers the screen while a level loads, with a trail of paw prints that walks across it.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Loading, Screen};
use lucide_icons::Icon;

use crate::{ShowUi, theme::*};

const PRINTS: u8 = 7;
const STEPS_A_SECOND: f32 = 5.0;
const LIFTING_SECONDS: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, draw.in_set(ShowUi));
}

/// From 0, lifted, to 1.
#[derive(Component)]
struct Cover(f32);

/// Its place in the trail.
#[derive(Component)]
struct Print(u8);

fn spawn(mut commands: Commands) {
    let prints = (0..PRINTS).map(|step| {
        let side = Node { top: px(if step % 2 == 0 { -17 } else { 17 }), ..default() };
        (Print(step), icon(Icon::PawPrint, 52.0, Color::NONE), side, UiTransform::from_rotation(Rot2::degrees(45.0)))
    });
    let layout = Node { display: Display::None, ..overlay(AlignItems::Center, JustifyContent::Center, 0.0) };
    let trail = children![(row(14.0), Children::spawn(SpawnIter(prints)))];
    commands.spawn((Cover(0.0), layout, GlobalZIndex(i32::MAX), trail));
}

fn draw(
    (time, loading, screen): (Res<Time<Real>>, Res<Loading>, Res<State<Screen>>),
    cover: Single<(&mut Cover, &mut Node, &mut BackgroundColor)>,
    mut prints: Query<(&Print, &mut TextColor)>,
) {
    let (mut cover, mut node, mut ground) = cover.into_inner();
    // The first frames of a level are long, and would skip the lifting.
    cover.0 = if loading.is_under_way() && !screen.is_editing() {
        1.0
    } else {
        cover.0 - time.delta_secs().min(0.1) / LIFTING_SECONDS
    };
    show(&mut node, cover.0 > 0.0);
    if cover.0 <= 0.0 {
        return;
    }
    ground.0 = INK.with_alpha(cover.0);
    for (Print(step), mut colour) in &mut prints {
        let age =
            ((time.elapsed_secs_wrapped() * STEPS_A_SECOND - f32::from(*step)) / f32::from(PRINTS)).rem_euclid(1.0);
        colour.0 = GINGER.with_alpha((1.0 - age).powi(2) * cover.0.powi(3));
    }
}
