//! The settings page.

use bevy::prelude::*;
use lucide_icons::Icon;
use view::Preset;

use super::{
    Action, Answer, Dial, Picked,
    focus::FirstFocus,
    widgets::{ValueOf, back, dial, entry, page},
};
use crate::{
    Screen, Settings,
    text::{TEXT, word},
    theme::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Settings), open).add_systems(Update, (adjust, show_values).chain().in_set(Answer));
}

fn open(mut commands: Commands) {
    let entries = children![
        (dial(Dial::Graphics, Icon::Monitor, "graphics", 22.0), FirstFocus(0)),
        dial(Dial::Volume, Icon::Volume2, "volume", 22.0),
        dial(Dial::Roaches, Icon::Bug, "roaches", 22.0),
        entry(Action::Open(Screen::Microphone), Icon::Mic, "microphone"),
        back(),
    ];
    commands.spawn(page(Screen::Settings, "settings", entries));
}

fn adjust(mut picks: MessageReader<Picked>, preset: Res<Preset>, mut settings: ResMut<Settings>) {
    for pick in picks.read() {
        match pick.dial() {
            Some(Dial::Graphics) => {
                settings.preset = Some(Preset::ALL[pick.along(*preset as i32, Preset::ALL.len() as i32) as usize])
            }
            Some(Dial::Volume) => {
                settings.volume = pick.along((settings.volume * 10.0).round() as i32, 11) as f32 / 10.0
            }
            Some(Dial::Roaches) => settings.dust_bunnies ^= true,
            Some(Dial::Microphone) => settings.microphone ^= true,
            _ => {}
        }
    }
}

fn show_values(preset: Res<Preset>, settings: Res<Settings>, mut values: Query<(&ValueOf, &mut Text)>) {
    for (ValueOf(dial), mut text) in &mut values {
        match dial {
            Dial::Graphics => write(&mut text, &TEXT.presets[&*preset]),
            Dial::Volume => write(&mut text, &format!("{:.0}%", settings.volume * 100.0)),
            Dial::Roaches => {
                write(&mut text, if settings.dust_bunnies { word("dust_bunnies") } else { word("as_they_are") })
            }
            Dial::Microphone => {
                write(&mut text, if settings.microphone { word("allowed") } else { word("not_allowed") })
            }
            _ => {}
        }
    }
}
