//! The game in a web page. Its other half is the JavaScript in `web/`, which calls the functions that are exported here.

pub mod files;
mod inspect;
pub(crate) mod microphone;
mod page;
mod speakers;
pub(crate) mod transfer;

use std::{fmt::Display, panic, path::Path, process::ExitCode};

use bevy::prelude::*;
use game::{Holiday, Preset, names::notices};
use js_sys::Date;
use level::Level;
use serde::Deserialize;
use sim::Start;
use wasm_bindgen::prelude::*;

use crate::{
    engine,
    store::{Folders, SaveStore},
    window::{self, FIRST_LEVEL, FirstScene, Launch},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(line: &str);
}

/// It runs as the module loads, both in the page and in the worker that makes the sound. The page then calls [`play`].
pub fn main() -> ExitCode {
    ExitCode::SUCCESS
}

/// What the page has read from its address, and has found out about the browser.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Options {
    level: Option<String>,
    preset: Option<Preset>,
    suited_preset: Preset,
    /// Why nothing can be stored, if that is so.
    storage_fault: Option<String>,
    is_inspected: bool,
}

/// Starts the game on the page's canvas. `options` is [`Options`] as JSON.
#[wasm_bindgen]
pub fn play(options: &str) -> Result<(), JsError> {
    panic::set_hook(Box::new(|panic| page::crashed(&panic.to_string())));
    let options: Options = serde_json::from_str(options)?;
    let name = options.level.as_deref().unwrap_or(FIRST_LEVEL);
    let known = Level::built_in_names();
    level::spelling::known_among("level", name, known.iter().map(String::as_str))
        .map_err(|cause| JsError::new(&cause))?;
    let today = Date::new_0();
    let (level, folders) = (Level::built_in(name)?, Folders::new(Path::new(""), Path::new("")));
    let news = options.storage_fault.map(|cause| ui::wording(notices::NO_STORAGE, &[("cause", &cause)]));
    let first_scene = match options.level {
        Some(_) => FirstScene::level(level, Start::default()),
        None => FirstScene::title(level, SaveStore(folders.saves.clone()), news),
    };
    let launch = Launch {
        has_title: options.level.is_none(),
        folders: Folders { downloads: default(), ..folders },
        asked_preset: options.preset,
        suited_preset: options.suited_preset,
        background: game::Background::Slices,
        holiday: Holiday::on(today.get_month() as i8 + 1, today.get_date() as i8),
    };
    let window = Window { canvas: Some("#game".into()), fit_canvas_to_parent: true, ..default() };
    let mut app = App::new();
    app.add_plugins(engine::plugins(None).set(WindowPlugin { primary_window: Some(window), ..default() }));
    window::install(&mut app, launch);
    first_scene.install(&mut app);
    app.add_plugins((page::plugin, speakers::plugin, transfer::plugin));
    if options.is_inspected {
        app.add_plugins(inspect::plugin);
    }
    // It returns at once, and the browser calls for each frame.
    app.run();
    Ok(())
}

pub(crate) fn complain(line: impl Display) {
    warn(&line.to_string());
}

/// The time, in seconds since 1970.
pub(crate) fn unix_seconds() -> u64 {
    (Date::now() / 1e3) as u64
}

/// The message of whatever JavaScript has thrown.
fn message_of(thrown: JsValue) -> String {
    thrown.unchecked_into::<js_sys::Error>().message().into()
}
