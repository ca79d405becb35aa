//! Hands the player a file, and takes one from them.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use level::{Source, limits::SAVE_BYTES};
use wasm_bindgen::prelude::*;

use super::message_of;
use crate::window::{Delivery, Inbox};

mod page {
    use super::*;

    #[wasm_bindgen(raw_module = "./transfer.js")]
    extern "C" {
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = chooseFile, catch)]
        pub fn choose_file() -> Result<(), JsValue>;
        #[wasm_bindgen(js_name = receiveFiles)]
        pub fn receive_files(most_bytes: f64, receive: JsValue);
    }
}

pub fn plugin(app: &mut App) {
    let inbox = app.world().resource::<Inbox>().clone();
    let receive =
        move |name: String, bytes| inbox.deliver(Delivery::File(Source::from_bytes(&name, bytes, SAVE_BYTES)));
    // One byte past the limit is enough to refuse a file by.
    page::receive_files(SAVE_BYTES as f64 + 1.0, Closure::<dyn Fn(String, Vec<u8>)>::new(receive).into_js_value());
}

/// The browser chooses the folder, so only the file's name comes back.
pub fn download(_: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    page::download(name, bytes);
    Ok(name.into())
}

pub fn choose_cat(_: &Path, inbox: Inbox) {
    if let Err(thrown) = page::choose_file() {
        inbox.deliver(Delivery::NoChooser(message_of(thrown)));
    }
}
