//! The title, the pause menu, the settings and the list of controls.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use lucide_icons::Icon;
use view::Preset;

use super::{Action, focus::FirstFocus};
use crate::{
    HasTitle, Request, Screen, Settings, ShowUi,
    controls::{CONTROLS, Device, Labels},
    text::{TEXT, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Title), title)
        .add_systems(OnEnter(Screen::Paused), pause)
        .add_systems(OnEnter(Screen::Settings), settings)
        .add_systems(OnEnter(Screen::Controls), controls)
        .add_systems(Update, show_values.in_set(ShowUi));
}

/// Anything that can have the focus.
pub(super) fn item(action: Action, layout: Node) -> impl Bundle {
    (action, Button, pill(Node { border: UiRect::all(px(2.5)), ..layout }, OAT), BorderColor::all(OAT))
}

fn wide() -> Node {
    Node { padding: UiRect::axes(px(16), px(7)), min_width: px(270), ..row(12.0) }
}

pub(super) fn entry(action: Action, symbol: Icon, label: &str) -> impl Bundle {
    (item(action, wide()), children![icon(symbol, 23.0, INK), bold(word(label), 22.0, INK)])
}

/// A card in the middle of a dimmed screen.
fn page(screen: Screen, heading: &str, contents: impl Bundle) -> impl Bundle {
    let heading = (bold(word(heading), 32.0, INK), Node { align_self: AlignSelf::Center, ..default() });
    (
        DespawnOnExit(screen),
        overlay(AlignItems::Center, JustifyContent::Center, 10.0),
        BackgroundColor(INK.with_alpha(0.45)),
        GlobalZIndex(1),
        children![(card(column(8.0), 16.0), children![heading, (column(8.0), contents)])],
    )
}

fn title(mut commands: Commands) {
    let name = (bold(word("title"), 62.0, INK), Node { margin: UiRect::vertical(px(-8)), ..default() });
    let menu = children![
        (entry(Action::Ask(Request::NewGame), Icon::PawPrint, "new_game"), FirstFocus),
        entry(Action::Open(Screen::Settings), Icon::Settings, "settings"),
        entry(Action::Open(Screen::Controls), Icon::Gamepad2, "controls"),
        entry(Action::Ask(Request::Quit), Icon::DoorOpen, "quit"),
    ];
    let banner = children![(row(6.0), children![name, icon(Icon::Zap, 48.0, SPARK)]), plain(word("tagline"), 20.0),];
    commands.spawn((
        DespawnOnExit(Screen::Title),
        overlay(AlignItems::Start, JustifyContent::SpaceBetween, 44.0),
        children![
            (card(column(0.0), 16.0), UiTransform::from_rotation(Rot2::degrees(-2.5)), banner),
            (card(column(8.0), 14.0), menu),
        ],
    ));
}

fn pause(mut commands: Commands, has_title: Res<HasTitle>) {
    let to_title = has_title.0.then(|| entry(Action::Ask(Request::Title), Icon::House, "to_title"));
    let entries = Children::spawn((
        Spawn((entry(Action::Resume, Icon::Play, "resume"), FirstFocus)),
        Spawn(entry(Action::ToCheckpoint, Icon::RotateCcw, "to_checkpoint")),
        Spawn(entry(Action::Open(Screen::Settings), Icon::Settings, "settings")),
        Spawn(entry(Action::Open(Screen::Controls), Icon::Gamepad2, "controls")),
        SpawnIter(to_title.into_iter()),
        Spawn(entry(Action::Ask(Request::Quit), Icon::DoorOpen, "quit")),
    ));
    commands.spawn(page(Screen::Paused, "paused", entries));
}

/// The text that shows the value of the setting that this action changes.
#[derive(Component)]
struct ValueOf(Action);

fn setting(action: Action, symbol: Icon, label: &str) -> impl Bundle {
    let value = (
        bold("", 22.0, INK),
        ValueOf(action.clone()),
        TextLayout::justify(Justify::Center),
        Node { width: px(105), ..default() },
    );
    let parts = children![
        icon(symbol, 23.0, INK),
        (bold(word(label), 22.0, INK), Node { width: px(150), ..default() }),
        icon(Icon::ChevronLeft, 22.0, INK),
        value,
        icon(Icon::ChevronRight, 22.0, INK),
    ];
    (item(action, wide()), parts)
}

fn settings(mut commands: Commands) {
    let entries = children![
        (setting(Action::Graphics, Icon::Monitor, "graphics"), FirstFocus),
        setting(Action::Volume, Icon::Volume2, "volume"),
        entry(Action::Back, Icon::ArrowLeft, "back"),
    ];
    commands.spawn(page(Screen::Settings, "settings", entries));
}

fn show_values(preset: Res<Preset>, settings: Res<Settings>, mut values: Query<(&ValueOf, &mut Text)>) {
    for (ValueOf(action), mut text) in &mut values {
        match action {
            Action::Graphics => write(&mut text, &TEXT.presets[&*preset]),
            _ => write(&mut text, &format!("{:.0}%", settings.volume * 100.0)),
        }
    }
}

fn controls(mut commands: Commands, labels: Res<Labels>) {
    let cell = || Node { width: px(215), ..default() };
    let line = |what: &str, [keyboard, pad]: [String; 2]| {
        (
            row(8.0),
            children![
                (plain(what.to_owned(), 19.0), cell()),
                (cell(), children![key_cap(keyboard)]),
                (cell(), children![key_cap(pad)])
            ],
        )
    };
    let devices = [Device::Keyboard, Device::Pad];
    let other = |action: &&str| line(word(action), devices.map(|device| labels.of(action, device)));
    let buttons = TEXT
        .buttons
        .iter()
        .map(|(button, what)| line(what, devices.map(|it| labels.first(CONTROLS.bindings(*button), it))));
    let lines: Vec<_> =
        ["move", "look", "distance"].iter().map(other).chain(buttons).chain(["pause"].iter().map(other)).collect();
    let headings = ["", word("keyboard"), word("pad")].map(|heading| (bold(heading, 19.0, INK), cell()));
    let entries = children![
        (row(8.0), Children::spawn(SpawnIter(headings.into_iter()))),
        (column(4.0), Children::spawn(SpawnIter(lines.into_iter()))),
        (entry(Action::Back, Icon::ArrowLeft, "back"), FirstFocus),
    ];
    commands.spawn(page(Screen::Controls, "controls", entries));
}
