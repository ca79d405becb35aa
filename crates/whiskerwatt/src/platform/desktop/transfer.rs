//! Hands the player a file, and takes one from them.

use std::{
    io,
    path::{Path, PathBuf},
    thread,
};

use bevy::prelude::*;
use level::limits::PACK_BYTES;
use native_dialog::DialogBuilder;

use super::files;
use crate::window::{Delivery, Inbox};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, |mut drags: MessageReader<FileDragAndDrop>, inbox: Res<Inbox>| {
        for drag in drags.read() {
            if let FileDragAndDrop::DroppedFile { path_buf, .. } = drag {
                inbox.deliver(delivery_of(path_buf));
            }
        }
    });
}

/// Puts a file among the player's downloads, and says where. A name that is taken gets a number, as in a browser.
pub fn download(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let (mut path, mut copies) = (folder.join(name), 0);
    while path.exists() {
        copies += 1;
        path.set_file_name(format!("{stem} ({copies}).{ending}"));
    }
    files::write(&path, bytes).map(|()| path)
}

fn delivery_of(path: &Path) -> Delivery {
    Delivery::File(path.to_owned(), files::read(path, PACK_BYTES))
}

/// Lets the player choose a file with one of some endings. Linux needs zenity, kdialog or yad for this.
pub fn choose_file(folder: &Path, endings: &[&str], inbox: Inbox) {
    let dialog =
        DialogBuilder::file().set_title("Whiskerwatt").set_location(folder).add_filter(endings.join(", "), endings);
    thread::spawn(move || match dialog.open_single_file().show() {
        Ok(Some(path)) => inbox.deliver(delivery_of(&path)),
        Ok(None) => {}
        Err(cause) => inbox.deliver(Delivery::NoChooser(cause.to_string())),
    });
}
