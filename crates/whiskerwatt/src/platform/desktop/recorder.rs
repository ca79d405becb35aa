//! `--record`: keeps the commands of a play, and writes them as a script when it ends.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use game::Recorder;
use level::{LevelName, Source};
use sim::{
    Start,
    script::{Recording, Script},
};

pub struct RecordingFile {
    path: PathBuf,
    pub recorder: Recorder,
}

impl RecordingFile {
    /// Fails now, rather than after the play, if the file cannot or should not be written.
    pub fn new(path: &Path, level: LevelName, start: Start) -> Result<Self> {
        let replaceable =
            !path.exists() || Source::read(path).is_ok_and(|old| Script::has_script_head(&old) == Ok(true));
        let is_empty = path.metadata().is_ok_and(|about| about.is_file() && about.len() == 0);
        ensure!(
            replaceable || is_empty,
            "{}: is there already and is no script, so it will not be replaced",
            path.display()
        );
        AtomicWriteFile::open(path).and_then(AtomicWriteFile::discard).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), recorder: Recorder::new(Recording::new(level, start)) })
    }

    pub fn write(&self) -> Result<()> {
        let write = || -> std::io::Result<()> {
            let folder = std::path::absolute(&self.path)?.parent().map(Path::to_owned).unwrap_or_default();
            let mut file = AtomicWriteFile::open(&self.path)?;
            file.write_all(self.recorder.lock().script().to_toml(&folder)?.as_bytes())?;
            file.commit()
        };
        write().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}
