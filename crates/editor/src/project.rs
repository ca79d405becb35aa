//! The text files of a level that is being made, and every state that they have been in.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use level::{
    Source,
    files::{self, Files},
    limits,
};

/// Past this many bytes of earlier texts, the earliest changes can no longer be undone.
const HISTORY_BYTES: usize = 64 << 20;

/// The folder that a project is kept in.
pub trait Store: Files {
    /// The file is either all there afterwards, or as it was.
    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), String>;

    /// It changes whenever the file does. `None` if there is none.
    fn stamp(&self, path: &str) -> Option<u128>;

    /// The names of the files at its top.
    fn list(&self) -> Vec<String>;
}

#[derive(Clone)]
struct State {
    /// Those that differ from how they were first read.
    changed: BTreeMap<String, Arc<str>>,
    /// The level that was open.
    open: String,
    /// Of the texts that it brought.
    bytes: usize,
}

pub(crate) struct Known {
    first: Arc<str>,
    /// As the store had it when it was last read or written.
    pub stored: Option<Arc<str>>,
    /// Whether that is the editor's own work, of which there may be no other copy.
    pub is_ours: bool,
}

pub struct Project {
    pub store: Arc<dyn Store>,
    /// The path of the level in which play begins.
    pub start: String,
    pub(crate) known: BTreeMap<String, Known>,
    now: State,
    undone: Vec<State>,
    past: VecDeque<State>,
}

impl Project {
    pub fn open(store: Arc<dyn Store>, start: &str) -> Result<Self, String> {
        let now = State { changed: BTreeMap::new(), open: start.to_owned(), bytes: 0 };
        let (known, undone, past) = Default::default();
        let mut project = Self { store, start: start.to_owned(), known, now, undone, past };
        project.fetch(start).map(|()| project)
    }

    /// Reads a text file, unless it is known already.
    pub(crate) fn fetch(&mut self, path: &str) -> Result<(), String> {
        if !self.known.contains_key(path) {
            let source = Source::of(&*self.store, path, limits::LEVEL_BYTES).map_err(|fault| fault.to_string())?;
            let text: Arc<str> = source.text().into();
            self.known.insert(path.to_owned(), Known { first: text.clone(), stored: Some(text), is_ours: false });
        }
        Ok(())
    }

    /// Makes a file whose name begins so and is not taken, and gives its path. Undoing never removes a file.
    pub(crate) fn create(&mut self, stem: &str, ending: &str, text: &str) -> String {
        let names = (1..)
            .map(|number| if number == 1 { format!("{stem}.{ending}") } else { format!("{stem}_{number}.{ending}") });
        let mut paths = names.map(|name| files::beside(self.open_level(), &name));
        let path =
            paths.find(|path| !self.known.contains_key(path) && self.store.stamp(path).is_none()).unwrap_or_default();
        self.adopt(&path, text);
        path
    }

    /// Makes a file that the store does not have.
    pub(crate) fn adopt(&mut self, path: &str, text: &str) {
        self.known.insert(path.to_owned(), Known { first: text.into(), stored: None, is_ours: true });
    }

    pub fn open_level(&self) -> &str {
        &self.now.open
    }

    pub(crate) fn turn_to(&mut self, level: &str) -> Result<(), String> {
        self.fetch(level).map(|()| self.now.open = level.to_owned())
    }

    pub fn text(&self, path: &str) -> Option<&Arc<str>> {
        self.now.changed.get(path).or(self.known.get(path).map(|known| &known.first))
    }

    /// Changes some known files as one step, or with `joins` as part of the last. False if that changes nothing.
    pub(crate) fn change(&mut self, texts: Vec<(String, String)>, joins: bool) -> bool {
        if texts.iter().all(|(path, text)| self.text(path).is_some_and(|old| **old == **text)) {
            return false;
        }
        if !joins {
            self.past.push_back(self.now.clone());
        }
        self.undone.clear();
        self.now.bytes = texts.iter().map(|(_, text)| text.len()).sum();
        self.now.changed.extend(texts.into_iter().map(|(path, text)| (path, text.into())));
        while self.past.iter().map(|state| state.bytes).sum::<usize>() > HISTORY_BYTES {
            self.past.pop_front();
        }
        true
    }

    pub(crate) fn undo(&mut self) -> bool {
        self.past.pop_back().map(|earlier| self.undone.push(std::mem::replace(&mut self.now, earlier))).is_some()
    }

    pub(crate) fn redo(&mut self) -> bool {
        self.undone.pop().map(|later| self.past.push_back(std::mem::replace(&mut self.now, later))).is_some()
    }

    pub fn is_saved(&self) -> bool {
        self.known.iter().all(|(path, known)| known.stored.as_ref() == self.text(path))
    }
}

/// The files as they are in the editor, saved or not.
impl Files for Project {
    fn read(&self, path: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
        self.text(path).map_or_else(|| self.store.read(path, most_bytes), |text| Ok(text.as_bytes().to_vec()))
    }

    fn name_of(&self, path: &str) -> String {
        path.to_owned()
    }

    fn budget(&self) -> limits::Budget {
        self.store.budget()
    }
}
