//! In a corner: the land round the cat, with north up, and markers of what matters most.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Game, Screen};
use view::Viewpoint;

use super::{
    atlas::{Atlas, LAND_PIXELS, WASH_PIXELS, on_map},
    markers::{Mark, markers, placed, spread},
};
use crate::{ShowUi, hud::in_control, theme::*, touch::MakesWay};

const SIZE: f32 = 150.0;
/// The share of the whole map's width that it shows.
const SPAN: f32 = 0.22;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_systems(Startup, spawn)
        .add_systems(Update, (scroll, (restock.run_if(is_due), point).chain()).in_set(ShowUi));
}

#[derive(Component)]
struct Minimap;

#[derive(Component, Clone, Copy)]
enum Layer {
    Land,
    Wash,
}

/// Its children are the badges.
#[derive(Component)]
struct Badges;

fn spawn(mut commands: Commands) {
    let disc = |size: Val| Node { width: size, height: size, border_radius: BorderRadius::MAX, ..default() };
    let layer = |layer: Layer| {
        (
            layer,
            ImageNode::default().with_mode(NodeImageMode::Stretch),
            Node { position_type: PositionType::Absolute, ..disc(percent(100)) },
        )
    };
    let parts = children![
        layer(Layer::Land),
        layer(Layer::Wash),
        (Badges, floating(Node { left: percent(50), top: percent(50), ..default() }))
    ];
    let minimap =
        (Minimap, Node { display: Display::None, ..disc(px(SIZE)) }, Outline::new(px(3), Val::ZERO, INK), parts);
    commands.spawn((overlay(AlignItems::End, JustifyContent::End, 24.0), children![(minimap, MakesWay::to_the_top())]));
}

fn scroll(
    (game, screen, atlas): (Res<Game>, Res<State<Screen>>, Res<Atlas>),
    mut minimap: Single<&mut Node, With<Minimap>>,
    mut layers: Query<(&Layer, &mut ImageNode)>,
) {
    let middle = on_map(game.level(), game.player().at).filter(|_| in_control(**screen, &game));
    show(&mut minimap, middle.is_some());
    for ((layer, mut image), middle) in layers.iter_mut().zip(std::iter::repeat(middle).map_while(|it| it)) {
        let (picture, pixels) = match layer {
            Layer::Land => (&atlas.land, LAND_PIXELS as f32),
            Layer::Wash => (&atlas.wash, WASH_PIXELS as f32),
        };
        (image.image, image.rect) =
            (picture.clone(), Some(Rect::from_center_size(middle * pixels, Vec2::splat(SPAN * pixels))));
    }
}

/// The markers that have badges, with their places from the middle.
#[derive(Resource, Default)]
struct Shown(Vec<(Mark, Color, Vec2)>);

/// Finding the markers takes a look at every thing of the level, and in this many ticks none moves by a pixel.
fn is_due(game: Res<Game>, screen: Res<State<Screen>>, mut last: Local<Option<u64>>) -> bool {
    const TICKS: u64 = 8;
    last.replace(game.now().tick / TICKS) != *last || screen.is_changed()
}

/// What is off its edge is pinned to the edge, but a camp or a den is left out.
fn restock(mut commands: Commands, game: Res<Game>, badges: Single<Entity, With<Badges>>, mut shown: ResMut<Shown>) {
    let Some(middle) = on_map(game.level(), game.player().at) else { return };
    let offset = |at| (on_map(game.level(), at).unwrap_or_default() - middle) / SPAN * SIZE;
    let mut near = markers(&game, Mark::Den);
    near.retain(|it| {
        offset(it.at).length()
            < SIZE
                * if it.mark == Mark::Den {
                    0.5
                } else if it.mark == Mark::Camp {
                    0.9
                } else {
                    f32::INFINITY
                }
    });
    let spots = spread(near.iter().map(|it| (it.mark, offset(it.at).clamp_length_max(SIZE / 2.0))));
    let placed: Vec<_> = near.iter().zip(spots).filter_map(|(marker, spot)| Some((marker, spot?))).collect();
    if !placed.iter().map(|(it, _)| (it.mark, it.colour)).eq(shown.0.iter().map(|(mark, colour, _)| (*mark, *colour))) {
        let new: Vec<_> = placed.iter().map(|(it, _)| it.badge(it.mark.size() - 2.0)).collect();
        commands.entity(*badges).despawn_children().insert(Children::spawn(SpawnIter(new.into_iter())));
    }
    shown.0 = placed.into_iter().map(|(it, spot)| (it.mark, it.colour, spot)).collect();
}

/// The cat's arrow points the way that the camera looks.
fn point(
    shown: Res<Shown>,
    viewpoint: Res<Viewpoint>,
    badges: Single<&Children, With<Badges>>,
    mut places: Query<&mut UiTransform>,
) {
    for ((mark, _, spot), badge) in shown.0.iter().zip(*badges) {
        let facing = if *mark == Mark::You { level::facing_of(viewpoint.rotation * Vec3::NEG_Z) } else { 0.0 };
        places.get_mut(*badge).into_iter().for_each(|mut place| _ = place.set_if_neq(placed(*spot, facing)));
    }
}
