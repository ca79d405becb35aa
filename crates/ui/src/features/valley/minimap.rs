//! In a corner: the land round the cat, with north up, and pointers to home, a skirmish, an errand and the story.

use bevy::prelude::*;
use game::{Game, Screen};
use level::Kind;
use lucide_icons::Icon;
use view::Viewpoint;

use super::{
    atlas::{Atlas, LAND_PIXELS, WASH_PIXELS, on_map},
    wording,
};
use crate::{ShowUi, hud::in_control, theme::*, touch::MakesWay};

const SIZE: f32 = 150.0;
/// The share of the whole map's width that it shows.
const SPAN: f32 = 0.22;
const PIN: f32 = 24.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, (scroll, point).in_set(ShowUi));
}

#[derive(Component)]
struct Minimap;

#[derive(Component, Clone, Copy)]
enum Layer {
    Land,
    Wash,
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Pin {
    Home,
    Skirmish,
    ToDo,
    Lead,
    Cat,
}

/// A round badge, placed by its middle.
pub(crate) fn pin(symbol: Icon, size: f32, colour: Color, at: Vec2) -> impl Bundle {
    let (left, top) = (percent(at.x * 100.0), percent(at.y * 100.0));
    let node = Node { left, top, margin: UiRect::all(px(-size / 2.0)), ..disc(size, 1.5) };
    (node, BackgroundColor(colour), BorderColor::all(INK), children![icon(symbol, size * 0.62, INK)])
}

/// That of an arrow that points up, for a facing.
pub(crate) fn bearing(facing: f32) -> UiTransform {
    UiTransform::from_rotation(Rot2::degrees(-facing))
}

fn spawn(mut commands: Commands) {
    let disc = |size: Val| Node { width: size, height: size, border_radius: BorderRadius::MAX, ..default() };
    let layer = |layer: Layer| {
        (
            layer,
            ImageNode::default().with_mode(NodeImageMode::Stretch),
            Node { position_type: PositionType::Absolute, ..disc(percent(100)) },
        )
    };
    let pins = [
        (Pin::Home, Icon::House, CREAM),
        (Pin::Skirmish, Icon::Swords, BERRY),
        (Pin::ToDo, Icon::Star, GINGER),
        (Pin::Lead, Icon::Zap, GINGER),
        (Pin::Cat, Icon::ArrowUp, SPARK),
    ];
    let pins = pins.map(|(which, symbol, colour)| (which, pin(symbol, PIN, colour, Vec2::ZERO)));
    let parts = Children::spawn((
        Spawn(layer(Layer::Land)),
        Spawn(layer(Layer::Wash)),
        bevy::ecs::spawn::SpawnIter(pins.into_iter()),
    ));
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

/// What is off its edge is pinned to the edge. The cat's arrow points the way that the camera looks.
fn point(game: Res<Game>, viewpoint: Res<Viewpoint>, mut pins: Query<(&Pin, &mut Node, &mut UiTransform)>) {
    let (level, life) = (game.level(), game.sim().life());
    let Some(middle) = on_map(level, game.player().at) else { return };
    for (pin, mut node, mut transform) in &mut pins {
        let at = match pin {
            Pin::Home => {
                level.things.iter().find(|it| matches!(&it.kind, Kind::Den(den) if den.home)).map(|home| home.at)
            }
            Pin::Skirmish => life.colonies.skirmish.as_ref().and_then(|skirmish| game.locate(&skirmish.territory)),
            Pin::ToDo => wording::to_dos(life, level).iter().find_map(|to_do| game.locate(to_do.go_to?)),
            Pin::Lead => game.sim().leads().iter().find_map(|lead| game.locate(lead.go_to.as_ref()?)),
            Pin::Cat => Some(game.player().at),
        };
        show(&mut node, at.is_some());
        if let Some(at) = at.and_then(|at| on_map(level, at)) {
            let place = (((at - middle) / SPAN).clamp_length_max(0.5) * SIZE + SIZE / 2.0).round();
            node.set_if_neq(Node { left: px(place.x), top: px(place.y), ..node.clone() });
        }
        if *pin == Pin::Cat {
            transform.set_if_neq(bearing(level::facing_of(viewpoint.rotation * Vec3::NEG_Z)));
        }
    }
}
