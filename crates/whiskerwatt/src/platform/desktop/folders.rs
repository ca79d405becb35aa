//! Where on the disk the player's files go.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::{ProjectDirs, UserDirs};

use crate::store::Folders;

/// In the system's usual places, unless the player has chosen one folder for everything.
pub fn find(chosen: Option<&Path>) -> Result<Folders> {
    if let Some(folder) = chosen {
        return Ok(Folders::new(folder, folder));
    }
    let usual = ProjectDirs::from("", "", "Whiskerwatt")
        .context("Whiskerwatt found no home folder to keep saves in. Name a folder with `--data-dir DIR`.")?;
    let folders = Folders::new(usual.config_dir(), usual.data_dir());
    let downloads = UserDirs::new().and_then(|user| user.download_dir().map(PathBuf::from));
    Ok(Folders { downloads: downloads.unwrap_or(folders.downloads), ..folders })
}
