//! The game in a window.

mod album;
mod clock;
mod frame_cap;
mod icon;
mod playing;
mod recorder;
mod reload;
mod settings;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::{path::Path, time::Instant};

use anyhow::{Result, anyhow, ensure};
use bevy::{prelude::*, window::WindowResolution};
use level::LevelName;
use recorder::Recorder;
use sim::{Sim, Start};
use ui::{HasTitle, Screen, UiPlugin};
use view::{Posing, SoundPlugin, ViewPlugin};

use crate::{
    cli::{Options, Play},
    engine::{self, Adapter},
    input,
    store::{Crashes, Folders},
};

/// The level that the title shows, and that a new game begins in.
const FIRST_LEVEL: &str = "valley";

/// Opens the title, or the level of `play`, and returns when the window has closed.
pub fn open(options: &Options, play: Option<&Play>) -> Result<()> {
    let launched = Instant::now();
    let folders = Folders::new(options.data_dir.as_deref())?;
    let crashes = Crashes::new(folders.crashes);
    crashes.record_panics();
    let name = LevelName::resolve(play.map_or(FIRST_LEVEL, |play| &play.level), Path::new(""))
        .map_err(|cause| anyhow!(cause))?;
    let start = Start { seed: 0, new_game: play.is_some_and(|play| play.new_game) };
    let level = name.load()?;
    let recorder = play
        .and_then(|play| play.record.as_deref())
        .map(|path| Recorder::new(path, name.clone(), start))
        .transpose()?;
    let adapter = engine::find_adapter()?;
    engine::find_display()?;

    let resolution = WindowResolution::new(options.size.x, options.size.y);
    let window = Window { title: "Whiskerwatt".into(), name: Some("whiskerwatt".into()), resolution, ..default() };
    let mut app = App::new();
    app.add_plugins(engine::plugins().set(WindowPlugin { primary_window: Some(window), ..default() }));
    app.add_plugins((
        ViewPlugin,
        SoundPlugin,
        UiPlugin { first_screen: if play.is_some() { Screen::Playing } else { Screen::Title } },
    ));
    app.add_plugins((input::plugin, input::microphone::plugin, clock::plugin, icon::plugin, frame_cap::plugin));
    app.insert_resource(Posing(play.is_none())).insert_resource(HasTitle(play.is_none()));

    app.insert_resource(options.holiday());

    settings::install(&mut app, &folders.settings, options.preset, adapter.suited_preset());
    album::install(&mut app, folders.photos);
    if play.is_some() {
        playing::install(&mut app, Sim::new(level, start));
    } else {
        playing::install_on_title(&mut app, level, folders.saves, crashes.take_untold());
    }
    if let LevelName::File(path) = name {
        reload::install(&mut app, path, start);
    }
    if options.timings {
        stopwatch::install(&mut app, launched);
    }
    if let Some(recorder) = &recorder {
        app.insert_resource(recorder.clone());
    }
    if adapter == Adapter::Software {
        engine::run_systems_in_turn(&mut app);
    }
    engine::close_on_signals(&mut app)?;
    engine::record_driver_faults(&mut app, crashes);
    let exit = app.run();
    recorder.map_or(Ok(()), |recorder| recorder.write())?;
    ensure!(exit != AppExit::error(), "Whiskerwatt could not go on drawing, and has closed.");
    Ok(())
}
