//! Saves the editor's level as it changes, notices changes from outside, and takes in the files that the player gives it.

use std::time::Duration;

use bevy::prelude::*;
use editor::Saved;
use game::names::notices;
use level::{Pack, Source, files::has_ending, limits};
use ui::{Editing, Making, Notice, Request, wording};

use super::{MakingSystems, Stores, requests_of};
use crate::{
    platform::{self, files},
    window::{Inbox, file_tasks::FileTasks, transfer::Given, trouble},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileTasks<Outcome>>();
    app.add_systems(PostUpdate, (ask_for_files, take_files, save).chain().before(MakingSystems));
}

enum Outcome {
    /// Whether anything had to be written, and what has come of each file.
    Saved(bool, Vec<Saved>),
    Added(Result<String, String>),
}

fn ask_for_files(mut requests: MessageReader<Request>, stores: Res<Stores>, inbox: Res<Inbox>) {
    for making in requests_of(&mut requests) {
        match making {
            Making::AddFile => platform::transfer::choose_file(&stores.downloads, &level::pack::ENDINGS, inbox.clone()),
            Making::AddPack => platform::transfer::choose_file(&stores.downloads, &[Pack::ENDING], inbox.clone()),
            _ => {}
        }
    }
}

/// A text takes the place of one of its name as a step that can be undone. A model does so for good, as a new export would.
fn take_files(
    mut given: MessageReader<Given>,
    mut editing: If<ResMut<Editing>>,
    mut tasks: ResMut<FileTasks<Outcome>>,
    mut notices: MessageWriter<Notice>,
) {
    for Given { name, bytes } in given.read().filter(|file| !file.is_a_pack()) {
        let path = level::files::beside(editing.project.open_level(), name);
        if !level::pack::is_a_safe_path(name) {
            notices.write(trouble(wording(notices::FILE_REFUSED, &[("path", name)])));
        } else if has_ending(name, "toml") || has_ending(name, "yarn") {
            let text = Source::from_bytes(name, bytes.clone(), limits::LEVEL_BYTES).map_err(|fault| fault.to_string());
            let added = text.map(|text| editing.rewrite(&path, text.text(), false)).map(|()| path);
            tasks.start(async { Outcome::Added(added) });
        } else {
            let (store, bytes) = (editing.project.store.clone(), bytes.clone());
            tasks.start(async move {
                let written = files::transaction(|| store.write(&path, &bytes))
                    .await
                    .map_err(|cause| cause.to_string())
                    .flatten();
                Outcome::Added(written.map(|()| path.clone()).map_err(|cause| format!("{path}: {cause}")))
            });
        }
    }
}

fn save(
    time: Res<Time<Real>>,
    mut editing: Option<ResMut<Editing>>,
    mut tasks: ResMut<FileTasks<Outcome>>,
    mut notices: MessageWriter<Notice>,
    mut looked_at: Local<Duration>,
) {
    let Some(editing) = &mut editing else { return while tasks.take_done().is_some() {} };
    let (is_time, has_news) = (time.elapsed() >= *looked_at + LOOK_EVERY, !editing.project.is_saved());
    if !tasks.is_busy() && (is_time || has_news && !editing.is_unsaved && !editing.is_typing) {
        *looked_at = time.elapsed();
        editing.look_at_files(false);
        let job = editing.project.save_job();
        tasks.start(async move {
            // Only what writes must wait for the other tabs of a browser.
            let outcomes = if has_news { files::transaction(|| job.run()).await } else { Ok(job.run()) };
            Outcome::Saved(has_news, outcomes.unwrap_or_else(|cause| vec![Saved::Failed(cause.to_string())]))
        });
    }
    while let Some(outcome) = tasks.take_done() {
        match outcome {
            Outcome::Saved(had_news, outcomes) => notices.write_batch(note(editing, had_news, outcomes)).for_each(drop),
            Outcome::Added(added) => {
                editing.look_at_files(true);
                notices
                    .write(added.map_or_else(trouble, |path| {
                        Notice::Passing(wording(notices::FILE_ADDED, &[("path", &path)]))
                    }));
            }
        }
    }
}

/// Gives what the player should be told. A failure is told once, and then stays in the top bar.
fn note(editing: &mut Editing, had_news: bool, outcomes: Vec<Saved>) -> Vec<Notice> {
    let (was_unsaved, mut news) = (std::mem::take(&mut editing.is_unsaved), Vec::new());
    for outcome in outcomes {
        editing.note(&outcome);
        match outcome {
            Saved::ChangedOutside { path, ours_kept_as, .. } => {
                news.push(Notice::Passing(wording(notices::CHANGED_OUTSIDE, &[("path", &path)])));
                news.extend(ours_kept_as.map(|path| Notice::Passing(wording(notices::KEPT_OURS, &[("path", &path)]))));
            }
            Saved::Failed(cause) if had_news => {
                editing.is_unsaved = true;
                news.extend((!was_unsaved).then(|| trouble(wording(notices::LEVEL_NOT_SAVED, &[("cause", &cause)]))));
            }
            _ => {}
        }
    }
    news
}
