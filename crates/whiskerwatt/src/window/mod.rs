//! The game in a window.

mod clock;
mod recorder;
mod reload;
mod settings;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::{path::Path, time::Instant};

use anyhow::{Result, anyhow};
use bevy::{prelude::*, window::WindowResolution};
use level::{Level, LevelName};
use recorder::Recorder;
use sim::{Sim, Start};
use ui::{HasTitle, Request, Screen, UiPlugin};
use view::{Game, Posing, Preset, SoundPlugin, ViewPlugin};

use crate::{
    cli::{Options, Play},
    engine::{self, Adapter},
    input::{self, Hands},
};

/// The level that the title shows, and that a new game begins in.
const FIRST_LEVEL: &str = "valley";

/// Opens the title, or the level of `play`, and returns when the window has closed.
pub fn open(options: &Options, play: Option<&Play>) -> Result<()> {
    let launched = Instant::now();
    let name = LevelName::resolve(play.map_or(FIRST_LEVEL, |play| &play.level), Path::new(""))
        .map_err(|cause| anyhow!(cause))?;
    let start = Start { seed: 0, new_game: play.is_some_and(|play| play.new_game) };
    let game = Game::new(Sim::new(name.load()?, start));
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
    app.add_plugins((input::plugin, clock::plugin)).add_systems(PostUpdate, grant_requests);
    app.insert_resource(game).insert_resource(Posing(play.is_none())).insert_resource(HasTitle(play.is_none()));

    let suited = if adapter == Adapter::Software { Preset::Lowest } else { Preset::High };
    settings::install(&mut app, options, suited);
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
    engine::close_on_ctrl_c(&mut app)?;
    app.run();
    recorder.map_or(Ok(()), |recorder| recorder.write())
}

fn grant_requests(
    mut requests: MessageReader<Request>,
    mut game: ResMut<Game>,
    mut posing: ResMut<Posing>,
    mut hands: ResMut<Hands>,
    mut screen: ResMut<NextState<Screen>>,
    mut exit: MessageWriter<AppExit>,
) -> bevy::prelude::Result {
    for request in requests.read() {
        match request {
            Request::Choose(choice) => hands.choice = Some(choice.clone()),
            Request::Quit => {
                exit.write(AppExit::Success);
            }
            Request::NewGame | Request::Title => {
                let new_game = *request == Request::NewGame;
                *game = Game::new(Sim::new(Level::built_in(FIRST_LEVEL)?, Start { seed: 0, new_game }));
                posing.0 = !new_game;
                screen.set(if new_game { Screen::Playing } else { Screen::Title });
            }
        }
    }
    Ok(())
}
