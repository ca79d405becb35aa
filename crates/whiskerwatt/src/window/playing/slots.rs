//! Work on the slots: opening, listing and rearranging them. Each task ends in an [`Outcome`].

use std::io;

use bevy::prelude::*;
use game::{Screen, controls::HasFocus, names::notices};
use sim::{Choice, Save};
use ui::wording;

use super::{Games, Outcome};
use crate::{
    platform::{files, unix_seconds},
    store::{Contents, Imported, OpenSlot, SaveStore, StoreError},
    window::save_list::read_slots,
};

#[derive(Default)]
pub(super) struct Opened {
    pub slot: Option<OpenSlot>,
    pub contents: Contents,
    pub news: Vec<String>,
}

/// A slot is read again as it is opened, since another copy of the game may have used it since the title was shown.
fn open(store: &SaveStore, index: Option<usize>) -> Result<Opened, StoreError> {
    if let Some(index) = index {
        return store.open(index).map(|(slot, contents)| Opened { slot: Some(slot), contents, ..default() });
    }
    let in_use = (0..SaveStore::SLOTS).filter(|index| store.is_in_use(*index));
    let mut news: Vec<_> = in_use.map(|index| wording(notices::SLOT_IN_USE, &[("slot", &(index + 1))])).collect();
    let slot = store.open_free().ok();
    news.extend(slot.is_none().then(|| wording(notices::NO_FREE_SLOT, &[])));
    Ok(Opened { slot, news, ..default() })
}

pub(super) fn import(store: &SaveStore, save: &Save) -> Result<Option<String>, StoreError> {
    let notice = match store.import(save, unix_seconds())? {
        Imported::Added => notices::IMPORTED,
        Imported::Updated => notices::IMPORTED_LATER,
        Imported::AlreadyHere => notices::IMPORTED_ALREADY,
        Imported::SetAside => notices::IMPORTED_ASIDE,
    };
    Ok(Some(wording(notice, &[("name", &save.progress().cat_name())])))
}

impl Games<'_> {
    /// Does some work on the slots, as they are by then.
    fn with_slots<T: 'static>(
        &mut self,
        work: impl FnOnce(Option<&SaveStore>) -> T + Send + 'static,
        outcome: impl FnOnce(io::Result<T>) -> Outcome + Send + 'static,
    ) {
        let store = self.launcher.store.clone();
        self.tasks.start(async move { outcome(files::transaction(move || work(store.as_ref())).await) });
    }

    /// Opens a slot to play in, or else a free one.
    pub(super) fn open(&mut self, index: Option<usize>, chapter: Option<Choice>) {
        if !std::mem::replace(&mut self.launcher.is_switching, true) {
            self.with_slots(
                move |store| store.map_or(Ok(default()), |store| open(store, index)),
                |opened| Outcome::Opened(opened.map_err(StoreError::Disk).flatten(), chapter.map(Box::new)),
            );
        }
    }

    pub(super) fn rearrange(
        &mut self,
        change: impl FnOnce(&SaveStore) -> Result<Option<String>, StoreError> + Send + 'static,
    ) {
        self.with_slots(
            |store| store.map_or(Ok(None), change),
            |changed| Outcome::Rearranged(changed.map_err(StoreError::Disk).flatten()),
        );
    }

    pub(super) fn list_slots(&mut self) {
        self.with_slots(
            |store| store.map(read_slots).unwrap_or_default(),
            |listed| {
                let (saves, news) = listed.unwrap_or_else(|cause| (default(), vec![cause.to_string()]));
                Outcome::Listed(saves, news)
            },
        );
    }

    pub(super) fn explain(&self, error: StoreError) -> String {
        let folder = self.launcher.store.clone().map(|store| store.0).unwrap_or_default();
        match error {
            StoreError::InUse => wording(notices::IN_USE, &[]),
            StoreError::NoFreeSlot => wording(notices::NO_SLOT_TO_GIVE, &[]),
            StoreError::Disk(cause) => wording(notices::NOT_CHANGED, &[("path", &folder.display()), ("cause", &cause)]),
        }
    }
}

/// Another copy of the game, or the player's own hand, may have changed the slots meanwhile.
pub(super) fn reread(screen: Res<State<Screen>>, focus: Res<HasFocus>, mut games: Games) {
    if games.on_title.0 && (focus.is_changed() && focus.0 || screen.is_changed() && **screen == Screen::Saves) {
        games.with_slots(|store| store.map(read_slots).unwrap_or_default().0, |found| Outcome::Reread(found.ok()));
    }
}
