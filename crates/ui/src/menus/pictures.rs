//! The widgets that show models: still pictures, tiles of them, and the living portrait.

use bevy::prelude::*;
use game::names::WordId;
use level::wardrobe::Look;
use view::{Framing, Portrait, Thumbnail};

use super::{
    MenuSystems,
    focus::{Chosen, FirstFocus, Focus},
    handlers::{Handler, Turn, on_turn},
    pointer::Surface,
    widgets::{arrow, item},
};
use crate::{ShowUi, text::word, theme::*};

/// The degrees to which a portrait is turned at first.
pub(crate) const THREE_QUARTERS: f32 = -32.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spin, show_about).after(MenuSystems).in_set(ShowUi));
}

pub(crate) fn picture(of: Thumbnail, size: f32) -> impl Bundle {
    (of, sized(size, size))
}

/// Only its shape, for what has yet to be found.
pub(crate) fn picture_or_shadow(of: Thumbnail, size: f32, is_known: bool) -> impl Bundle {
    (
        picture(of, size),
        ImageNode { color: if is_known { Color::WHITE } else { Color::BLACK.with_alpha(0.4) }, ..default() },
    )
}

pub(crate) fn prop(name: &str) -> Thumbnail {
    Thumbnail::Prop(name.to_owned())
}

pub(crate) fn head(look: Look) -> Thumbnail {
    Thumbnail::Cat(look, Framing::Head)
}

/// An item that is mostly a picture. The one that is chosen has the focus before its fellows.
pub(crate) fn tile(handler: Handler, is_chosen: bool) -> impl Bundle {
    (item(handler, centred(0.0)), Chosen(is_chosen), FirstFocus(4 - usize::from(is_chosen)))
}

/// The words under a tile's picture.
pub(crate) fn label(text: &str, size: f32) -> impl Bundle + use<> {
    (bold(text, size, INK), TextLayout::no_wrap())
}

/// Stands in for what a page has yet to get.
pub(crate) fn nothing_yet(of: Thumbnail, words: WordId) -> impl Bundle {
    let mat = Node { border_radius: BorderRadius::MAX, padding: UiRect::all(px(12)), ..default() };
    let words = (
        Node { width: px(340), ..column(0.0) },
        children![(plain(word(words), 19.0), TextLayout::justify(Justify::Center))],
    );
    (
        Node { flex_grow: 1.0, ..centred(10.0) },
        children![(mat, BackgroundColor(SKY), children![picture(of, 170.0)]), words],
    )
}

/// What the page's [`about_line`] says while this item has the focus.
#[derive(Component)]
pub(crate) struct About(pub String);

#[derive(Component)]
struct AboutLine;

pub(crate) fn about_line(size: f32, rows: u8) -> impl Bundle {
    // It floats, so that its words never widen the page.
    (
        Node { height: px(size * 1.4 * f32::from(rows)), ..default() },
        children![(AboutLine, plain("", size), floating(Node { width: percent(100), ..default() }))],
    )
}

fn show_about(focus: Res<Focus>, abouts: Query<&About>, mut line: Single<&mut Text, With<AboutLine>>) {
    write(&mut line, focus.0.and_then(|item| abouts.get(item).ok()).map_or("", |about| &about.0));
}

/// The living portrait, on a pale ground.
pub(crate) fn mirror(portrait: &Portrait, size: f32) -> impl Bundle + use<> {
    let floor =
        floating(Node { left: percent(14), right: percent(14), bottom: percent(5), height: percent(17), ..default() });
    let glow = vec![ColorStop::percent(SKY.darker(0.14), 55), ColorStop::percent(SKY, 100)];
    let floor = (
        floor,
        BackgroundGradient::from(RadialGradient::new(
            UiPosition::CENTER,
            RadialGradientShape::Ellipse(percent(50), percent(50)),
            glow,
        )),
    );
    (pill(row(0.0), SKY), children![floor, (ImageNode::new(portrait.picture.clone()), sized(size, size))])
}

#[derive(Component)]
struct Turntable;

/// A mirror that a drag turns, and so do left and right.
pub(crate) fn turntable(portrait: &Portrait, size: f32) -> impl Bundle + use<> {
    let turn = |In(turn): In<Turn>, mut portrait: ResMut<Portrait>| {
        portrait.turn = portrait.turn.map(|degrees| degrees + 45.0 * turn.step.unwrap_or(0) as f32);
    };
    let arrows = floating(Node {
        left: px(6),
        right: px(6),
        bottom: px(8),
        justify_content: JustifyContent::SpaceBetween,
        ..default()
    });
    let parts = children![
        (mirror(portrait, size), Surface::default(), Turntable),
        (arrows, children![arrow(-1, 36.0), arrow(1, 36.0)])
    ];
    (item(on_turn(turn), Node { padding: UiRect::all(px(3)), ..default() }), parts)
}

fn spin(surface: Single<&Surface, With<Turntable>>, mut portrait: ResMut<Portrait>) {
    *portrait.turn.get_or_insert(THREE_QUARTERS) += surface.dragged.x * 320.0;
}

/// For as long as a portrait has a subject, it is drawn.
pub(crate) fn clear_portrait(mut portrait: ResMut<Portrait>) {
    (portrait.subject, portrait.turn) = (None, None);
}
