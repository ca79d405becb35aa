//! Opens the game in a window.

use std::{
    io::IsTerminal,
    panic::{self, AssertUnwindSafe},
    path::Path,
    thread,
    time::Instant,
};

use anyhow::{Result, anyhow, ensure};
use bevy::{prelude::*, window::WindowResolution};
use level::LevelName;
use native_dialog::{DialogBuilder, MessageLevel};
use sim::Start;
use ui::CanQuit;

use super::{
    Crashes,
    adapter::{self, Adapter},
    cli::{Options, Play},
    commands, display, folders, frame_cap, icon,
    recorder::RecordingFile,
    reload, screen, shutdown, speakers, stopwatch, transfer,
};
use crate::{
    engine,
    store::{Folders, ProjectFolder, SaveStore},
    window::{self, Autosaver, FIRST_LEVEL, FirstScene, Launch},
};

/// Opens the title, the level of `play` or the editor, and returns when the window has closed.
pub fn open(options: &Options, play: Option<&Play>, edit: Option<&Path>) -> Result<()> {
    // A launcher shows nothing of what is written to standard error.
    let alert = |text: String| {
        if play.is_none() && !std::io::stderr().is_terminal() {
            let message = DialogBuilder::message().set_level(MessageLevel::Error).set_title("Whiskerwatt");
            // Linux can show one only through zenity, kdialog or yad.
            let _ = message.set_text(text).alert().show();
        }
    };
    let folders = folders::find(options.data_dir.as_deref()).inspect_err(|cause| alert(cause.to_string()))?;
    let crashes = Crashes::new(folders.crashes.clone());
    crashes.record_panics();
    match panic::catch_unwind(AssertUnwindSafe(|| run(options, play, edit, folders, &crashes))) {
        Ok(outcome) => outcome.inspect_err(|cause| alert(format!("{cause:#}"))),
        Err(panic) => {
            alert(format!("Whiskerwatt has crashed. The last save is safe.\n{}", crashes.whereabouts()));
            panic::resume_unwind(panic)
        }
    }
}

fn run(options: &Options, play: Option<&Play>, edit: Option<&Path>, folders: Folders, crashes: &Crashes) -> Result<()> {
    let launched = Instant::now();
    let name = LevelName::resolve(play.map_or(FIRST_LEVEL, |play| &play.level), Path::new(""))
        .map_err(|cause| anyhow!(cause))?;
    let start = Start { seed: 0, new_game: play.is_some_and(|play| play.new_game) };
    let make_first_scene = || -> Result<_> {
        let level = sim::load_to_play(&name)?;
        Ok(match play {
            Some(_) => FirstScene::level(level, start),
            None => FirstScene::title(level, SaveStore(folders.saves.clone()), crashes.news()),
        })
    };
    let (first_scene, engine) = thread::scope(|scope| {
        let first_scene = scope.spawn(make_first_scene);
        let engine = start_engine(options, play.is_none(), folders.clone());
        (first_scene.join().unwrap_or_else(|panic| panic::resume_unwind(panic)), engine)
    });
    let first_scene = first_scene?;
    let recording = play
        .and_then(|play| play.record.as_deref())
        .map(|path| RecordingFile::new(path, name.clone(), start))
        .transpose()?;
    let (mut app, adapter, _display) = engine.map_err(|cause| {
        crashes.record_failure_to_start(format_args!("{cause:#}"));
        anyhow!("{cause:#}\n{}", crashes.whereabouts())
    })?;
    first_scene.install(&mut app);

    if let Some((folder, file)) = edit.map(commands::split) {
        window::making::edit_at_once(&mut app, ProjectFolder(folder), file);
    }
    // A recording must replay on the content that is built in.
    if let Some(folder) = options.content.clone().or_else(level::content::checkout).filter(|_| recording.is_none()) {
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
        adapter::run_systems_in_turn(&mut app);
    }
    let autosave = app.world().resource::<Autosaver>().shared();
    shutdown::install(&mut app, autosave)?;
    adapter::record_driver_faults(&mut app, crashes.clone());
    let exit = app.run();
    recording.map_or(Ok(()), |recording| recording.write())?;
    ensure!(exit != AppExit::error(), "Whiskerwatt could not go on drawing, and has closed. {}", crashes.whereabouts());
    Ok(())
}

/// The whole game but for its first scene. No window opens until it is run.
fn start_engine(options: &Options, has_title: bool, folders: Folders) -> Result<(App, Adapter, impl Sized + use<>)> {
    let (adapter, display) = (adapter::find()?, display::connect()?);
    let resolution = WindowResolution::new(options.size.x, options.size.y);
    let window = Window { title: "Whiskerwatt".into(), name: Some("whiskerwatt".into()), resolution, ..default() };
    let mut app = App::new();
    // The close button asks to quit, as the menu does.
    let windows = WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };
    // Bevy's handler ends the process at a second signal, and a logout sends two.
    app.add_plugins(engine::plugins(adapter.limits()).set(windows));
    let launch = Launch {
        has_title,
        folders,
        asked_preset: options.preset,
        suited_preset: adapter.suited_preset(),
        background: game::Background::Thread,
        holiday: options.holiday(),
    };
    window::install(&mut app, launch);
    app.insert_resource(CanQuit(true));
    app.add_plugins((
        display::plugin,
        frame_cap::plugin,
        icon::plugin,
        screen::plugin,
        speakers::plugin,
        transfer::plugin,
    ));
    Ok((app, adapter, display))
}
