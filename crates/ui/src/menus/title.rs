//! The title: the logo, and the first menu.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{Screen, controls::touch::TouchState, names::words};
use lucide_icons::Icon;

use super::{
    Saves,
    focus::FirstFocus,
    handlers::{open_page, send},
    widgets::{Page, clear_page, eared, entry, is_stale},
};
use crate::{CanQuit, Request, ShowUi, text::word, theme::*};

pub(super) fn plugin(app: &mut App) {
    // The first screen is entered before the program has read the saves.
    let build = (paint_logo.run_if(not(resource_exists::<Logo>)), clear_page, title).chain();
    app.add_systems(Update, (build.run_if(is_stale::<Saves>(Screen::Title)), arrange).chain().in_set(ShowUi));
}

#[derive(Component)]
struct Menu;

/// One column fills the screen's height, and leaves no room to make its entries large enough for a finger.
fn arrange(touch: Res<TouchState>, menu: Single<&mut Node, With<Menu>>) {
    let columns = RepeatedGridTrack::auto(if touch.is_in_use { 2 } else { 1 });
    menu.into_inner().map_unchanged(|node| &mut node.grid_template_columns).set_if_neq(columns);
}

#[derive(Resource)]
struct Logo(Handle<Image>);

fn paint_logo(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    let (size, pixels) = art::logo::paint();
    commands.insert_resource(Logo(images.add(image_of(size, pixels))));
}

fn title(mut commands: Commands, saves: Res<Saves>, can_quit: Res<CanQuit>, logo: Res<Logo>) {
    let carry_on =
        saves.latest.map(|slot| (entry(send(Request::Play(slot)), Icon::Play, words::CONTINUE), FirstFocus(0)));
    let has_room = saves.slots.is_empty() || saves.first_empty().is_some();
    let new_game = entry(
        if has_room { send(Request::NewGame) } else { open_page(Screen::Saves) },
        Icon::PawPrint,
        words::NEW_GAME,
    );
    let others = [
        entry(open_page(Screen::Saves), Icon::Cat, words::SAVES),
        entry(open_page(Screen::Chapters), Icon::BookOpen, words::CHAPTERS),
        entry(open_page(Screen::Workshop), Icon::Package, words::WORKSHOP),
        entry(open_page(Screen::Projects), Icon::PencilRuler, words::MAKE_A_LEVEL),
        entry(open_page(Screen::Album), Icon::Images, words::ALBUM),
        entry(open_page(Screen::Settings), Icon::Settings, words::SETTINGS),
        entry(open_page(Screen::Controls), Icon::Gamepad2, words::CONTROLS),
    ];
    let quit = can_quit.0.then(|| entry(send(Request::Quit), Icon::DoorOpen, words::QUIT));
    let menu = Children::spawn((
        SpawnIter(carry_on.into_iter()),
        Spawn((new_game, FirstFocus(1))),
        SpawnIter(others.into_iter().chain(quit)),
    ));
    // It keeps to the right, since the ears of the longest menu reach as high.
    let (align_self, margin) = (AlignSelf::End, UiRect::top(px(-6)).with_right(px(-50)));
    let tagline = (
        pill(Node { padding: UiRect::axes(px(14), px(2)), align_self, margin, ..default() }, INK),
        children![bold(word(words::TAGLINE), 19.0, CREAM)],
    );
    let banner = children![(ImageNode::new(logo.0.clone()), sized(540.0, 170.0)), tagline];
    commands.spawn((
        (Page, DespawnOnExit(Screen::Title)),
        overlay(AlignItems::Start, JustifyContent::SpaceBetween, 18.0),
        children![
            (centred(0.0), UiTransform::from_rotation(Rot2::degrees(-2.5)), banner),
            eared((Menu, card(Node { column_gap: px(6), ..grid(Vec::new(), 1.5) }, 8.0), menu))
        ],
    ));
}
