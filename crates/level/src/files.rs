//! Reads makers' files: the levels, scenery and scripts that a command names, and a checkout's `content/`.
//!
//! A browser has no disk, and there a level's [`Files`] are a pack or the page's storage.
#![expect(clippy::disallowed_methods, reason = "the one place below the program that reads a disk")]

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::limits::{self, Budget};

/// Where a level finds the files that it names. A path has forward slashes, and starts at the first level's folder.
pub trait Files: Send + Sync {
    /// An error finishes a sentence that begins with the file's name.
    fn read(&self, path: &str, most_bytes: u64) -> Result<Vec<u8>, String>;

    /// As messages name it.
    fn name_of(&self, path: &str) -> String;

    fn budget(&self) -> Budget {
        Budget::FOLDER
    }
}

/// A folder on a disk.
pub struct Folder(pub PathBuf);

impl Files for Folder {
    fn read(&self, path: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
        read(&self.0.join(path), most_bytes)
    }

    fn name_of(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }
}

/// The path of the file that another calls `name`. One written on Windows may part its folders with backslashes.
pub fn beside(file: &str, name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.starts_with('/') || name.contains(':') {
        return name;
    }
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in name.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// In any letter case.
pub fn has_ending(path: &str, ending: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, its)| its.eq_ignore_ascii_case(ending))
}

/// Refuses all but a plain file of at most `limit` bytes, without reading it.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("cannot be read: {error}");
    let about = fs::metadata(path).map_err(unreadable)?;
    if !about.is_file() {
        return Err("is not a file".into());
    }
    check_length(about.len(), limit)?;
    fs::read(path).map_err(unreadable)
}

pub fn check_length(bytes: u64, limit: u64) -> Result<(), String> {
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
