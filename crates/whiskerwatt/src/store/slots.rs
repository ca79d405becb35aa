//! The slots, each a folder of saves, and the cats that have been set aside from them.
//!
//! Every save is a new file, and the only files that are ever deleted are older states of the cat being played.

use std::{
    io,
    path::{Path, PathBuf},
};

use bevy::asset::uuid::Uuid;
use level::{FileError, Source};
use sim::{Identity, Save};

use super::{Contents, SaveFile, number_of, save_folder::save_files, thinning};
use crate::platform::files::{self, Lock};

/// The folder `saves`.
#[derive(Clone)]
pub struct SaveStore(pub PathBuf);

/// Why a cat is in no slot of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lost {
    /// Its saves lie in this slot, behind those of another.
    Behind(usize),
    Erased,
    /// The player went back to before this state.
    Undone,
    /// It came from a file while no slot was free.
    Imported,
}

impl Lost {
    const ASIDE: [(&str, Self); 3] = [(ERASED, Self::Erased), (UNDONE, Self::Undone), (IMPORTED, Self::Imported)];
}

/// What became of a cat that came from a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Imported {
    /// It has a slot that was free.
    Added,
    /// A slot had it at an earlier state.
    Updated,
    AlreadyHere,
    SetAside,
}

#[derive(Debug)]
pub enum StoreError {
    /// Another copy of the game has the slot open.
    InUse,
    NoFreeSlot,
    Disk(io::Error),
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::Disk(error)
    }
}

/// How the folders of cats that were set aside are named, before their numbers.
const ERASED: &str = "erased-";
const UNDONE: &str = "undone-";
const IMPORTED: &str = "imported-";

impl SaveStore {
    pub const SLOTS: usize = 4;

    /// `index` counts from 0, and the folders from 1.
    pub fn folder(&self, index: usize) -> PathBuf {
        self.0.join(format!("slot-{}", index + 1))
    }

    /// It lies beside the slot's folder, so that the folder can be copied while it is in use.
    fn lock_path(&self, index: usize) -> PathBuf {
        self.0.join(format!(".slot-{}.lock", index + 1))
    }

    pub fn is_in_use(&self, index: usize) -> bool {
        files::is_locked(&self.lock_path(index))
    }

    /// Locks a slot, and only then reads it. Where there are no locks, two copies that share it leave two cats there.
    pub fn open(&self, index: usize) -> Result<(OpenSlot, Contents), StoreError> {
        let (lock, folder) = (files::lock(&self.lock_path(index)).ok_or(StoreError::InUse)?, self.folder(index));
        let contents = Contents::of(&folder);
        let began_as = contents.newest().map(|newest| newest.save.identity.clone()).unwrap_or_default();
        let sitting = format!("{:016x}", Uuid::new_v4().as_u64_pair().1);
        Ok((OpenSlot { folder, began_as, sitting, _lock: lock }, contents))
    }

    /// The first slot that is empty, and that no other copy is beginning a game in.
    pub fn open_free(&self) -> Result<OpenSlot, StoreError> {
        let mut slots = (0..Self::SLOTS).filter_map(|index| self.open(index).ok());
        slots.find(|(_, contents)| contents.is_empty()).map(|(slot, _)| slot).ok_or(StoreError::NoFreeSlot)
    }

    /// Sets aside the slot's cat and any file that cannot be read. A stray then has the slot.
    pub fn erase(&self, index: usize) -> Result<(), StoreError> {
        let (_slot, contents) = self.open(index)?;
        let states = contents.cats.iter().take(1).flatten().map(|state| &state.path);
        Ok(self.set_aside(ERASED, states.rev().chain(contents.unreadable.iter().rev()))?)
    }

    /// Makes the state in `file` the slot's newest, and sets aside those that came after it.
    pub fn go_back(&self, index: usize, file: &Path, now: u64) -> Result<(), StoreError> {
        let (mut slot, contents) = self.open(index)?;
        let states = contents.cats.first().map_or(&[][..], Vec::as_slice);
        let chosen =
            states.iter().position(|state| state.path == file).ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        self.set_aside(UNDONE, states[..chosen].iter().rev().map(|state| &state.path))?;
        slot.began_as = states[chosen].save.identity.clone();
        Ok(slot.write(&states[chosen].save, now)?)
    }

    fn set_aside_folder(&self) -> PathBuf {
        self.0.join("set-aside")
    }

    /// A new, empty folder among those that are set aside.
    fn make_room_aside(&self, why: &str) -> io::Result<PathBuf> {
        let all = self.set_aside_folder();
        let number_in = |path: &PathBuf| Lost::ASIDE.into_iter().find_map(|(why, _)| number_of(path, why, ""));
        let number = files::list(&all)?.iter().filter_map(number_in).max().unwrap_or(0) + 1;
        let folder = all.join(format!("{why}{number:04}"));
        files::claim_folder(&folder).map(|()| folder)
    }

