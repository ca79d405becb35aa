//! The player's files, in the browser's storage.
//!
//! `web/storage.js` keeps a copy that can be read and changed at once. A [`flush`] stores the changes, all or none.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use js_sys::{Promise, Uint8Array};
use level::{FileError, Source, limits::Budget};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::message_of;

mod storage {
    use super::*;

    #[wasm_bindgen(raw_module = "./storage.js")]
    extern "C" {
        #[wasm_bindgen(js_name = beginTurn)]
        pub fn begin_turn() -> Promise;
        #[wasm_bindgen(js_name = endTurn)]
        pub fn end_turn();
        pub fn flush() -> Promise;
        pub fn read(path: &str) -> Option<Vec<u8>>;
        #[wasm_bindgen(js_name = readLarge)]
        pub fn read_large(path: &str) -> Promise;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn rename(from: &str, to: &str) -> bool;
        pub fn remove(path: &str) -> bool;
        pub fn list(folder: &str) -> Vec<String>;
        pub fn modified(path: &str) -> Option<f64>;
        pub fn lock(name: &str) -> bool;
        pub fn unlock(name: &str);
        #[wasm_bindgen(js_name = isLocked)]
        pub fn is_locked(name: &str) -> bool;
    }
}

/// Whether the system may clear the files without being asked to.
pub const MAY_VANISH: bool = true;
/// For the scenery of a level that is being made.
pub const BUDGET: Budget = Budget::PACK;

fn key(path: &Path) -> &str {
    path.to_str().expect("the game names every file itself")
}

async fn settled(promise: Promise) -> io::Result<JsValue> {
    JsFuture::from(promise).await.map_err(|thrown| io::Error::other(message_of(thrown)))
}

fn found(is_there: bool) -> io::Result<()> {
    is_there.then_some(()).ok_or(io::ErrorKind::NotFound.into())
}

/// Runs `work` on the files as they are now, and returns once its changes will outlast the page. Other tabs wait.
pub async fn transaction<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    settled(storage::begin_turn()).await?;
    let outcome = work();
    let flushed = flush().await;
    storage::end_turn();
    flushed.map(|()| outcome)
}

/// For changes that were made outside a [`transaction`]. It begins at once, since the page may be closing.
pub fn flush() -> impl Future<Output = io::Result<()>> {
    let stored = storage::flush();
    async { settled(stored).await.map(drop) }
}

pub fn read_text(path: &Path, most_bytes: u64) -> Result<Source, FileError> {
    let bytes = storage::read(key(path)).ok_or_else(|| FileError::whole_file(path.display(), "is not there"))?;
    Source::from_bytes(key(path), bytes, most_bytes)
}

/// An error finishes a sentence that begins with the file's name.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    let bytes = storage::read(key(path)).ok_or("is not there; drop it on this page")?;
    level::files::check_length(bytes.len() as u64, most_bytes).map(|()| bytes)
}

/// For a photo or a pack, which is not kept in memory.
pub async fn read_large(path: &Path) -> io::Result<Vec<u8>> {
    Ok(Uint8Array::new(&settled(storage::read_large(key(path))).await?).to_vec())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    storage::write(key(path), bytes);
    Ok(())
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    found(storage::rename(key(from), key(to)))
}

/// A folder is only the start of its files' paths, and no other tab acts during a [`transaction`].
pub fn claim_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(path: &Path) -> io::Result<()> {
    found(storage::remove(key(path)))
}

pub fn remove_folder(folder: &Path) -> io::Result<()> {
    list(folder)?.iter().try_for_each(|path| if exists(path) { remove(path) } else { remove_folder(path) })
}

pub fn remove_folder_if_empty(_: &Path) {}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(storage::list(key(folder)).into_iter().map(PathBuf::from).collect())
}

pub fn exists(path: &Path) -> bool {
    modified(path).is_some()
}

/// When a file was last written, counted from 1970.
pub fn modified(path: &Path) -> Option<Duration> {
    storage::modified(key(path)).map(|milliseconds| Duration::from_millis(milliseconds as u64))
}

/// It is let go of when it is dropped, and however the page ends.
pub struct Lock(PathBuf);

impl Drop for Lock {
    fn drop(&mut self) {
        storage::unlock(key(&self.0));
    }
}

/// `None` if it is held already. Take it within a [`transaction`].
pub fn lock(path: &Path) -> Option<Lock> {
    storage::lock(key(path)).then(|| Lock(path.to_owned()))
}

pub fn is_locked(path: &Path) -> bool {
    storage::is_locked(key(path))
}
