//! Opens and closes the level editor, and plays its level or a pack. No slot is open meanwhile, so no cat is saved.

mod adding;
mod export;
mod projects;
mod saving;
mod workshop;

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*};
use editor::Milestone;
use game::{Background, Game, Happened, Job, Loading, OnTitle, Screen, names::notices};
use level::{FileError, Level};
#[cfg(not(target_family = "wasm"))]
pub(crate) use projects::edit_at_once;
use sim::{Progress, Sim, Start};
use ui::{Editing, Making, Notice, PlayMode, Request, is_won, wording};
use view::PlanMode;
#[cfg(not(target_family = "wasm"))]
pub(crate) use workshop::built_in_workshop;

use super::trouble;
use crate::store::{Folders, PackStore, ProjectStore};

pub fn install(app: &mut App, folders: &Folders) {
    let (projects, packs) = (ProjectStore(folders.levels.clone()), PackStore(folders.packs.clone()));
    app.insert_resource(Stores { projects, packs, downloads: folders.downloads.clone() }).init_resource::<Guest>();
    app.add_plugins((adding::plugin, export::plugin, projects::plugin, saving::plugin, workshop::plugin));
    // Before the title's own requests, to which leaving hands over.
    app.configure_sets(PostUpdate, MakingSystems.before(super::playing::HandleRequests));
    app.add_systems(PostUpdate, (handle_requests, begin_play, show_changes, note_a_win).chain().in_set(MakingSystems));
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct MakingSystems;

#[derive(Resource, Clone)]
struct Stores {
    projects: ProjectStore,
    packs: PackStore,
    downloads: PathBuf,
}

/// The cat who plays a maker's level: a new one, with the name and the look of the last that was played.
#[derive(Resource, Default)]
struct Guest {
    cat: Progress,
    /// The level that it is in, as that begins.
    level: Option<Level>,
    loading: Option<(PlayMode, Job<Result<(Level, Sim), FileError>>)>,
}

fn requests_of<'a>(requests: &'a mut MessageReader<Request>) -> impl Iterator<Item = &'a Making> {
    requests.read().filter_map(|request| if let Request::Making(making) = request { Some(making) } else { None })
}

/// What is on the screen.
#[derive(SystemParam)]
struct Stage<'w> {
    game: ResMut<'w, Game>,
    guest: ResMut<'w, Guest>,
    mode: ResMut<'w, PlayMode>,
    on_title: ResMut<'w, OnTitle>,
    loading: ResMut<'w, Loading>,
    background: Res<'w, Background>,
    screen: ResMut<'w, NextState<Screen>>,
    notices: MessageWriter<'w, Notice>,
}

impl Stage<'_> {
    fn tell(&mut self, text: String) {
        self.notices.write(trouble(text));
    }

    /// Whether the title is up, and is not about to be replaced.
    fn is_free(&self) -> bool {
        self.on_title.0 && !self.loading.rules
    }

    fn leave_the_title(&mut self) {
        if std::mem::take(&mut self.on_title.0) {
            self.guest.cat = self.game.sim().progress().clone();
        }
    }

    fn play(&mut self, mode: PlayMode, load: impl FnOnce() -> Result<Level, FileError> + Send + 'static) {
        let cat = if self.on_title.0 { self.game.sim().progress() } else { &self.guest.cat }.clone();
        let work =
            async move { load().map(|level| (level.clone(), Sim::with_a_cat_like(level, Start::default(), &cat))) };
        (self.guest.loading, self.loading.rules) = (Some((mode, self.background.start(work))), true);
    }
}

fn handle_requests(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    mut stage: Stage,
    mut editing: Option<ResMut<Editing>>,
) {
    for making in requests_of(&mut requests) {
        match (making, &mut editing) {
            _ if stage.loading.rules => {}
            (&Making::Try(from), Some(editing)) => match editing.to_play() {
                Ok(level) => stage.play(PlayMode::Trial, move || {
                    Ok(from.into_iter().fold(level, |it, (at, facing)| it.starting_at(at, facing)))
                }),
                Err(fault) => stage.tell(wording(notices::HAS_A_FAULT, &[("fault", &fault)])),
            },
            (Making::Again, _) if let Some(level) = stage.guest.level.clone() => stage.play(*stage.mode, || Ok(level)),
            (Making::Stop, Some(editing)) => {
                (*stage.game, *stage.mode, stage.guest.level) = (Game::new(editing.preview()), PlayMode::Usual, None);
                stage.screen.set(Screen::LevelEditor);
            }
            (Making::Stop, None) => {
                (*stage.mode, stage.guest.level) = (PlayMode::Usual, None);
                commands.write_message(Request::TitleAt(Screen::Workshop));
            }
            _ => {}
        }
    }
}

fn begin_play(mut stage: Stage, mut plan: ResMut<PlanMode>, editing: Option<ResMut<Editing>>) {
    let Some((mode, loaded)) = stage.guest.loading.as_mut().and_then(|(mode, job)| Some((*mode, job.poll()?))) else {
        return;
    };
    (stage.guest.loading, stage.loading.rules) = (None, false);
    let (level, sim) = match loaded {
        Ok(loaded) => loaded,
        Err(fault) => return stage.tell(workshop::refusal(fault)),
    };
    stage.leave_the_title();
    (*stage.game, *stage.mode, stage.guest.level) = (Game::new(sim), mode, Some(level));
    stage.screen.set(Screen::Playing);
    if let Some(mut editing) = editing {
        editing.camera = plan.0.take().or(editing.camera.take());
        editing.follow_tutorial(Some(Milestone::Played));
    }
}

fn show_changes(
    screen: Res<State<Screen>>,
    mode: Res<PlayMode>,
    mut editing: If<ResMut<Editing>>,
    mut game: ResMut<Game>,
) {
    if editing.is_stale() && !editing.is_typing && screen.is_editing() && *mode == PlayMode::Usual {
        *game = Game::new(editing.preview());
        editing.follow_tutorial(None);
    }
}

fn note_a_win(mut happened: MessageReader<Happened>, editing: Option<ResMut<Editing>>) {
    if let (true, Some(mut editing)) = (is_won(&mut happened), editing) {
        editing.follow_tutorial(Some(Milestone::Won));
    }
}
