//! Holds the latest state of the game where any thread can write it, even one that has only a moment left to live.

use std::{
    io,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use bevy::tasks::futures::now_or_never;
use game::names::notices;
use sim::Save;

use super::OpenSlot;
use crate::platform::{self, files};

/// Its clones share one slot and one state.
#[derive(Clone, Default)]
pub struct Autosave {
    /// Locked for the whole of a write, which is why the state has a lock of its own.
    slot: Arc<Mutex<Option<OpenSlot>>>,
    latest: Arc<Mutex<Option<Latest>>>,
}

struct Latest {
    state: Arc<Save>,
    is_safe: bool,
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
        (*open, *lock(&self.latest)) = (slot, None);
    }

    /// Never waits for the disk.
    pub fn update(&self, state: Save) {
        *lock(&self.latest) = Some(Latest { state: Arc::new(state), is_safe: false });
    }

    /// A state as the slot would keep it, with the identity of its cat.
    pub fn stamped(&self, state: Save) -> Save {
        lock(&self.slot).iter().fold(state, |state, slot| slot.stamped(state, platform::unix_seconds()))
    }

    /// Begins at once. It is ready when the latest state is safe, and says whether that took a write.
    pub fn write(&self) -> impl Future<Output = Result<bool, Unsaved>> + use<> {
        let slot = lock(&self.slot);
        let state = lock(&self.latest).as_ref().filter(|latest| !latest.is_safe).map(|latest| latest.state.clone());
        let attempt = slot.as_ref().zip(state).map(|(slot, state)| {
            (slot.write(&state, platform::unix_seconds()), files::flush(), slot.folder().to_owned(), state)
        });
        let latest = self.latest.clone();
        async move {
            let Some((written, flushed, folder, state)) = attempt else { return Ok(false) };
            written.and(flushed.await).map_err(|cause| Unsaved { folder, cause })?;
            lock(&latest).iter_mut().for_each(|latest| latest.is_safe |= Arc::ptr_eq(&latest.state, &state));
            Ok(true)
        }
    }

    /// For the moment before the program ends, when there is no player left to tell.
    pub fn write_in_haste(&self) {
        if let Some(Err(unsaved)) = now_or_never(self.write()) {
            platform::complain(unsaved.notice());
        }
    }
}
