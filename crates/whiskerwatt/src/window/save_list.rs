//! Tells the menus what is in the slots, and the player what is amiss there.

use game::names::notices;
use ui::{KeptSave, LostCat, SaveSlot, Saves, wording};

use crate::{
    platform::{files, unix_seconds},
    store::{Contents, Lost, SaveFile, SaveStore},
};

/// Reads every slot, and returns also what the player should know of them.
pub fn read_slots(store: &SaveStore) -> (Saves, Vec<String>) {
    let now = unix_seconds();
    let kept = |file: &SaveFile| KeptSave { save: file.save.clone(), file: file.path.clone(), saved_at: file.saved_at };
    let all: Vec<_> = (0..SaveStore::SLOTS).map(|index| Contents::of(&store.folder(index))).collect();
    let last_played = |index: usize| {
        let newest = all[index].newest()?;
        // Within one second, the disk knows better.
        Some((newest.saved_at, files::modified(&newest.path), index))
    };
    let latest = (0..all.len()).filter_map(last_played).max().map(|(.., index)| index);

    let (mut slots, mut news) = (Vec::new(), Vec::new());
    for (index, contents) in all.iter().enumerate() {
        let outcome = if contents.cats.is_empty() { notices::SLOT_LOST } else { notices::OLDER_SAVE_USED };
        news.extend(contents.faults.first().map(|fault| wording(outcome, &[("fault", fault)])));
        slots.push(match (contents.cats.first(), contents.faults.first()) {
            _ if store.is_in_use(index) => {
                news.push(wording(notices::SLOT_IN_USE, &[("slot", &(index + 1))]));
                SaveSlot::InUse
            }
            (Some(states), _) => SaveSlot::Kept(states.iter().map(kept).collect()),
            (None, Some(fault)) => SaveSlot::Unreadable(wording(notices::SLOT_FAULT, &[("cause", &fault.cause)])),
            (None, None) => SaveSlot::Empty,
        });
    }
    let mut lost = Vec::new();
    for (states, why) in store.lost_cats() {
        let why = match why {
            Lost::Behind(index) => {
                let name = states[0].save.progress().cat_name().to_owned();
                news.push(wording(notices::STRAY_FOUND, &[("name", &name), ("slot", &(index + 1))]));
                wording(notices::LOST_STRAY, &[("slot", &(index + 1))])
            }
            Lost::Erased => wording(notices::LOST_ERASED, &[]),
            Lost::Undone => wording(notices::LOST_UNDONE, &[]),
            Lost::Imported => wording(notices::LOST_IMPORTED, &[]),
        };
        lost.push(LostCat { newest: kept(&states[0]), why });
    }
    (Saves { slots, latest, lost, now }, news)
}
