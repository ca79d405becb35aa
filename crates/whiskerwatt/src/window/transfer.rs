//! Files that leave the game and come into it. A cat's moves it between machines, and from a browser to a desktop.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
};

use bevy::{platform::cell::SyncCell, prelude::*};
use game::{Game, OnTitle, names::notices};
use level::{FileError, Pack, Source, limits::SAVE_BYTES};
use sim::Save;
use ui::{Editing, Notice, Request, SaveSlot, Saves, wording};

use super::{Autosaver, export_reminder::ExportReminder, trouble};
use crate::{platform, store::Folders};

pub fn install(app: &mut App, folders: &Folders) {
    let (inbox, deliveries) = mpsc::channel();
    app.insert_resource(Transfers { downloads: folders.downloads.clone(), deliveries: SyncCell::new(deliveries) });
    app.add_message::<Given>().insert_resource(Inbox(inbox));
    app.add_systems(PostUpdate, (handle_requests, take_in).chain());
}

/// Where a platform puts the files that the player chooses, or drops on the window.
#[derive(Resource, Clone)]
pub struct Inbox(Sender<Delivery>);

pub enum Delivery {
    /// With its bytes, or why there are none.
    File(PathBuf, Result<Vec<u8>, String>),
    /// With the reason why the player could not be asked for one.
    NoChooser(String),
}

/// A file that the player has given, and that is no cat.
#[derive(Message)]
pub struct Given {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Given {
    pub fn is_a_pack(&self) -> bool {
        is_a_pack(Path::new(&self.name), &self.bytes)
    }
}

/// A mail program may have renamed it.
fn is_a_pack(path: &Path, bytes: &[u8]) -> bool {
    Pack::is_one(bytes) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case(Pack::ENDING))
}

impl Inbox {
    pub fn deliver(&self, delivery: Delivery) {
        let _ = self.0.send(delivery);
    }
}

#[derive(Resource)]
struct Transfers {
    downloads: PathBuf,
    deliveries: SyncCell<Receiver<Delivery>>,
}

/// Hands the player a file, and returns what they should be told.
pub fn download(folder: &Path, name: &str, bytes: &[u8]) -> Notice {
    match platform::transfer::download(folder, name, bytes) {
        Ok(path) => Notice::Passing(wording(notices::DOWNLOADED, &[("path", &path.display())])),
        Err(cause) => {
            trouble(wording(notices::NOT_WRITTEN, &[("path", &folder.join(name).display()), ("cause", &cause)]))
        }
    }
}

/// A cat's or a level's name may hold anything, and this is a plain file's name on every system.
pub fn file_name(name: &str, ending: &str) -> String {
    let words: Vec<_> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(8)
        .map(|word| &word[..word.floor_char_boundary(24)])
        .collect();
    format!("{}.{ending}", [&["Whiskerwatt"][..], &words].concat().join("-"))
}

fn handle_requests(
    mut requests: MessageReader<Request>,
    (game, saver, saves): (Res<Game>, Res<Autosaver>, Res<Saves>),
    (transfers, inbox, reminder): (Res<Transfers>, Res<Inbox>, Res<ExportReminder>),
    mut notices: MessageWriter<Notice>,
) {
    for request in requests.read() {
        let exported = match request {
            Request::Export(slot) => match saves.slots.get(*slot) {
                Some(SaveSlot::Kept(states)) => Some(states[0].save.clone()),
                _ => None,
            },
            // From the game itself, so that a cat can be got out when its saves fail.
            Request::ExportPlayed => game.sim().save().map(|state| saver.shared().stamped(state)),
            Request::Import => {
                platform::transfer::choose_file(&transfers.downloads, &["json"], inbox.clone());
                None
            }
            _ => None,
        };
        if let Some(save) = exported {
            let name = file_name(save.progress().cat_name(), "json");
            notices.write(download(&transfers.downloads, &name, save.to_json().as_bytes()));
            reminder.put_off();
        }
    }
}

/// Reads the files that the player has given, and has those that are cats put in the slots.
fn take_in(
    mut transfers: ResMut<Transfers>,
    (on_title, editing): (Res<OnTitle>, Option<Res<Editing>>),
    mut others: MessageWriter<Given>,
    mut requests: MessageWriter<Request>,
    mut notices: MessageWriter<Notice>,
) {
    for delivery in transfers.deliveries.get().try_iter() {
        let file = match delivery {
            Delivery::File(path, Ok(bytes)) if is_a_pack(&path, &bytes) || editing.is_some() => {
                others.write(Given { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes });
                continue;
            }
            Delivery::File(path, Err(cause)) => {
                notices.write(trouble(FileError::whole_file(path.display(), cause).to_string()));
                continue;
            }
            Delivery::File(path, Ok(bytes)) => Source::from_bytes(&path.display().to_string(), bytes, SAVE_BYTES),
            Delivery::NoChooser(cause) => {
                notices.write(trouble(wording(notices::NO_CHOOSER, &[("cause", &cause)])));
                continue;
            }
        };
        match file.and_then(|source| Ok(Save::from_source(&source)?)) {
            Ok(save) if on_title.0 => _ = requests.write(Request::TakeIn(Box::new(save))),
            Ok(_) => _ = notices.write(Notice::Passing(wording(notices::IMPORT_ON_TITLE, &[]))),
            Err(fault) => _ = notices.write(trouble(wording(notices::NOT_IMPORTED, &[("fault", &fault)]))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cats_name_keeps_its_letters_in_the_files_name_and_never_leads_to_another_folder() {
        assert_eq!(file_name("Zoë the 2nd", "json"), "Whiskerwatt-Zoë-the-2nd.json");
        assert_eq!(file_name("../C:\\nul?", "json"), "Whiskerwatt-C-nul.json");
        assert_eq!(file_name("...", "json"), "Whiskerwatt.json");
    }
}
