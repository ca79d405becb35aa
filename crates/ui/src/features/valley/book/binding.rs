//! What makes the book a book: its cover, its two pages, its tabs, and the leaf that turns.

use std::f32::consts::PI;

use bevy::prelude::*;
use game::{
    Screen, Settings,
    names::{sounds, words},
};
use lucide_icons::Icon;
use sim::script::BookPage;
use view::Sound;

use super::Book;
use crate::{
    Scripted,
    menus::{
        focus::{Chosen, FirstFocus, WayOut},
        handlers::{Handler, go_back, on_pick},
        widgets::{dimmed, item},
    },
    text::{TEXT, word},
    theme::*,
};

/// The room that a page has within its margins.
pub(super) const PAGE: Vec2 = vec2(476.0, 570.0);
const MARGIN: Vec2 = vec2(22.0, 14.0);
const LEATHER: Color = Color::srgb_u8(0x8a, 0x3b, 0x48);
const TURNING_SECONDS: f32 = 0.3;

#[derive(Component)]
pub(super) struct Leaf;

fn turn_to(page: BookPage) -> Handler {
    on_pick(move |mut book: ResMut<Book>| (book.page, book.chosen, book.turned, book.left_turned) = (page, None, 0, 0))
}

fn tab(handler: Handler, symbol: Icon, title: &str, is_open: bool) -> impl Bundle + use<> {
    let padding = UiRect::new(px(9), px(9), px(3), px(if is_open { 21 } else { 13 }));
    (
        item(handler, Node { padding, ..row(5.0) }),
        Chosen(is_open),
        children![icon(symbol, 20.0, INK), bold(title, 20.0, INK)],
    )
}

/// Paper that darkens into the spine, and has the edges of the other leaves under it.
fn paper(is_left: bool, layout: Node) -> impl Bundle {
    let [outer, inner] = [px(14), px(4)];
    let (border_radius, border, angle) = match is_left {
        true => (
            BorderRadius::new(outer, inner, inner, outer),
            UiRect::new(px(6), px(1), px(0), px(6)),
            LinearGradient::TO_LEFT,
        ),
        false => (
            BorderRadius::new(inner, outer, outer, inner),
            UiRect::new(px(1), px(6), px(0), px(6)),
            LinearGradient::TO_RIGHT,
        ),
    };
    let fold =
        LinearGradient::new(angle, vec![ColorStop::px(TOAST, 0), ColorStop::px(OAT, 9), ColorStop::px(CREAM, 40)]);
    let size = PAGE + MARGIN * 2.0 + 7.0;
    let node = Node {
        width: px(size.x),
        height: px(size.y),
        padding: UiRect::axes(px(MARGIN.x), px(MARGIN.y)),
        border,
        border_radius,
        ..layout
    };
    (node, BackgroundColor(CREAM), BackgroundGradient::from(fold), BorderColor::all(TOAST))
}

/// Returns its left and its right page.
pub(super) fn spawn(commands: &mut Commands, open: BookPage) -> [Entity; 2] {
    let pages = [true, false].map(|is_left| commands.spawn(paper(is_left, column(6.0))).id());
    let mut tabs = commands.spawn(Node {
        align_items: AlignItems::End,
        margin: UiRect::new(px(30), px(30), px(0), px(-12)),
        ..row(6.0)
    });
    tabs.with_children(|tabs| {
        for (page, symbol) in [
            (BookPage::Map, Icon::Map),
            (BookPage::Bag, Icon::Backpack),
            (BookPage::Cats, Icon::Cat),
            (BookPage::Family, Icon::Heart),
            (BookPage::Journal, Icon::NotebookPen),
            (BookPage::Guide, Icon::Binoculars),
            (BookPage::Mischief, Icon::PawPrint),
        ] {
            tabs.spawn((
                tab(turn_to(page), symbol, &TEXT.pages[&page], page == open),
                FirstFocus(1 + usize::from(page != open)),
            ));
        }
        tabs.spawn(Node { flex_grow: 1.0, ..default() });
        tabs.spawn((tab(go_back(), Icon::X, word(words::BACK), false), WayOut));
    });
    let tabs = tabs.id();
    let leaf =
        (Leaf, paper(false, floating(Node { display: Display::None, left: percent(50), ..default() })), ZIndex(1));
    let ribbon = pill(floating(Node { left: percent(50), bottom: px(-30), ..sized(22.0, 60.0) }), SPARK);
    let edge = |padding, width, radius| Node {
        padding: UiRect::all(px(padding)),
        border: UiRect::all(px(width)),
        border_radius: BorderRadius::all(px(radius)),
        ..default()
    };
    let spread = Children::spawn((Spawn(ribbon), WithRelated::new(pages), Spawn(leaf)));
    let gilt = (edge(6, 2, 20), BorderColor::all(GINGER), spread);
    let cover = (edge(5, 3, 26), BackgroundColor(LEATHER), BorderColor::all(INK), children![gilt]);
    commands
        .spawn((dimmed(Screen::Book), children![(column(0.0), Children::spawn((WithOneRelated(tabs), Spawn(cover))))]));
    pages
}

/// A blank leaf swings over the spine, forwards or back, whenever another page is opened.
pub(super) fn turn_leaf(
    (time, screen, book): (Res<Time<Real>>, Res<State<Screen>>, Res<Book>),
    (settings, scripted): (Res<Settings>, Option<Res<Scripted>>),
    leaf: Single<(&mut Node, &mut UiTransform), With<Leaf>>,
    (mut shown, mut left): (Local<BookPage>, Local<f32>),
    mut sounds: MessageWriter<Sound>,
) {
    let before = std::mem::replace(&mut *shown, book.page);
    if before != book.page && !screen.is_changed() {
        let is_still = settings.comfort.reduced_motion || scripted.is_some();
        *left = f32::from(!is_still) * if book.page > before { 1.0 } else { -1.0 };
        sounds.write(Sound::here(sounds::PAGE));
    }
    *left -= left.signum() * (time.delta_secs() / TURNING_SECONDS).min(left.abs());
    let ((mut node, mut place), reach) = (leaf.into_inner(), -left.signum() * (*left * PI).cos());
    show(&mut node, *left != 0.0);
    let scale = vec2(reach, 1.0 + 0.05 * (*left * PI).sin().abs());
    place.set_if_neq(UiTransform { translation: Val2::percent(50.0 * (reach - 1.0), 0), scale, ..default() });
}
