//! The game in a window, whether a desktop's or a browser's.

mod album;
mod autosave;
mod export_reminder;
mod file_tasks;
pub(crate) mod making;
mod playing;
mod save_list;
mod settings;
mod slow_frames;
#[cfg(test)]
mod tests;
mod transfer;

pub(crate) use autosave::Autosaver;
use bevy::prelude::*;
use game::{Background, GamePlugin, Holiday, PlayPlugin, Preset, Screen};
pub(crate) use playing::FirstScene;
pub(crate) use transfer::{Delivery, Inbox};
use ui::{HasTitle, UiPlugin};
use view::{SoundPlugin, ViewPlugin};

use crate::{input, platform, store::Folders};

/// The level that the title shows, and that a new game begins in.
pub(crate) const FIRST_LEVEL: &str = "valley";

/// What a platform has found out before the game begins.
pub(crate) struct Launch {
    pub has_title: bool,
    pub folders: Folders,
    /// That of the command line or the address, which outranks the settings.
    pub asked_preset: Option<Preset>,
    /// For a player who has not picked one.
    pub suited_preset: Preset,
    pub background: Background,
    pub holiday: Holiday,
}

/// Adds the whole game to an app that has Bevy's own plugins. It then needs a [`FirstScene`].
pub(crate) fn install(app: &mut App, launch: Launch) {
    let Launch { has_title, folders, asked_preset, suited_preset, background, holiday } = launch;
    let first_screen = if has_title { Screen::Title } else { Screen::Playing };
    app.add_plugins((GamePlugin { first_screen }, PlayPlugin, ViewPlugin, SoundPlugin, UiPlugin));
    app.add_plugins((input::plugin, input::microphone::plugin, slow_frames::plugin));
    app.insert_resource(HasTitle(has_title)).insert_resource(background).insert_resource(holiday);
    settings::install(app, &folders.settings, asked_preset, suited_preset);
    album::install(app, &folders);
    transfer::install(app, &folders);
    export_reminder::install(app, &folders);
    making::install(app, &folders);
}

/// Tells both the player and the terminal.
fn trouble(text: String) -> ui::Notice {
    platform::complain(&text);
    ui::Notice::Passing(text)
}
