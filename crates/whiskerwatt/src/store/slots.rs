//! A slot is a folder of numbered saves. Each write makes a new file, so that none is ever overwritten.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use level::{FileError, Source};
use sim::{Save, SaveFault};

use super::{files_in, number_of, write_whole};

/// The newest good save, and the one before it.
const KEPT: usize = 2;

pub struct Slot(PathBuf);

#[derive(Debug, Default)]
pub struct Found {
    /// The newest good save, and when it was written.
    pub save: Option<(Save, SystemTime)>,
    /// What is wrong with each file that is newer than that.
    pub faults: Vec<FileError>,
}

fn read(path: &Path) -> Result<Save, SaveFault> {
    Save::from_source(&Source::read(path).map_err(SaveFault::Damaged)?)
}

/// `atomic-write-file` leaves such as `.save-000012.json.x7Kq2p` behind when the game is killed.
fn is_half_written(path: &Path) -> bool {
    number_of(&path.with_extension(""), ".save-", ".json").is_some() && path.extension().is_some_and(|it| it.len() == 6)
}

impl Slot {
    pub const COUNT: usize = 4;

    /// `index` counts from 0, and the folders from 1.
    pub fn new(saves: &Path, index: usize) -> Self {
        Self(saves.join(format!("slot-{}", index + 1)))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Newest first.
    fn files(&self) -> io::Result<Vec<(u64, PathBuf)>> {
        let numbered =
            files_in(&self.0)?.into_iter().filter_map(|path| Some((number_of(&path, "save-", ".json")?, path)));
        let mut files: Vec<_> = numbered.collect();
        files.sort_by(|a, b| b.cmp(a));
        Ok(files)
    }

    /// A save from a later release hides all before it, since playing on from one of those would bury it.
    pub fn read(&self) -> Found {
        let mut found = Found::default();
        let files = self.files().unwrap_or_else(|error| {
            found.faults.push(FileError::whole_file(self.0.display(), format!("cannot be read: {error}")));
            Vec::new()
        });
        for (_, path) in files {
            match read(&path) {
                Ok(save) => {
                    let written = path.metadata().and_then(|about| about.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
                    return Found { save: Some((save, written)), ..found };
                }
                Err(SaveFault::Damaged(fault)) => found.faults.push(fault),
                Err(SaveFault::Newer(fault)) => return Found { save: None, faults: vec![fault] },
            }
        }
        found
    }

    /// Older saves go only once the new one is safe, and a file that cannot be read never does.
    pub fn write(&self, save: &Save) -> io::Result<()> {
        let older = self.files()?;
        let number = older.first().map_or(1, |(newest, _)| newest + 1);
        let number = u32::try_from(number).map_err(|_| io::Error::other("a save there has the highest number"))?;
        write_whole(&self.0.join(format!("save-{number:06}.json")), save.to_json().as_bytes())?;
        let spare = older.into_iter().map(|(_, path)| path).filter(|path| read(path).is_ok()).skip(KEPT - 1);
        for path in spare.chain(files_in(&self.0).into_iter().flatten().filter(|path| is_half_written(path))) {
            // One that stays does no harm, and goes next time.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    /// Removes the saves, and nothing else that the player has put there.
    pub fn erase(&self) -> io::Result<()> {
        self.files()?.into_iter().rev().try_for_each(|(_, path)| fs::remove_file(path))
    }
}
