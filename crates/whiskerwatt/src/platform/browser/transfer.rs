//! Hands the player a file, and takes one from them.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use level::limits::PACK_BYTES;
use wasm_bindgen::prelude::*;

use super::message_of;
use crate::window::{Delivery, Inbox};

mod page {
    use super::*;

    #[wasm_bindgen(raw_module = "./transfer.js")]
    extern "C" {
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = chooseFile, catch)]
        pub fn choose_file(endings: &str) -> Result<(), JsValue>;
        #[wasm_bindgen(js_name = receiveFiles)]
        pub fn receive_files(most_bytes: f64, receive: JsValue);
    }
}

pub fn plugin(app: &mut App) {
    let inbox = app.world().resource::<Inbox>().clone();
    let receive = move |name: String, bytes: Vec<u8>| {
        let bytes = level::files::check_length(bytes.len() as u64, PACK_BYTES).map(|()| bytes);
        inbox.deliver(Delivery::File(name.into(), bytes));
    };
    // One byte past the limit is enough to refuse a file by.
    page::receive_files(PACK_BYTES as f64 + 1.0, Closure::<dyn Fn(String, Vec<u8>)>::new(receive).into_js_value());
}

/// The browser chooses the folder, so only the file's name comes back.
pub fn download(_: &Path, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    page::download(name, bytes);
    Ok(name.into())
}

pub fn choose_file(_: &Path, endings: &[&str], inbox: Inbox) {
    if let Err(thrown) = page::choose_file(&format!(".{}", endings.join(",."))) {
        inbox.deliver(Delivery::NoChooser(message_of(thrown)));
    }
}
