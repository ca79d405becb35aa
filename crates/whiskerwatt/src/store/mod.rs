//! What a player keeps: saves, photos, settings, levels and packs. It is the same on a disk and in a browser's storage.

mod autosave;
mod packs;
mod photos;
mod projects;
mod save_folder;
mod slots;
mod thinning;

use std::path::{Path, PathBuf};

pub use autosave::{Autosave, Unsaved};
pub use packs::PackStore;
pub use photos::Photos;
pub use projects::{ProjectFolder, ProjectStore};
pub use save_folder::{Contents, SaveFile};
pub use slots::{Imported, Lost, OpenSlot, SaveStore, StoreError};

#[derive(Clone)]
pub struct Folders {
    pub settings: PathBuf,
    pub saves: PathBuf,
    pub photos: PathBuf,
    pub levels: PathBuf,
    pub packs: PathBuf,
    pub crashes: PathBuf,
    /// Where exported cats, packs and copies of photos go. A browser chooses that itself.
    pub downloads: PathBuf,
}

impl Folders {
    pub fn new(config: &Path, data: &Path) -> Self {
        Self {
            settings: config.join("settings.toml"),
            saves: data.join("saves"),
            photos: data.join("photos"),
            levels: data.join("levels"),
            packs: data.join("packs"),
            crashes: data.join("crashes"),
            downloads: data.join("downloads"),
        }
    }
}

/// The 12 of `save-000012.json`, in any letter case.
pub(crate) fn number_of(path: &Path, before: &str, after: &str) -> Option<u64> {
    path.file_name()?
        .to_str()?
        .to_lowercase()
        .strip_prefix(before)?
        .strip_suffix(after)?
        .parse::<u32>()
        .ok()
        .map(u64::from)
}
