//! Reads a folder of saves, and sorts them by the cat that each is of.

use std::{
    cmp::Reverse,
    io,
    path::{Path, PathBuf},
};

use level::{FileError, limits::SAVE_BYTES};
use sim::{Save, SaveFault};

use super::number_of;
use crate::platform::files;

#[derive(Debug, Clone)]
pub struct SaveFile {
    pub path: PathBuf,
    pub save: Save,
    /// In seconds since 1970.
    pub saved_at: u64,
    number: u64,
}

#[derive(Debug, Default)]
pub struct Contents {
    /// The states of each cat, newest first. The cat that was saved last comes first, and any other has strayed in.
    pub cats: Vec<Vec<SaveFile>>,
    /// What is wrong with each file that is newer than the newest good one.
    pub faults: Vec<FileError>,
    pub(super) unreadable: Vec<PathBuf>,
}

/// With their numbers, highest first.
pub(super) fn save_files(folder: &Path) -> io::Result<Vec<(u64, PathBuf)>> {
    let numbered = |path: PathBuf| Some((number_of(&path, "save-", ".json")?, path));
    let mut files: Vec<_> = files::list(folder)?.into_iter().filter_map(numbered).collect();
    files.sort_by(|a, b| b.cmp(a));
    Ok(files)
}

impl SaveFile {
    fn read(number: u64, path: &Path) -> Result<Self, SaveFault> {
        let save = Save::from_source(&files::read_text(path, SAVE_BYTES).map_err(SaveFault::Damaged)?)?;
        let modified = || files::modified(path).unwrap_or_default().as_secs();
        Ok(Self { path: path.to_owned(), saved_at: save.saved_at.unwrap_or_else(modified), save, number })
    }

    fn leads_to(&self, later: &Self) -> bool {
        self.save.identity.leads_to(&later.save.identity)
    }

    /// Before format 5 a slot held two saves in a row, and neither had an identity. This is a guess, so it decides only
    /// how they are listed: such files are never thinned out.
    fn seems_to_lead_to(&self, later: &Self) -> bool {
        self.save.saved_at.or(later.save.saved_at).is_none()
            && self.number + 1 == later.number
            && self.save.progress().name == later.save.progress().name
            && self.save.ticks_played <= later.save.ticks_played
    }
}

impl Contents {
    /// A save from a later release hides all before it, since playing on from one of those would bury it.
    pub fn of(folder: &Path) -> Self {
        let mut contents = Self::default();
        let files = save_files(folder).unwrap_or_else(|error| {
            contents.faults.push(FileError::whole_file(folder.display(), format!("cannot be read: {error}")));
            Vec::new()
        });
        for (number, path) in &files {
            match SaveFile::read(*number, path) {
                Ok(file) => contents.add(file),
                Err(SaveFault::Newer(fault)) if contents.cats.is_empty() => {
                    let unreadable = files.into_iter().map(|(_, path)| path).collect();
                    return Self { cats: Vec::new(), faults: vec![fault], unreadable };
                }
                Err(fault) => {
                    contents.faults.extend(contents.cats.is_empty().then(|| fault.into()));
                    contents.unreadable.push(path.clone());
                }
            }
        }
        contents
    }

    fn add(&mut self, file: SaveFile) {
        let is_of = |states: &&mut Vec<SaveFile>| {
            file.leads_to(&states[0])
                || states[0].leads_to(&file)
                || states.iter().any(|state| file.seems_to_lead_to(state))
        };
        match self.cats.iter_mut().find(is_of) {
            Some(states) => {
                // A clock that was put back, or a copy from another machine, can give a later state a lower number.
                states.push(file);
                states.sort_by_key(|state| Reverse(state.save.ticks_played));
            }
            None => self.cats.push(vec![file]),
        }
    }

    /// The state that the folder plays on from.
    pub fn newest(&self) -> Option<&SaveFile> {
        self.cats.first()?.first()
    }

    pub fn is_empty(&self) -> bool {
        self.cats.is_empty() && self.faults.is_empty()
    }
}
