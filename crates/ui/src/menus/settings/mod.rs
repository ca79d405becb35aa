//! The pages of settings, from `content/options.toml`.

mod dials;

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use dials::Setting;
use game::{Preset, Screen, Settings, controls::Control, names::words};
use level::content::Reloadable;
use lucide_icons::Icon;
use serde::Deserialize;

use super::{
    MenuSystems,
    focus::{WayOut, steer},
    handlers::{Handler, Turn, go_back, on_turn, open_page},
    widgets::{arrow, clear_page, is_stale, item, page, small_entry, tabs},
};
use crate::{ShowUi, theme::*};

pub(super) const WIDTH: f32 = 760.0;

pub(super) fn plugin(app: &mut App) {
    let build = (clear_page, open).chain().run_if(is_stale::<OpenTab>(Screen::Settings));
    app.init_resource::<OpenTab>().add_systems(Update, build.before(steer).in_set(ShowUi));
    app.add_systems(Update, show_values.in_set(MenuSystems));
}

pub(super) static OPTIONS: Reloadable<Options> = Reloadable::new(|| level::content::parse("options.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Options {
    settings: Vec<Tab<Line>>,
    pub controls: Vec<Tab<(Control, String)>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tab<T> {
    pub title: String,
    pub lines: Vec<T>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    sets: Setting,
    icon: String,
    title: String,
    about: String,
}

#[derive(Resource, Default)]
struct OpenTab(usize);

/// The filled part of a slider.
#[derive(Component)]
struct Fill(Setting);

fn dial(line: &'static Line) -> impl Bundle {
    let words = children![bold(&line.title, 20.0, INK), plain(&line.about, 16.0)];
    let display = if line.sets.share(&default()).is_some() { Display::Flex } else { Display::None };
    let track = pill(Node { display, width: percent(100), height: px(8), ..default() }, CREAM);
    let value = children![
        (bold("", 20.0, INK), line.sets, TextLayout::no_wrap()),
        (track, children![(Fill(line.sets), pill(Node::default(), INK))]),
    ];
    let parts = children![
        (icon(icon_named(&line.icon), 26.0, INK), Node { margin: UiRect::right(px(8)), ..default() }),
        (Node { flex_grow: 1.0, flex_basis: px(0), ..column(0.0) }, words),
        arrow(-1, 22.0),
        (Node { width: px(140), align_items: AlignItems::Center, ..column(3.0) }, value),
        arrow(1, 22.0),
    ];
    let layout = Node { padding: UiRect::new(px(13), px(8), px(2), px(3)), ..row(4.0) };
    (item(adjust(line.sets), layout), parts)
}

fn open(mut commands: Commands, open: Res<OpenTab>) {
    /// Of six dials, so that the tabs stay where they are from page to page.
    const HEIGHT: f32 = 373.0;
    let dials = Children::spawn(SpawnIter(OPTIONS.settings[open.0].lines.iter().map(dial)));
    let ways_on = children![
        (small_entry(go_back(), Icon::ArrowLeft, words::BACK), WayOut),
        small_entry(open_page(Screen::Controls), Icon::Gamepad2, words::CONTROLS),
        small_entry(open_page(Screen::Microphone), Icon::Mic, words::MICROPHONE),
    ];
    let contents = children![
        tabs(on_turn(turn_tab), OPTIONS.settings.iter().map(|tab| tab.title.as_str()), open.0),
        (Node { width: px(WIDTH), min_height: px(HEIGHT), ..column(5.0) }, dials),
        (grid(RepeatedGridTrack::flex(3, 1.0), 8.0), ways_on),
    ];
    commands.spawn(page(Screen::Settings, words::SETTINGS, contents));
}

fn turn_tab(In(turn): In<Turn>, mut open: ResMut<OpenTab>) {
    open.0 = turn.round(open.0, OPTIONS.settings.len());
}

fn adjust(setting: Setting) -> Handler {
    on_turn(move |In(turn): In<Turn>, mut preset: ResMut<Preset>, mut settings: ResMut<Settings>| {
        setting.turn(turn, &mut settings, *preset);
        // The preset of the command line holds until this dial is turned.
        if let Some(picked) = settings.preset.filter(|_| setting == Setting::Preset) {
            preset.set_if_neq(picked);
        }
    })
}

fn show_values(
    (preset, settings): (Res<Preset>, Res<Settings>),
    mut values: Query<(&Setting, &mut Text)>,
    mut fills: Query<(&Fill, &mut Node)>,
) {
    for (setting, mut text) in &mut values {
        write(&mut text, &setting.value(&settings, *preset));
    }
    for (Fill(setting), node) in &mut fills {
        let width = percent(setting.share(&settings).unwrap_or(0.0) * 100.0);
        node.map_unchanged(|node| &mut node.width).set_if_neq(width);
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_setting_has_an_icon() {
        for line in OPTIONS.settings.iter().flat_map(|tab| &tab.lines) {
            assert!(Icon::try_from(line.icon.as_str()).is_ok(), "{}", line.icon);
        }
    }

    #[test]
    fn the_pages_of_controls_list_each_control_once() {
        let mut listed: Vec<_> = OPTIONS.controls.iter().flat_map(|tab| &tab.lines).map(|line| line.0).collect();
        listed.sort();
        assert_eq!(listed, Control::VARIANTS);
    }
}
