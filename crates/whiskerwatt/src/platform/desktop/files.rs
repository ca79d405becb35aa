//! The player's files, on a disk. Every change is made at once, so nothing here ever has to be waited for.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use atomic_write_file::AtomicWriteFile;
use level::{FileError, Source, limits::Budget};

/// Whether the system may clear the files without being asked to.
pub const MAY_VANISH: bool = false;
/// For the scenery of a level that is being made.
pub const BUDGET: Budget = Budget::FOLDER;

/// Runs `work` on the files as they are now, and returns once its changes will outlast the program.
pub async fn transaction<T>(work: impl FnOnce() -> T) -> io::Result<T> {
    Ok(work())
}

/// For changes that were made outside a [`transaction`]. It is ready once they will outlast the program.
pub fn flush() -> impl Future<Output = io::Result<()>> {
    std::future::ready(Ok(()))
}

pub fn read_text(path: &Path, most_bytes: u64) -> Result<Source, FileError> {
    Source::read_at_most(path, most_bytes)
}

/// An error finishes a sentence that begins with the file's name.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, String> {
    level::files::read(path, most_bytes)
}

/// For a photo or a pack, which a browser does not keep in memory.
pub async fn read_large(path: &Path) -> io::Result<Vec<u8>> {
    read(path, level::limits::SCENERY_BYTES).map_err(io::Error::other)
}

/// The file is either all there afterwards, or as it was.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    make_folder_for(path)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    make_folder_for(to)?;
    fs::rename(from, to)
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    path.parent().into_iter().try_for_each(fs::create_dir_all)
}

/// Fails if the folder is there already, as when another copy of the game has just taken its name.
pub fn claim_folder(folder: &Path) -> io::Result<()> {
    make_folder_for(folder)?;
    fs::create_dir(folder)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn remove_folder(folder: &Path) -> io::Result<()> {
    fs::remove_dir_all(folder)
}

pub fn remove_folder_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder);
}

/// The files and folders in a folder. One that is not there yet has none.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match folder.read_dir() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listing => listing?.map(|entry| Ok(entry?.path())).collect(),
    }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// When a file was last written, counted from 1970.
pub fn modified(path: &Path) -> Option<Duration> {
    path.metadata().ok()?.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()
}

/// It is let go of when it is dropped, and however the program ends.
pub struct Lock {
    _file: Option<File>,
}

/// `None` if it is held already. A disk that has no locks grants every one.
pub fn lock(path: &Path) -> Option<Lock> {
    let created = make_folder_for(path).and_then(|()| File::options().append(true).read(true).create(true).open(path));
    let Ok(file) = created else { return Some(Lock { _file: None }) };
    // Another copy holds it for an instant whenever it asks whether it is held.
    for _ in 0..5 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            _ => return Some(Lock { _file: Some(file) }),
        }
    }
    None
}

pub fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
