//! Exports a cat to a file and imports one, so that it can move between machines, and from a browser to a desktop.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
};

use bevy::{platform::cell::SyncCell, prelude::*, tasks::IoTaskPool};
use game::{Game, Posing, Screen, names::notices};
use level::{FileError, Source, TICK_RATE, limits::TEXT_BYTES};
use sim::Save;
use ui::{Notice, Request, SaveSlot, Saves, wording};

use super::{Autosaver, trouble};
use crate::{
    platform::{self, files, unix_seconds},
    store::Folders,
};

/// A cat that has been played for less than this many ticks is not worth a reminder.
const WORTH_KEEPING: u64 = 15 * 60 * TICK_RATE as u64;
/// The least seconds from an export or a reminder to the next reminder.
const BETWEEN_REMINDERS: u64 = 24 * 3_600;

pub fn install(app: &mut App, folders: &Folders) {
    let (downloads, bookmark) = (folders.downloads.clone(), folders.saves.join(".reminded"));
    let (inbox, deliveries) = mpsc::channel();
    app.insert_resource(Transfers { downloads, bookmark, deliveries: SyncCell::new(deliveries) });
    app.insert_resource(Inbox(inbox)).insert_resource(StorageMayVanish(files::MAY_VANISH));
    app.add_systems(OnEnter(Screen::Paused), remind);
    app.add_systems(PostUpdate, (handle_requests, take_in).chain());
}

/// Where a platform puts the files that the player chooses, or drops on the window.
#[derive(Resource, Clone)]
pub struct Inbox(Sender<Delivery>);

pub enum Delivery {
    File(Result<Source, FileError>),
    /// With the reason why the player could not be asked for one.
    NoChooser(String),
}

impl Inbox {
    pub fn deliver(&self, delivery: Delivery) {
        let _ = self.0.send(delivery);
    }
}

/// Whether the system may clear the player's files without being asked to.
#[derive(Resource)]
pub struct StorageMayVanish(pub bool);

#[derive(Resource)]
struct Transfers {
    downloads: PathBuf,
    /// It holds the time of the last export or reminder.
    bookmark: PathBuf,
    deliveries: SyncCell<Receiver<Delivery>>,
}

impl Transfers {
    /// If that fails, the next reminder only comes sooner.
    fn mark_the_time(&self) {
        let _ = files::write(&self.bookmark, unix_seconds().to_string().as_bytes());
        IoTaskPool::get().spawn(files::flush()).detach();
    }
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

/// A cat's name may hold anything, and this is a plain file's name on every system.
fn file_name(cat: &str) -> String {
    let words: Vec<_> = cat.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!("{}.json", [&["Whiskerwatt"][..], &words].concat().join("-"))
}

fn handle_requests(
    mut requests: MessageReader<Request>,
    (game, saver, saves): (Res<Game>, Res<Autosaver>, Res<Saves>),
    (transfers, inbox): (Res<Transfers>, Res<Inbox>),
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
                platform::transfer::choose_cat(&transfers.downloads, inbox.clone());
                None
            }
            _ => None,
        };
        if let Some(save) = exported {
            let name = file_name(save.progress().cat_name());
            notices.write(download(&transfers.downloads, &name, save.to_json().as_bytes()));
            transfers.mark_the_time();
        }
    }
}

/// Reads the files that the player has given, and has those that are cats put in the slots.
fn take_in(
    mut transfers: ResMut<Transfers>,
    posing: Res<Posing>,
    mut requests: MessageWriter<Request>,
    mut notices: MessageWriter<Notice>,
) {
    for delivery in transfers.deliveries.get().try_iter() {
        let file = match delivery {
            Delivery::File(file) => file,
            Delivery::NoChooser(cause) => {
                notices.write(trouble(wording(notices::NO_CHOOSER, &[("cause", &cause)])));
                continue;
            }
        };
        match file.and_then(|source| Ok(Save::from_source(&source)?)) {
            Ok(save) if posing.0 => _ = requests.write(Request::TakeIn(Box::new(save))),
            Ok(_) => _ = notices.write(Notice::Passing(wording(notices::IMPORT_ON_TITLE, &[]))),
            Err(fault) => _ = notices.write(trouble(wording(notices::NOT_IMPORTED, &[("fault", &fault)]))),
        }
    }
}

fn remind(
    (game, may_vanish): (Res<Game>, Res<StorageMayVanish>),
    transfers: Res<Transfers>,
    mut notices: MessageWriter<Notice>,
) {
    let last_time = || files::read_text(&transfers.bookmark, TEXT_BYTES).ok()?.text().parse::<u64>().ok();
    let is_due = || last_time().is_none_or(|last| unix_seconds().abs_diff(last) >= BETWEEN_REMINDERS);
    if may_vanish.0 && game.sim().ticks_played() >= WORTH_KEEPING && is_due() {
        let name = game.sim().progress().cat_name();
        notices.write(Notice::Passing(wording(notices::EXPORT_REMINDER, &[("name", &name)])));
        transfers.mark_the_time();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cats_name_keeps_its_letters_in_the_files_name_and_never_leads_to_another_folder() {
        assert_eq!(file_name("Zoë the 2nd"), "Whiskerwatt-Zoë-the-2nd.json");
        assert_eq!(file_name("../C:\\nul?"), "Whiskerwatt-C-nul.json");
        assert_eq!(file_name("..."), "Whiskerwatt.json");
    }
}
