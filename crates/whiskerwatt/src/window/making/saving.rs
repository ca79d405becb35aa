//! Saves the editor's level as it changes, and notices changes from outside.

use std::time::Duration;

use bevy::prelude::*;
use editor::Saved;
use game::names::notices;
use ui::{Editing, Notice, wording};

use super::MakingSystems;
use crate::{
    platform::files,
    window::{file_tasks::FileTasks, trouble},
};

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileTasks<Outcome>>().add_systems(PostUpdate, save.before(MakingSystems));
}

/// Whether anything had to be written, and what has come of each file.
pub(super) struct Outcome(bool, Vec<Saved>);

pub(super) fn save(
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
            Outcome(has_news, outcomes.unwrap_or_else(|cause| vec![Saved::Failed(cause.to_string())]))
        });
    }
    while let Some(Outcome(had_news, outcomes)) = tasks.take_done() {
        notices.write_batch(note(editing, had_news, outcomes));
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
