//! Keeps a project's texts and their files the same, whichever has changed.
//!
//! A change from outside always wins the file, and is a step that can be undone. If it replaces work of the editor's,
//! that is first kept in a file beside it.

use std::sync::Arc;

use level::{Source, limits};

use crate::{Project, Store};

/// What is needed to do that away from the project, as a browser must.
pub struct SaveJob {
    store: Arc<dyn Store>,
    files: Vec<File>,
}

struct File {
    path: String,
    stored: Option<Arc<str>>,
    wanted: Arc<str>,
    is_ours: bool,
}

/// What has come of one file.
#[derive(Debug, Clone, PartialEq)]
pub enum Saved {
    Written(String, Arc<str>),
    ChangedOutside { path: String, text: Arc<str>, ours_kept_as: Option<String> },
    Failed(String),
}

impl SaveJob {
    pub fn run(self) -> Vec<Saved> {
        let outcome = |file: &File| file.settle(&*self.store).unwrap_or_else(|cause| Some(Saved::Failed(cause)));
        self.files.iter().filter_map(outcome).collect()
    }
}

impl File {
    fn settle(&self, store: &dyn Store) -> Result<Option<Saved>, String> {
        let Self { path, stored, wanted, .. } = self;
        let write = |path: &str| {
            store.write(path, wanted.as_bytes()).map_err(|cause| format!("{}: {cause}", store.name_of(path)))
        };
        let found = store.stamp(path).map(|_| Source::of(store, path, limits::LEVEL_BYTES)).transpose();
        let has_news = stored.as_ref() != Some(wanted);
        match found.map_err(|fault| fault.to_string())?.as_ref().map(Source::text) {
            Some(text) if text == &**wanted => Ok(has_news.then(|| Saved::Written(path.clone(), wanted.clone()))),
            // Another program may be half way through saving it.
            None | Some("") if !has_news => Ok(None),
            Some(text) if Some(text) != stored.as_deref() => {
                let mut spares = (1..).map(|number| format!("{path}.kept{number}"));
                let spare = spares.find(|spare| store.stamp(spare).is_none()).filter(|_| self.is_ours || has_news);
                spare.iter().try_for_each(|spare| write(spare))?;
                Ok(Some(Saved::ChangedOutside { path: path.clone(), text: text.into(), ours_kept_as: spare }))
            }
            _ => write(path).map(|()| Some(Saved::Written(path.clone(), wanted.clone()))),
        }
    }
}

impl Project {
    pub fn save_job(&self) -> SaveJob {
        let files = self.known.iter().filter_map(|(path, known)| {
            Some(File {
                path: path.clone(),
                stored: known.stored.clone(),
                wanted: self.text(path)?.clone(),
                is_ours: known.is_ours,
            })
        });
        SaveJob { store: self.store.clone(), files: files.collect() }
    }

    /// Whether a text has changed.
    pub(crate) fn note(&mut self, outcome: &Saved) -> bool {
        let (path, text, is_ours) = match outcome {
            Saved::Written(path, text) => (path, text, true),
            Saved::ChangedOutside { path, text, .. } => (path, text, false),
            Saved::Failed(_) => return false,
        };
        let Some(known) = self.known.get_mut(path) else { return false };
        (known.stored, known.is_ours) = (Some(text.clone()), is_ours);
        !is_ours && self.change(vec![(path.clone(), text.to_string())], false)
    }
}
