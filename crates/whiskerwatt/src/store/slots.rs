//! The slots, each a folder of saves, and the cats that have been set aside from them.
//!
//! Every save is a new file, and the only files that are ever deleted are older states of the cat being played.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use bevy::asset::uuid::Uuid;
use level::{FileError, Source};
use sim::{Identity, Save};

use super::{Contents, SaveFile, files_in, number_of, save_folder::save_files, thinning, write_whole};

/// The folder `saves`.
#[derive(Clone)]
pub struct SaveStore(pub PathBuf);

/// Why a cat is in no slot of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lost {
    /// Its saves lie in this slot, behind those of another.
    Stray(usize),
    Erased,
    /// The player went back to before this state.
    Undone,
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
        File::open(self.lock_path(index)).is_ok_and(|it| matches!(it.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// The system lets go of the lock however the program ends. On a disk that has no locks the slot opens without
    /// one, and two copies that share it then leave two cats there.
    fn lock(&self, index: usize) -> Result<Option<File>, StoreError> {
        let created = fs::create_dir_all(&self.0)
            .and_then(|()| File::options().append(true).read(true).create(true).open(self.lock_path(index)));
        let Ok(file) = created else { return Ok(None) };
        // Another copy holds it for an instant whenever it asks whether the slot is in use.
        for _ in 0..5 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
                outcome => return Ok(outcome.ok().map(|()| file)),
            }
        }
        Err(StoreError::InUse)
    }

    /// Locks a slot, and only then reads it.
    pub fn open(&self, index: usize) -> Result<(OpenSlot, Contents), StoreError> {
        let (lock, folder) = (self.lock(index)?, self.folder(index));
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

    fn set_aside<'a>(&self, why: &str, files: impl Iterator<Item = &'a PathBuf>) -> io::Result<()> {
        let all = self.set_aside_folder();
        let number_in = |path: &PathBuf| [ERASED, UNDONE].into_iter().find_map(|why| number_of(path, why, ""));
        let number = files_in(&all)?.iter().filter_map(number_in).max().unwrap_or(0) + 1;
        let folder = all.join(format!("{why}{number:04}"));
        fs::create_dir_all(&all).and_then(|()| fs::create_dir(&folder))?;
        move_into(&folder, files)
    }

    /// The states of each cat that has no slot: strays first, and then the last to be set aside.
    pub fn lost_cats(&self) -> Vec<(Vec<SaveFile>, Lost)> {
        let strays_of =
            |index| Contents::of(&self.folder(index)).cats.into_iter().skip(1).map(move |it| (it, Lost::Stray(index)));
        let sort = |path: PathBuf| {
            let sorts = [(ERASED, Lost::Erased), (UNDONE, Lost::Undone)];
            sorts.into_iter().find_map(|(name, why)| Some((number_of(&path, name, "")?, path.clone(), why)))
        };
        let mut folders: Vec<_> = files_in(&self.set_aside_folder()).into_iter().flatten().filter_map(sort).collect();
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
        fs::create_dir_all(&slot.folder)?;
        move_into(&slot.folder, states.iter().map(|state| &state.path))?;
        // It goes only if it is empty.
        file.parent().into_iter().for_each(|folder| _ = fs::remove_dir(folder));
        Ok(())
    }
}

/// The folder has no saves yet, so none is replaced.
fn move_into<'a>(folder: &Path, mut files: impl Iterator<Item = &'a PathBuf>) -> io::Result<()> {
    files.try_for_each(|file| fs::rename(file, folder.join(file.file_name().unwrap_or_default())))
}

/// A slot that this copy of the game alone may write in, for one sitting.
pub struct OpenSlot {
    folder: PathBuf,
    /// That of the state that was loaded.
    began_as: Identity,
    sitting: String,
    _lock: Option<File>,
}

impl OpenSlot {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `now` is in seconds since 1970. Older states go only once the new one is safe.
    pub fn write(&self, save: &Save, now: u64) -> io::Result<()> {
        let mut save = save.clone();
        (save.identity, save.saved_at) = (self.began_as.continued(&self.sitting, save.ticks_played), Some(now));
        // With the time for a number, a copied slot's files do not land on those of another cat.
        let after_last = save_files(&self.folder)?.first().map_or(1, |(highest, _)| highest + 1);
        let number =
            u32::try_from(after_last.max(now)).map_err(|_| io::Error::other("a save has the highest number"))?;
        let (name, json) = (format!("save-{number:06}.json"), save.to_json());
        // Better that the player hears of it now than finds it damaged tomorrow.
        Save::from_source(&Source::new(&name, &json)).map_err(|fault| io::Error::other(FileError::from(fault)))?;
        write_whole(&self.folder.join(name), json.as_bytes())?;
        self.tidy(&save.identity);
        Ok(())
    }

    /// A file that will not go does no harm, and goes next time.
    fn tidy(&self, played: &Identity) {
        let mut states = Contents::of(&self.folder).cats.concat();
        states.retain(|state| state.save.saved_at.is_some() && state.save.identity.leads_to(played));
        let half_written = files_in(&self.folder).into_iter().flatten().filter(|path| is_half_written(path));
        for path in thinning::spare(&states).map(|state| state.path.clone()).chain(half_written) {
            let _ = fs::remove_file(path);
        }
    }
}

/// `atomic-write-file` leaves such as `.save-000012.json.x7Kq2p` behind when the game is killed.
fn is_half_written(path: &Path) -> bool {
    number_of(&path.with_extension(""), ".save-", ".json").is_some() && path.extension().is_some_and(|it| it.len() == 6)
}
