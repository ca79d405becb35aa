//! Takes the files that the player gives the editor into its level.

use bevy::prelude::*;
use game::names::notices;
use level::{Pack, Source, files::has_ending, limits};
use ui::{Editing, Making, Notice, Request, wording};

use super::{Stores, requests_of, saving};
use crate::{
    platform::{self, files},
    window::{Inbox, file_tasks::FileTasks, transfer::Given, trouble},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileTasks<Added>>();
    app.add_systems(PostUpdate, (ask_for_files, take_files, report).chain().before(saving::save));
}

/// The file's path in the level's folder, or why it is not there.
struct Added(Result<String, String>);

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
    mut tasks: ResMut<FileTasks<Added>>,
    mut notices: MessageWriter<Notice>,
) {
    for Given { name, bytes } in given.read().filter(|file| !file.is_a_pack()) {
        let path = level::files::beside(editing.project.open_level(), name);
        if !level::pack::is_a_safe_path(name) {
            notices.write(trouble(wording(notices::FILE_REFUSED, &[("path", name)])));
        } else if has_ending(name, "toml") || has_ending(name, "yarn") {
            let text = Source::from_bytes(name, bytes.clone(), limits::LEVEL_BYTES).map_err(|fault| fault.to_string());
            let added = text.map(|text| editing.rewrite(&path, text.text(), false)).map(|()| path);
            tasks.start(async { Added(added) });
        } else {
            let (store, bytes) = (editing.project.store.clone(), bytes.clone());
            tasks.start(async move {
                let written = files::transaction(|| store.write(&path, &bytes))
                    .await
                    .map_err(|cause| cause.to_string())
                    .flatten();
                Added(written.map(|()| path.clone()).map_err(|cause| format!("{path}: {cause}")))
            });
        }
    }
}

fn report(
    mut editing: Option<ResMut<Editing>>,
    mut tasks: ResMut<FileTasks<Added>>,
    mut notices: MessageWriter<Notice>,
) {
    while let Some(Added(added)) = tasks.take_done() {
        let Some(editing) = &mut editing else { continue };
        editing.look_at_files(true);
        notices.write(
            added.map_or_else(trouble, |path| Notice::Passing(wording(notices::FILE_ADDED, &[("path", &path)]))),
        );
    }
}
