//! The debug overlay of the last fight: both behaviour trees, with what each leaf answered in the last tick.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::Game;
use sim::boss::{BossFight, LeafResult, TreeNode};
use view::DebugOverlay;

use crate::{ShowUi, theme::*};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, refresh.in_set(ShowUi));
}

/// The trees that it was last built from.
#[derive(Component, Default)]
struct Minds(Vec<(String, Vec<TreeNode>)>);

fn spawn(mut commands: Commands) {
    let hidden = Node { display: Display::None, align_items: AlignItems::Start, ..row(14.0) };
    commands
        .spawn((overlay(AlignItems::End, JustifyContent::End, 10.0), children![(Minds::default(), card(hidden, 6.0))]));
}

fn line(thought: TreeNode) -> impl Bundle {
    let (sign, ground) = match thought.verdict {
        Some(LeafResult::Running) => (" …", GINGER),
        Some(LeafResult::Yes) => (": yes", SPARK.lighter(0.2)),
        Some(LeafResult::No) => (": no", OAT),
        None => ("", Color::NONE),
    };
    let indent = Node { margin: UiRect::left(px(thought.depth as f32 * 10.0)), ..default() };
    (plain(thought.words + sign, 13.0), TextLayout::no_wrap(), indent, BackgroundColor(ground))
}

fn refresh(
    mut commands: Commands,
    overlay: Res<DebugOverlay>,
    game: Res<Game>,
    card: Single<(Entity, &mut Minds, &mut Node)>,
) {
    let (entity, mut shown, mut node) = card.into_inner();
    let thinkers = game
        .now()
        .part::<BossFight>()
        .into_iter()
        .filter(|_| overlay.0)
        .flat_map(|fight| [&fight.ninja].into_iter().chain(&fight.amigo));
    let minds: Vec<_> = thinkers.map(|id| (id.to_string(), game.sim().thoughts(id.as_str()))).collect();
    show(&mut node, !minds.is_empty());
    if minds != shown.0 {
        shown.0.clone_from(&minds);
        let trees = minds.into_iter().map(|(id, thoughts)| {
            (column(0.0), Children::spawn((Spawn(bold(id, 16.0, INK)), SpawnIter(thoughts.into_iter().map(line)))))
        });
        commands.entity(entity).despawn_children().insert(Children::spawn(SpawnIter(trees)));
    }
}