    fn set_aside<'a>(&self, why: &str, saves: impl Iterator<Item = &'a PathBuf>) -> io::Result<()> {
        move_into(&self.make_room_aside(why)?, saves)
    }

    /// Takes in a cat from elsewhere. It never replaces a state, unless it was reached by playing on from that one.
    pub fn import(&self, save: &Save, now: u64) -> Result<Imported, StoreError> {
        let save = &mut save.clone();
        save.saved_at = Some(now);
        let is_earlier = |newest: &SaveFile| newest.save.identity.leads_to(&save.identity);
        // Only a slot that seems to hold this cat is locked, and then it is read again.
        for index in
            (0..Self::SLOTS).filter(|index| Contents::of(&self.folder(*index)).newest().is_some_and(is_earlier))
        {
            let (slot, contents) = self.open(index)?;
            match contents.newest().filter(|newest| is_earlier(newest)) {
                Some(newest) if save.identity.leads_to(&newest.save.identity) => return Ok(Imported::AlreadyHere),
                Some(_) => return Ok(write_into(&slot.folder, save, now).map(|()| Imported::Updated)?),
                None => {}
            }
        }
        Ok(match self.open_free() {
            Ok(slot) => write_into(&slot.folder, save, now).map(|()| Imported::Added)?,
            Err(_) => write_into(&self.make_room_aside(IMPORTED)?, save, now).map(|()| Imported::SetAside)?,
        })
    }

    /// The states of each cat that has no slot: strays first, and then the last to be set aside.
    pub fn lost_cats(&self) -> Vec<(Vec<SaveFile>, Lost)> {
        let strays_of =
            |index| Contents::of(&self.folder(index)).cats.into_iter().skip(1).map(move |it| (it, Lost::Behind(index)));
        let sort = |path: PathBuf| {
            Lost::ASIDE.into_iter().find_map(|(name, why)| Some((number_of(&path, name, "")?, path.clone(), why)))
        };
        let mut folders: Vec<_> =
            files::list(&self.set_aside_folder()).into_iter().flatten().filter_map(sort).collect();
        folders.sort_by_key(|(number, ..)| std::cmp::Reverse(*number));
        let set_aside =
            folders.into_iter().flat_map(|(_, it, why)| Contents::of(&it).cats.into_iter().map(move |it| (it, why)));
        (0..Self::SLOTS).flat_map(strays_of).chain(set_aside).collect()
    }

    /// Gives a free slot to the lost cat whose newest state is in `file`.
    pub fn bring_back(&self, file: &Path) -> Result<(), StoreError> {
        let found = self.lost_cats().into_iter().find(|(states, _)| states[0].path == file);
        let (states, _) = found.ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let slot = self.open_free()?;
        move_into(&slot.folder, states.iter().map(|state| &state.path))?;
        file.parent().into_iter().for_each(files::remove_folder_if_empty);
        Ok(())
    }
}

/// The folder has no saves yet, so none is replaced.
fn move_into<'a>(folder: &Path, mut saves: impl Iterator<Item = &'a PathBuf>) -> io::Result<()> {
    saves.try_for_each(|file| files::rename(file, &folder.join(file.file_name().unwrap_or_default())))
}

/// Adds a state to a folder, as its newest. `now` is in seconds since 1970.
fn write_into(folder: &Path, save: &Save, now: u64) -> io::Result<()> {
    // With the time for a number, a copied slot's files do not land on those of another cat.
    let after_last = save_files(folder)?.first().map_or(1, |(highest, _)| highest + 1);
    let number = u32::try_from(after_last.max(now)).map_err(|_| io::Error::other("a save has the highest number"))?;
    let (name, json) = (format!("save-{number:06}.json"), save.to_json());
    // Better that the player hears of it now than finds it damaged tomorrow.
    Save::from_source(&Source::new(&name, &json)).map_err(|fault| io::Error::other(FileError::from(fault)))?;
    files::write(&folder.join(name), json.as_bytes())
}

/// A slot that this copy of the game alone may write in, for one sitting.
pub struct OpenSlot {
    folder: PathBuf,
    /// That of the state that was loaded.
    began_as: Identity,
    sitting: String,
    _lock: Lock,
}

impl OpenSlot {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A state as this sitting's. `now` is in seconds since 1970.
    pub fn stamped(&self, mut save: Save, now: u64) -> Save {
        (save.identity, save.saved_at) = (self.began_as.continued(&self.sitting, save.ticks_played), Some(now));
        save
    }

    /// Older states go only once the new one is safe.
    pub fn write(&self, save: &Save, now: u64) -> io::Result<()> {
        let save = self.stamped(save.clone(), now);
        write_into(&self.folder, &save, now)?;
        self.tidy(&save.identity);
        Ok(())
    }

    /// A file that will not go does no harm, and goes next time.
    fn tidy(&self, played: &Identity) {
        let half_written = files::list(&self.folder).into_iter().flatten().filter(|path| is_half_written(path));
        for path in thinning::spare(&self.folder, played).into_iter().chain(half_written) {
            let _ = files::remove(&path);
        }
    }
}

/// `atomic-write-file` leaves such as `.save-000012.json.x7Kq2p` behind when the game is killed.
fn is_half_written(path: &Path) -> bool {
    number_of(&path.with_extension(""), ".save-", ".json").is_some() && path.extension().is_some_and(|it| it.len() == 6)
}
