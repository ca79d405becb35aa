//! Holds the latest state of the game where any thread can write it, even one that has only a moment left to live.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use game::names::notices;
use sim::Save;

use super::{OpenSlot, unix_seconds};

/// Its clones share one slot and one state.
#[derive(Clone, Default)]
pub struct Autosave {
    /// Locked for the whole of a write, which is why the state has a lock of its own.
    slot: Arc<Mutex<Option<OpenSlot>>>,
    unwritten: Arc<Mutex<Option<Save>>>,
}

#[derive(Debug)]
pub struct Unsaved {
    pub folder: PathBuf,
    pub cause: io::Error,
}

impl Unsaved {
    pub fn notice(&self) -> String {
        ui::wording(notices::NOT_SAVED, &[("path", &self.folder.display()), ("cause", &self.cause)])
    }
}

/// A panic elsewhere is the very time to save.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Autosave {
    /// Lets go of the last slot, and of any state that was not written there.
    pub fn switch_to(&self, slot: Option<OpenSlot>) {
        let mut open = lock(&self.slot);
        (*open, *lock(&self.unwritten)) = (slot, None);
    }

    /// Never waits for the disk.
    pub fn update(&self, state: Save) {
        *lock(&self.unwritten) = Some(state);
    }

    /// Returns once the latest state is on the disk, and says whether that took a write.
    pub fn write(&self) -> Result<bool, Unsaved> {
        let slot = lock(&self.slot);
        let state = lock(&self.unwritten).take();
        let Some((slot, state)) = slot.as_ref().zip(state) else { return Ok(false) };
        slot.write(&state, unix_seconds(SystemTime::now())).map(|()| true).map_err(|cause| {
            lock(&self.unwritten).get_or_insert(state);
            Unsaved { folder: slot.folder().to_owned(), cause }
        })
    }
}
