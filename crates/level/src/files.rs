//! Reads makers' files: the levels, scenery and scripts that a command names, and a checkout's `content/`.
//!
//! A browser has no such files, and there every one of these finds nothing.
#![expect(clippy::disallowed_methods, reason = "the one place below the program that reads a disk")]

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::limits;

/// Refuses all but a plain file of at most `limit` bytes, without reading it.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let about = fs::metadata(path).map_err(unreadable)?;
    if !about.is_file() {
        return Err("is not a file".into());
    }
    check_length(about.len(), limit)?;
    fs::read(path).map_err(unreadable)
}

pub(crate) fn check_length(bytes: u64, limit: u64) -> Result<(), String> {
    if bytes > limit { Err(format!("is larger than the limit of {} MiB", limit / limits::MIB)) } else { Ok(()) }
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// The absolute path of a file or folder that is there, without links or dots.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// The files in a folder and in those under it.
pub(crate) fn under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => files.extend(under(&path)?),
            path => files.push(path),
        }
    }
    Ok(files)
}
