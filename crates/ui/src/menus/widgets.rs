//! The pieces that pages are made of.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Screen,
    names::{WordId, words},
};
use lucide_icons::Icon;

use super::{
    focus::{FirstFocus, Nudge, WayOut},
    handlers::{Handler, go_back, on_pick},
};
use crate::{text::word, theme::*};

/// Anything that can have the focus.
pub(crate) fn item(handler: Handler, layout: Node) -> impl Bundle {
    let node = Node {
        border: UiRect::new(px(2.5), px(2.5), px(2), px(4)),
        border_radius: BorderRadius::all(px(14)),
        ..layout
    };
    (handler, Button, node, BackgroundColor(OAT), BorderColor::all(OAT))
}

pub(crate) fn wide() -> Node {
    Node { padding: UiRect::axes(px(16), px(5)), min_width: px(250), ..row(12.0) }
}

pub(crate) fn entry(handler: Handler, symbol: Icon, label: WordId) -> impl Bundle + use<> {
    (item(handler, wide()), children![icon(symbol, 23.0, INK), bold(word(label), 22.0, INK)])
}

/// An entry no wider than its words.
pub(crate) fn small_entry(handler: Handler, symbol: Icon, label: WordId) -> impl Bundle + use<> {
    let layout = Node { padding: UiRect::axes(px(11), px(3)), ..row(8.0) };
    (item(handler, layout), children![icon(symbol, 19.0, INK), bold(word(label), 18.0, INK)])
}

pub(crate) fn back() -> impl Bundle {
    (entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut)
}

/// For a scene that the view acts out.
pub(crate) fn skip() -> impl Bundle {
    let skip = on_pick(|mut staging: ResMut<view::Staging>| staging.skip_to_the_end());
    (small_entry(skip, Icon::ChevronsRight, words::SKIP_SCENE), FirstFocus(0), WayOut)
}

/// `size` is that of its lettering. `marker` goes on the text of its value, for the page to keep that up to date.
pub(crate) fn dial<M: Bundle>(
    handler: Handler,
    symbol: Icon,
    label: WordId,
    size: f32,
    marker: M,
) -> impl Bundle + use<M> {
    dial_with(handler, symbol, label, size, (bold("", size, INK), marker))
}

/// A dial on a page that is built again whenever its value changes.
pub(crate) fn dial_showing(handler: Handler, symbol: Icon, label: WordId, size: f32, value: String) -> impl Bundle {
    dial_with(handler, symbol, label, size, bold(value, size, INK))
}

fn dial_with(handler: Handler, symbol: Icon, label: WordId, size: f32, value: impl Bundle) -> impl Bundle {
    let cell = Node { width: px(size * 6.6), flex_grow: 1.0, ..default() };
    let centred =
        Node { min_width: px(size * 7.8), flex_grow: 1.0, justify_content: JustifyContent::Center, ..default() };
    let parts = children![
        icon(symbol, size + 1.0, INK),
        (bold(word(label), size, INK), TextLayout::no_wrap(), cell),
        arrow(-1, size),
        (centred, children![(value, TextLayout::no_wrap())]),
        arrow(1, size),
    ];
    (item(handler, Node { padding: UiRect::axes(px(size * 0.65), px(size * 0.2)), ..row(size * 0.45) }), parts)
}

/// Turns the dial that it is on by a click.
pub(crate) fn arrow(step: i32, size: f32) -> impl Bundle {
    let symbol = if step < 0 { Icon::ChevronLeft } else { Icon::ChevronRight };
    (icon(symbol, size, INK), Nudge(step), Interaction::None, Node { padding: UiRect::horizontal(px(5)), ..default() })
}

/// One dial that shows all of its values, each of which can be clicked.
pub(crate) fn tabs(handler: Handler, titles: impl Iterator<Item = &'static str>, open: usize) -> impl Bundle {
    let tab = |(index, title): (usize, &str)| {
        let (ground, ink) = if index == open { (INK, CREAM) } else { (Color::NONE, INK) };
        let layout = Node { padding: UiRect::axes(px(13), px(2)), ..default() };
        (pill(layout, ground), Nudge(index as i32 - open as i32), Interaction::None, children![bold(title, 20.0, ink)])
    };
    let tabs = SpawnIter(titles.enumerate().map(tab).collect::<Vec<_>>().into_iter());
    let layout =
        Node { padding: UiRect::axes(px(8), px(3)), justify_content: JustifyContent::SpaceBetween, ..row(0.0) };
    let parts = Children::spawn((Spawn(arrow(-1, 22.0)), tabs, Spawn(arrow(1, 22.0))));
    (item(handler, layout), FirstFocus(0), parts)
}

/// The root of what a screen shows.
#[derive(Component)]
pub(crate) struct Page;

/// A page that dims the game, and has its contents in the middle.
pub(crate) fn dimmed(screen: Screen) -> impl Bundle {
    let layout = overlay(AlignItems::Center, JustifyContent::Center, 10.0);
    (Page, DespawnOnExit(screen), layout, BackgroundColor(INK.with_alpha(0.45)), GlobalZIndex(1))
}

/// A card with a cat's ears, in the middle of a dimmed screen.
pub(crate) fn page<B: Bundle>(screen: Screen, heading: WordId, contents: B) -> impl Bundle + use<B> {
    let paw = |degrees| (icon(Icon::PawPrint, 22.0, TOAST), UiTransform::from_rotation(Rot2::degrees(degrees)));
    let heading = (
        Node { align_self: AlignSelf::Center, ..row(14.0) },
        children![paw(-70.0), bold(word(heading), 32.0, WINE), paw(-10.0)],
    );
    (dimmed(screen), children![eared((card(column(6.0), 14.0), children![heading, (column(8.0), contents)]))])
}

/// Puts two ears on a card.
pub(crate) fn eared<B: Bundle>(card: B) -> impl Bundle + use<B> {
    let ear = |(left, right), degrees| {
        let (border, border_radius) = (UiRect::all(px(3)), BorderRadius::all(px(12)));
        let outer = floating(Node {
            left,
            right,
            top: px(-30),
            border,
            border_radius,
            padding: UiRect::all(px(11)),
            ..sized(70.0, 70.0)
        });
        let inner = pill(Node { flex_grow: 1.0, ..default() }, BERRY.lighter(0.18));
        (
            outer,
            BackgroundColor(CREAM),
            BorderColor::all(INK),
            UiTransform::from_rotation(Rot2::degrees(degrees)),
            children![inner],
        )
    };
    (column(0.0), children![ear((px(28), auto()), 33.0), ear((auto(), px(28)), 57.0), card])
}

/// Makes way for a page that is built afresh.
pub(crate) fn clear_page(mut commands: Commands, pages: Query<Entity, With<Page>>) {
    pages.iter().for_each(|page| commands.entity(page).despawn());
}

/// True as a screen opens, and whenever what it shows changes.
pub(crate) fn is_stale<R: Resource>(shown: Screen) -> impl Fn(Res<State<Screen>>, Res<R>) -> bool {
    move |screen, source| **screen == shown && (screen.is_changed() || source.is_changed())
}
