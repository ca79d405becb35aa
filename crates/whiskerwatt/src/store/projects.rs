//! The levels that a player is making. Each is a folder, which on a desktop any other program can work on too.

use std::{
    io,
    path::{Path, PathBuf},
};

use editor::Store;
use level::{
    Head, Source,
    files::Files,
    limits::{self, Budget},
};

use crate::platform::files;

const USUAL_START: &str = "level.toml";
/// It holds the path of the first level, where that is not the usual one.
const START: &str = ".start";
/// An empty file, in a level that was begun as the tutorial.
const TUTORIAL: &str = ".tutorial";

#[derive(Clone)]
pub struct ProjectFolder(pub PathBuf);

impl Files for ProjectFolder {
    fn read(&self, path: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
        files::read(&self.0.join(path), most_bytes)
    }

    fn name_of(&self, path: &str) -> String {
        self.0.join(path).display().to_string()
    }

    fn budget(&self) -> Budget {
        files::BUDGET
    }
}

impl Store for ProjectFolder {
    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String> {
        files::write(&self.0.join(path), bytes).map_err(|cause| cause.to_string())
    }

    fn stamp(&self, path: &str) -> Option<u128> {
        files::modified(&self.0.join(path)).map(|time| time.as_nanos())
    }

    fn list(&self) -> Vec<String> {
        let paths = files::list(&self.0).unwrap_or_default();
        let mut names: Vec<_> = paths.iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect();
        names.sort();
        names
    }
}

impl ProjectFolder {
    pub fn start(&self) -> String {
        let noted = Source::of(self, START, limits::MIB).ok().map(|source| source.text().to_owned());
        noted.filter(|path| level::pack::is_a_safe_path(path)).unwrap_or_else(|| USUAL_START.into())
    }

    /// The tutorial ends with an export, which gives the level its picture.
    pub fn is_in_the_tutorial(&self) -> bool {
        self.stamp(TUTORIAL).is_some() && self.stamp(level::Pack::PICTURES[0]).is_none()
    }

    /// Its level's name, or else its folder's.
    pub fn title(&self) -> String {
        let head = Source::of(self, &self.start(), limits::LEVEL_BYTES).and_then(|source| Head::of(&source));
        head.ok()
            .and_then(|head| head.name)
            .unwrap_or_else(|| self.0.file_name().unwrap_or_default().display().to_string())
    }
}

#[derive(Clone)]
pub struct ProjectStore(pub PathBuf);

impl ProjectStore {
    /// With the last that was changed first.
    pub fn list(&self) -> io::Result<Vec<ProjectFolder>> {
        let folders = files::list(&self.0)?.into_iter().map(ProjectFolder);
        let mut found: Vec<_> = folders.filter_map(|folder| Some((folder.stamp(&folder.start())?, folder))).collect();
        found.sort_by_key(|(stamp, _)| std::cmp::Reverse(*stamp));
        Ok(found.into_iter().map(|(_, folder)| folder).collect())
    }

    /// Makes a folder with these files, whose paths are safe. Without a `start`, the first level has the usual path.
    pub fn create<'a>(
        &self,
        start: Option<&str>,
        contents: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> io::Result<ProjectFolder> {
        let last = files::list(&self.0)?.iter().filter_map(|path| super::number_of(path, "level-", "")).max();
        let folder = self.0.join(format!("level-{}", last.unwrap_or(0) + 1));
        files::claim_folder(&folder)?;
        start
            .filter(|start| *start != USUAL_START)
            .into_iter()
            .try_for_each(|start| files::write(&folder.join(START), start.as_bytes()))?;
        contents.into_iter().try_for_each(|(path, bytes)| files::write(&folder.join(path), bytes))?;
        Ok(ProjectFolder(folder))
    }

    pub fn create_from(&self, level: &str, is_the_tutorial: bool) -> io::Result<ProjectFolder> {
        let mark = is_the_tutorial.then_some((TUTORIAL, &[][..]));
        self.create(None, mark.into_iter().chain([(USUAL_START, level.as_bytes())]))
    }

    /// Only one of its own.
    pub fn discard(&self, folder: &Path) -> io::Result<()> {
        if folder.parent() == Some(&self.0) {
            files::remove_folder(folder)
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }
}
