//! The names and remarks of the nearest cats, over their heads; with the debug overlay, the states of the nearest roaches.

use bevy::prelude::*;
use game::{Game, Screen, names::formats};
use sim::{
    chimeras::TamingStatus,
    roaches::RoachStatus,
    valley::{Saying, VALLEY},
};
use view::Viewpoint;

use super::in_control;
use crate::{ShowUi, text::formatted, theme::*};

const NAMES: usize = 5;
const STATES: usize = 16;
/// Metres from the player.
const READ_WITHIN: f32 = 7.0;
/// The share of the screen that a tag takes up.
const ROOM: Vec2 = Vec2::new(0.08, 0.035);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, place.in_set(ShowUi));
}

#[derive(Component)]
struct Tag;

fn spawn(mut commands: Commands) {
    let layout = Node {
        position_type: PositionType::Absolute,
        display: Display::None,
        padding: UiRect::axes(px(7), px(0)),
        border: UiRect::bottom(px(3)),
        ..default()
    };
    let centred = UiTransform::from_translation(Val2::percent(-50, -100));
    commands.spawn((overlay(AlignItems::Start, JustifyContent::Start, 0.0), GlobalZIndex(-2))).with_children(|tags| {
        for _ in 0..STATES {
            tags.spawn((
                Tag,
                pill(layout.clone(), CREAM),
                centred,
                children![(bold("", 15.0, INK), TextLayout::no_wrap())],
            ));
        }
    });
}

/// Puts the tags over the nearest heads, leaving out any that would cover another.
fn place(
    (game, screen, viewpoint, target): (Res<Game>, Res<State<Screen>>, Res<Viewpoint>, Res<view::Canvas>),
    overlay: Res<view::DebugOverlay>,
    mut tags: Query<(&mut Node, &mut BorderColor, &Children), With<Tag>>,
    mut texts: Query<&mut Text>,
) {
    let distance = |thing: &sim::ThingSnapshot| thing.at.distance(game.now().player().at);
    let near = game.now().things.iter().filter(|it| {
        distance(it) < READ_WITHIN * if it.has::<Saying>() { 1.6 } else { 1.0 }
            && it.target.is_none()
            && in_control(**screen, &game)
    });
    let named = near.filter_map(|thing| {
        if overlay.0 && thing.has::<RoachStatus>() {
            let spot = viewpoint.on_screen(thing.at + Vec3::Y * 0.1, target.size)?;
            return Some((distance(thing), thing.state.name().to_owned(), &None, spot));
        }
        // A ridden one needs no introduction, and a wild one has other signs over it.
        let is_wild = game.now().part::<TamingStatus>().is_some_and(|taming| taming.owlwolf == thing.id);
        let is_ridden = game.now().player().riding() == Some(&thing.id);
        let (appearance, at) =
            (thing.appearance().filter(|_| !is_wild && !is_ridden)?, game.shown(thing.id.as_str())?.at);
        let spot = viewpoint.on_screen(
            at + Vec3::Y * (0.2 + (thing.middle.y - thing.at.y).max(0.3 * appearance.size) * 2.0),
            target.size,
        )?;
        // What a cat says goes before any name.
        if let Some(Saying(line)) = thing.part() {
            return Some((0.0, formatted(formats::QUOTED, &[line]), &appearance.colony, spot));
        }
        Some((distance(thing), appearance.name.clone().filter(|name| !name.is_empty())?, &appearance.colony, spot))
    });
    let mut named: Vec<_> = named.collect();
    named.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Of two that would cover each other, the nearer is shown.
    let mut taken: Vec<Vec2> = Vec::new();
    named.retain(|(.., spot)| {
        let is_clear = taken.iter().all(|other| (*other - *spot).abs().cmpgt(ROOM).any());
        taken.extend(is_clear.then_some(*spot));
        is_clear
    });
    named.truncate(if overlay.0 { STATES } else { NAMES });
    for (index, (mut node, mut border, children)) in tags.iter_mut().enumerate() {
        show(&mut node, index < named.len());
        if let (Some((_, name, colony, spot)), Ok(mut text)) = (named.get(index), texts.get_mut(children[0])) {
            (node.left, node.top) = (percent(spot.x * 100.0), percent(spot.y * 100.0));
            border.set_if_neq(BorderColor::all(
                colony.as_ref().map_or(INK, |colony| paint(VALLEY.colonies[colony].colour)),
            ));
            write(&mut text, name);
        }
    }
}
