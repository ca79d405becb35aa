//! The packs that a player has been sent, each as it came, and their best time in each.

use std::{collections::BTreeMap, io, path::PathBuf};

use level::{Pack, limits};

use crate::platform::files;

#[derive(Clone)]
pub struct PackStore(pub PathBuf);

impl PackStore {
    /// Newest first.
    pub fn list(&self) -> io::Result<Vec<PathBuf>> {
        let mut packs = files::list(&self.0)?;
        packs.retain(|path| level::files::has_ending(&path.to_string_lossy(), Pack::ENDING));
        packs.sort_by_cached_key(|path| std::cmp::Reverse(files::modified(path)));
        Ok(packs)
    }

    /// It takes the place of one that differs in nothing but its picture. Its name is the game's own, whatever it came as.
    pub fn add(&self, pack: &Pack) -> io::Result<()> {
        files::write(&self.0.join(format!("{}.{}", pack.fingerprint(), Pack::ENDING)), &pack.to_bytes())
    }

    fn times_file(&self) -> PathBuf {
        self.0.join("best-times.json")
    }

    /// In ticks, by each pack's fingerprint.
    pub fn best_times(&self) -> io::Result<BTreeMap<String, u64>> {
        if !files::exists(&self.times_file()) {
            return Ok(BTreeMap::new());
        }
        Ok(serde_json::from_slice(&files::read(&self.times_file(), limits::MIB).map_err(io::Error::other)?)?)
    }

    /// A file of times that cannot be read is left as it is.
    pub fn note_time(&self, fingerprint: &str, ticks: u64) -> io::Result<()> {
        let mut times = self.best_times()?;
        let best = times.entry(fingerprint.to_owned()).or_insert(ticks);
        *best = ticks.min(*best);
        files::write(&self.times_file(), &serde_json::to_vec(&times)?)
    }
}
