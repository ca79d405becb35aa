//! `--record`: keeps the commands of a play, and writes them as a script when it ends.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use bevy::prelude::Resource;
use level::{LevelName, Source};
use sim::{Command, Recording, Start};

/// Its clones share one recording, so that one can outlive the app.
#[derive(Resource, Clone)]
pub struct Recorder {
    path: PathBuf,
    recording: Arc<Mutex<Recording>>,
}

impl Recorder {
    /// Fails now, rather than after the play, if the file cannot or should not be written.
    pub fn new(path: &Path, level: LevelName, start: Start) -> Result<Self> {
        let replaceable = !path.exists() || Source::read(path).is_ok_and(|old| old.has_script_head() == Ok(true));
        let is_empty = path.metadata().is_ok_and(|about| about.is_file() && about.len() == 0);
        ensure!(
            replaceable || is_empty,
            "{}: is there already and is no script, so it will not be replaced",
            path.display()
        );
        AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), recording: Arc::new(Mutex::new(Recording::new(level, start))) })
    }

    fn recording(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the command to play.
    pub fn note(&self, command: &Command) -> Command {
        self.recording().note(command)
    }

    /// For a level that was reloaded, on which the play so far would not replay.
    pub fn start_again(&self) {
        self.recording().clear();
    }

    pub fn write(&self) -> Result<()> {
        let write = || -> std::io::Result<()> {
            let folder = std::path::absolute(&self.path)?.parent().map(Path::to_owned).unwrap_or_default();
            let mut file = AtomicWriteFile::open(&self.path)?;
            file.write_all(self.recording().script().to_toml(&folder)?.as_bytes())?;
            file.commit()
        };
        write().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}
