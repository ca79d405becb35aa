//! What a chimera senses for its rider, marked through whatever is in the way.

use bevy::prelude::*;
use game::{Game, Screen};
use level::grafts::Sense;
use lucide_icons::Icon;
use sim::chimeras::Perception;
use view::Viewpoint;

use crate::{ShowUi, hud::in_control, theme::*};

const MOST_MARKS: usize = 14;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(ShowUi));
}

#[derive(Component)]
struct Mark;

fn spawn(mut commands: Commands) {
    let layout = Node {
        position_type: PositionType::Absolute,
        display: Display::None,
        padding: UiRect::axes(px(4), px(2)),
        ..default()
    };
    let above = UiTransform::from_translation(Val2::percent(-50, -130));
    commands.spawn((overlay(AlignItems::Start, JustifyContent::Start, 0.0), GlobalZIndex(-2))).with_children(|marks| {
        for _ in 0..MOST_MARKS {
            marks.spawn((
                Mark,
                pill(layout.clone(), INK.with_alpha(0.7)),
                above,
                children![icon(Icon::Dot, 20.0, CREAM)],
            ));
        }
    });
}

fn symbol(sense: Sense) -> Icon {
    match sense {
        Sense::Night => Icon::Moon,
        Sense::Prey => Icon::Rabbit,
        Sense::Herbs => Icon::Leaf,
        Sense::Cats => Icon::Cat,
        Sense::Treasure => Icon::Gem,
    }
}

fn place(
    (game, screen, viewpoint, target): (Res<Game>, Res<State<Screen>>, Res<Viewpoint>, Res<view::Canvas>),
    mut marks: Query<(&mut Node, &Children), With<Mark>>,
    mut texts: Query<&mut Text>,
) {
    let sensed =
        game.now().part::<Perception>().into_iter().flat_map(|it| &it.marks).filter(|_| in_control(**screen, &game));
    let on_screen = |(sense, at): &(Sense, Vec3)| {
        Some((at.distance(viewpoint.eye), *sense, viewpoint.on_screen(*at, target.size)?))
    };
    let mut sensed: Vec<_> = sensed.filter_map(on_screen).collect();
    sensed.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (index, (mut node, children)) in marks.iter_mut().enumerate() {
        show(&mut node, index < sensed.len());
        if let (Some((_, sense, spot)), Ok(mut text)) = (sensed.get(index), texts.get_mut(children[0])) {
            (node.left, node.top) = (percent(spot.x * 100.0), percent(spot.y * 100.0));
            write(&mut text, &symbol(*sense).unicode().to_string());
        }
    }
}
