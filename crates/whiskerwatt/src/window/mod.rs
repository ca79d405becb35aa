//! The game in a window.

mod album;
mod autosave;
mod save_list;

mod frame_cap;
mod icon;
mod playing;
mod recorder;
mod reload;
mod settings;
mod slow_frames;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::{
    io::IsTerminal,
    panic::{self, AssertUnwindSafe},
    path::Path,
    time::Instant,
};

use anyhow::{Result, anyhow, ensure};
use bevy::{prelude::*, window::WindowResolution};
use game::{GamePlugin, PlayPlugin, Posing, Screen};
use level::LevelName;
use native_dialog::{DialogBuilder, MessageLevel};
use recorder::RecordingFile;
use sim::{Sim, Start};
use ui::{HasTitle, UiPlugin};
use view::{SoundOutput, SoundPlugin, ViewPlugin};

use crate::{
    cli::{Options, Play},
    devices::{display, microphone, speakers},
    engine, input, shutdown,
    store::{Crashes, Folders, SaveStore},
};

/// The level that the title shows, and that a new game begins in.
const FIRST_LEVEL: &str = "valley";

/// Opens the title, or the level of `play`, and returns when the window has closed.
pub fn open(options: &Options, play: Option<&Play>) -> Result<()> {
    // A launcher shows nothing of what is written to standard error.
    let alert = |text: String| {
        if play.is_none() && !std::io::stderr().is_terminal() {
            let message = DialogBuilder::message().set_level(MessageLevel::Error).set_title("Whiskerwatt");
            // Linux can show one only through zenity, kdialog or yad.
            let _ = message.set_text(text).alert().show();
        }
    };
    let folders = Folders::new(options.data_dir.as_deref()).inspect_err(|cause| alert(cause.to_string()))?;
    let crashes = Crashes::new(folders.crashes.clone());
    crashes.record_panics();
    match panic::catch_unwind(AssertUnwindSafe(|| run(options, play, folders, &crashes))) {
        Ok(outcome) => outcome.inspect_err(|cause| alert(format!("{cause:#}"))),
        Err(panic) => {
            alert(format!("Whiskerwatt has crashed. The last save is safe.\n{}", crashes.whereabouts()));
            panic::resume_unwind(panic)
        }
    }
}

fn run(options: &Options, play: Option<&Play>, folders: Folders, crashes: &Crashes) -> Result<()> {
    let launched = Instant::now();
    let name = LevelName::resolve(play.map_or(FIRST_LEVEL, |play| &play.level), Path::new(""))
        .map_err(|cause| anyhow!(cause))?;
    let start = Start { seed: 0, new_game: play.is_some_and(|play| play.new_game) };
    let level = name.load()?;
    let recording = play
        .and_then(|play| play.record.as_deref())
        .map(|path| RecordingFile::new(path, name.clone(), start))
        .transpose()?;
    let logged = |cause: anyhow::Error| {
        crashes.record_failure_to_start(format_args!("{cause:#}"));
        anyhow!("{cause:#}\n{}", crashes.whereabouts())
    };
    let adapter = engine::find_adapter().map_err(logged)?;
    let _display = display::connect().map_err(logged)?;

    let resolution = WindowResolution::new(options.size.x, options.size.y);
    let window = Window { title: "Whiskerwatt".into(), name: Some("whiskerwatt".into()), resolution, ..default() };
    let mut app = App::new();
    // The close button asks to quit, as the menu does.
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    app.add_plugins(engine::plugins().set(windows));
    let first_screen = if play.is_some() { Screen::Playing } else { Screen::Title };
    app.add_plugins((GamePlugin { first_screen }, PlayPlugin, ViewPlugin, SoundPlugin, UiPlugin));
    app.add_plugins((input::plugin, microphone::plugin, display::plugin, icon::plugin));
    app.add_plugins((frame_cap::plugin, slow_frames::plugin));
    speakers::play(app.world().resource::<SoundOutput>().clone());
    app.insert_resource(Posing(play.is_none())).insert_resource(HasTitle(play.is_none()));

    app.insert_resource(options.holiday());

    settings::install(&mut app, &folders.settings, options.preset, adapter.suited_preset());
    album::install(&mut app, folders.photos);
    if play.is_some() {
        playing::install(&mut app, Sim::new(level, start));
    } else {
        playing::install_on_title(&mut app, level, SaveStore(folders.saves), crashes.take_untold());
    }
    // A recording must replay on the content that is built in.
    if let Some(folder) = level::content::checkout().filter(|_| recording.is_none()) {
        reload::watch_content(&mut app, folder, start);
    }
    if let LevelName::File(path) = name {
        reload::watch_level(&mut app, path, start);
    }
    if options.timings {
        stopwatch::install(&mut app, launched);
    }
    if let Some(recording) = &recording {
        app.insert_resource(recording.recorder.clone());
    }
    if adapter.is_software() {
        engine::run_systems_in_turn(&mut app);
    }
    let autosave = app.world().resource::<autosave::Autosaver>().shared();
    shutdown::install(&mut app, autosave)?;
    engine::record_driver_faults(&mut app, crashes.clone());
    let exit = app.run();
    recording.map_or(Ok(()), |recording| recording.write())?;
    ensure!(exit != AppExit::error(), "Whiskerwatt could not go on drawing, and has closed. {}", crashes.whereabouts());
    Ok(())
}

/// Tells both the player and the terminal.
fn trouble(text: String) -> ui::Notice {
    crate::complain(&text);
    ui::Notice::Passing(text)
}
