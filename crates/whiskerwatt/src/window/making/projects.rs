//! Lists, makes and opens the player's levels, and closes the editor.

use std::{io, sync::Arc};

use bevy::prelude::*;
use editor::{LevelEditor, Project, Tutorial};
use game::{Game, Screen, names::notices};
use level::{Pack, content};
use ui::{Editing, Making, ProjectCard, Projects, Request, wording};
use view::PlanMode;

use super::{MakingSystems, Stage, Stores, requests_of};
use crate::{
    platform::files,
    store::{ProjectFolder, ProjectStore},
    window::file_tasks::FileTasks,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileTasks<Outcome>>();
    app.add_systems(OnEnter(Screen::Projects), |stores: Res<Stores>, mut tasks: ResMut<Tasks>| {
        tasks.run(&stores, list)
    });
    app.add_systems(PostUpdate, (handle_requests, take_outcomes).chain().in_set(MakingSystems));
}

pub(super) type Tasks = FileTasks<Outcome>;

pub(super) enum Outcome {
    Listed(Vec<ProjectCard>),
    Open { folder: ProjectFolder, start: String, is_the_tutorial: bool },
    Failed(String),
}

fn open(folder: ProjectFolder) -> Outcome {
    Outcome::Open { start: folder.start(), is_the_tutorial: folder.is_in_the_tutorial(), folder }
}

fn list(store: &ProjectStore) -> io::Result<Outcome> {
    Ok(Outcome::Listed(
        store.list()?.into_iter().map(|folder| ProjectCard { title: folder.title(), folder: folder.0 }).collect(),
    ))
}

impl Tasks {
    fn run(&mut self, stores: &Stores, work: impl FnOnce(&ProjectStore) -> io::Result<Outcome> + Send + 'static) {
        let store = stores.projects.clone();
        self.start(async move {
            let failure = |cause| {
                Outcome::Failed(wording(notices::NOT_CHANGED, &[("path", &store.0.display()), ("cause", &cause)]))
            };
            files::transaction(|| work(&store)).await.flatten().unwrap_or_else(failure)
        });
    }

    /// Opens a copy of a pack's files.
    pub fn remix(&mut self, stores: &Stores, pack: Pack) {
        self.run(stores, move |store| {
            let contents = pack.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
            store.create(Some(&pack.start), contents).map(open)
        });
    }
}

/// Has the editor open on a level of any folder, as soon as the game begins.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn edit_at_once(app: &mut App, folder: ProjectFolder, start: String) {
    app.world_mut().resource_mut::<Tasks>().start(async { Outcome::Open { folder, start, is_the_tutorial: false } });
}

fn handle_requests(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    (stores, mut tasks): (Res<Stores>, ResMut<Tasks>),
    (mut stage, mut plan): (Stage, ResMut<PlanMode>),
    editing: Option<Res<Editing>>,
    (mut is_closing, mut was_warned): (Local<bool>, Local<bool>),
) {
    for making in requests_of(&mut requests).cloned() {
        match making {
            Making::CloseEditor => *is_closing = true,
            _ if !stage.is_free() || tasks.is_busy() => {}
            Making::Begin { from, is_the_tutorial } if let Some(level) = content::source(&from) => {
                tasks.run(&stores, move |store| store.create_from(level.text(), is_the_tutorial).map(open));
            }
            Making::Edit(folder) => tasks.run(&stores, |_| Ok(open(ProjectFolder(folder)))),
            Making::Discard(folder) => {
                tasks.run(&stores, move |store| store.discard(&folder).and_then(|()| list(store)))
            }
            _ => {}
        }
    }
    // A browser may still be storing the last change.
    let Some(editing) = editing.filter(|editing| *is_closing && (editing.project.is_saved() || editing.is_unsaved))
    else {
        return;
    };
    *is_closing = false;
    if editing.is_unsaved && !std::mem::replace(&mut *was_warned, true) {
        return stage.tell(wording(notices::LEAVE_LEVEL_UNSAVED, &[]));
    }
    (plan.0, *was_warned) = (None, false);
    commands.remove_resource::<Editing>();
    commands.write_message(Request::Title);
}

fn take_outcomes(mut commands: Commands, mut tasks: ResMut<Tasks>, mut projects: ResMut<Projects>, mut stage: Stage) {
    while let Some(outcome) = tasks.take_done() {
        match outcome {
            Outcome::Listed(all) => projects.all = all,
            Outcome::Failed(text) => stage.tell(text),
            Outcome::Open { .. } if !stage.is_free() => {}
            Outcome::Open { folder, start, is_the_tutorial } => match Project::open(Arc::new(folder), &start) {
                Ok(project) => {
                    let (mut editor, sim) = LevelEditor::new(project);
                    editor.tutorial = is_the_tutorial.then(Tutorial::default);
                    editor.follow_tutorial(None);
                    commands.insert_resource(Editing::new(editor));
                    stage.leave_the_title();
                    *stage.game = Game::new(sim);
                    stage.screen.set(Screen::LevelEditor);
                }
                Err(fault) => stage.tell(fault),
            },
        }
    }
}
