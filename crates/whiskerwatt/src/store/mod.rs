//! What a player keeps on disk: saves, photos, settings and crash logs.

mod autosave;
mod crashes;
mod photos;
mod save_folder;
mod slots;
mod thinning;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
pub use autosave::{Autosave, Unsaved};
pub use crashes::Crashes;
pub use photos::Photos;
pub use save_folder::{Contents, SaveFile};
pub use slots::{Lost, OpenSlot, SaveStore, StoreError};

pub struct Folders {
    pub settings: PathBuf,
    pub saves: PathBuf,
    pub photos: PathBuf,
    pub crashes: PathBuf,
}

impl Folders {
    /// In the platform's usual places, unless the player has chosen one folder for everything.
    pub fn new(chosen: Option<&Path>) -> Result<Self> {
        let usual = directories::ProjectDirs::from("", "", "Whiskerwatt");
        let (config, data) = chosen
            .map(|folder| (folder, folder))
            .or(usual.as_ref().map(|usual| (usual.config_dir(), usual.data_dir())))
            .context("Whiskerwatt found no home folder to keep saves in. Name a folder with `--data-dir DIR`.")?;
        Ok(Self {
            settings: config.join("settings.toml"),
            saves: data.join("saves"),
            photos: data.join("photos"),
            crashes: data.join("crashes"),
        })
    }
}

/// The file is either all there afterwards, or as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().into_iter().try_for_each(fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A folder that is not there yet has no files.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match folder.read_dir() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        listing => listing?.map(|entry| Ok(entry?.path())).collect(),
    }
}

/// The 12 of `save-000012.json`, in any letter case.
fn number_of(path: &Path, before: &str, after: &str) -> Option<u64> {
    path.file_name()?
        .to_str()?
        .to_lowercase()
        .strip_prefix(before)?
        .strip_suffix(after)?
        .parse::<u32>()
        .ok()
        .map(u64::from)
}

/// Seconds since 1970.
pub fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}
