//! The `content/` folder. It is embedded in the executable, and a game that runs from a checkout can [`reload`] it.
//!
//! Each version of the folder that has been read is an edition, numbered from 1. No edition is ever freed, so that
//! references into content can be `&'static`.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
    io::{self, Write},
    ops::Deref,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

use rust_embed::Embed;
use serde::de::DeserializeOwned;

use crate::{FileError, Source, files};

#[derive(Embed)]
#[folder = "../../content"]
struct Embedded;

/// The text of each file, by its path in `content/`.
type Files = BTreeMap<String, String>;

/// The edition that is part of the executable.
const EMBEDDED: usize = 1;
static CURRENT: AtomicUsize = AtomicUsize::new(EMBEDDED);
/// The files of each later edition.
static FROM_DISK: Mutex<BTreeMap<usize, Arc<Files>>> = Mutex::new(BTreeMap::new());
/// How each [`Reloadable`] that has been used is read, for trying a new edition.
static READERS: Mutex<Vec<Arc<dyn Fn() + Send + Sync>>> = Mutex::new(Vec::new());
static LATE_FAULTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

thread_local! {
    /// The edition that this thread reads in place of the current one.
    static PINNED: Cell<Option<usize>> = const { Cell::new(None) };
    static IS_CHECKING: Cell<bool> = const { Cell::new(false) };
}

#[inline]
fn edition() -> usize {
    PINNED.get().unwrap_or_else(|| CURRENT.load(Ordering::Acquire))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` for the embedded edition.
fn files_from_disk() -> Option<Arc<Files>> {
    lock(&FROM_DISK).get(&edition()).cloned()
}

fn paths() -> Vec<String> {
    let mut paths: Vec<_> = match files_from_disk() {
        Some(files) => files.keys().cloned().collect(),
        None => Embedded::iter().map(String::from).filter(|path| is_content(Path::new(path))).collect(),
    };
    paths.sort();
    paths
}

/// An editor's lock, swap and backup files are not.
fn is_content(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|ending| ending == "toml" || ending == "yarn")
}

pub fn source(path: &str) -> Option<Source> {
    let text = match files_from_disk() {
        Some(files) => files.get(path)?.clone(),
        None => String::from_utf8_lossy(&Embedded::get(path)?.data).into_owned(),
    };
    Some(Source::new(format!("content/{path}"), text))
}

/// Reads a file of `content/`, or says what is wrong with it.
pub fn read<T: DeserializeOwned>(path: &str) -> Result<T, FileError> {
    let source = source(path).ok_or_else(|| FileError::whole_file(format!("content/{path}"), "it is missing"))?;
    source.decode(source.table()?, &[])
}

/// Reads a file of `content/` that the game cannot do without.
///
/// # Panics
/// With the file, line and cause, if it is missing or wrong. Tests read all of the embedded content, and a
/// [`Reloadable`] catches the panic for a file from the disk.
pub fn parse<T: DeserializeOwned>(path: &str) -> T {
    read(path).unwrap_or_else(|error| panic!("{error}"))
}

/// The tables of every TOML file in a folder of `content/`, by name. Panics as [`parse`] does, or if two have one name.
pub fn parse_folder<T: DeserializeOwned>(folder: &str) -> BTreeMap<String, T> {
    let mut all = BTreeMap::new();
    for path in names_in(folder).into_iter().map(|file| format!("{folder}/{file}.toml")) {
        for (name, table) in parse::<BTreeMap<String, T>>(&path) {
            assert!(all.insert(name.clone(), table).is_none(), "content/{path}: another file has a `{name}` too");
        }
    }
    all
}

/// The names of the TOML files in a folder of `content/`, in order and without their ending.
pub fn names_in(folder: &str) -> Vec<String> {
    let name = |path: &str| Some(path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml")?.to_owned());
    let mut names: Vec<_> = paths().iter().filter_map(|path| name(path)).collect();
    names.sort();
    names
}

/// The files of each folder within a folder of `content/`, by their paths from there. Pictures are never reloaded.
pub(crate) fn folders_in(folder: &str) -> BTreeMap<String, BTreeMap<String, Vec<u8>>> {
    let (mut folders, start) = (BTreeMap::<_, BTreeMap<_, _>>::new(), format!("{folder}/"));
    let pictures = Embedded::iter().filter(|path| files::has_ending(path, "jpg")).map(String::from);
    for path in paths().into_iter().chain(pictures) {
        let Some((name, inner)) = path.strip_prefix(&start).and_then(|rest| rest.split_once('/')) else { continue };
        let text = source(&path).filter(|_| is_content(Path::new(&path))).map(|source| source.text().into());
        let bytes = text.or_else(|| Some(Embedded::get(&path)?.data.into_owned()));
        folders.entry(name.to_owned()).or_default().extend(bytes.map(|bytes| (inner.to_owned(), bytes)));
    }
    folders
}

/// Every file in a folder of `content/`, in order of name.
pub(crate) fn sources_in(folder: &str) -> Vec<Source> {
    paths().iter().filter(|path| path.starts_with(&format!("{folder}/"))).filter_map(|path| source(path)).collect()
}

/// An entry that play can do without. If it is missing, that is reported once.
pub fn look_up<'a, T>(table: &'a BTreeMap<String, T>, noun: &str, name: &str) -> Option<(&'a str, &'a T)> {
    let entry = table.get_key_value(name);
    if entry.is_none() {
        report_missing(noun, name);
    }
    entry.map(|(name, value)| (name.as_str(), value))
}

/// Writes to standard error, the first time that each name is missed.
pub fn report_missing(noun: &str, name: &str) {
    static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let line = format!("content/ has no {noun} `{name}`");
    if lock(&REPORTED).insert(line.clone()) {
        let _ = writeln!(io::stderr(), "{line}");
    }
}

/// A static that is made from content when it is first used, as a `LazyLock` is, and again after each [`reload`].
pub struct Reloadable<T> {
    read: fn() -> T,
    is_registered: Once,
    editions: Editions<T>,
}

/// A binary tree, in which the bits of an edition's number lead to its value. It only grows, so reading takes no lock.
struct Editions<T> {
    /// `None` if the edition's files have a fault.
    value: OnceLock<Option<T>>,
    later: [OnceLock<Box<Self>>; 2],
}

impl<T> Editions<T> {
    const fn new() -> Self {
        Self { value: OnceLock::new(), later: [OnceLock::new(), OnceLock::new()] }
    }

    #[inline]
    fn slot(&self, mut edition: usize) -> &OnceLock<Option<T>> {
        let mut node = self;
        while edition > EMBEDDED {
            node = node.later[edition % 2].get_or_init(|| Box::new(Self::new()));
            edition /= 2;
        }
        &node.value
    }
}

impl<T: 'static> Reloadable<T> {
    pub const fn new(read: fn() -> T) -> Self {
        Self { read, is_registered: Once::new(), editions: Editions::new() }
    }

    #[cold]
    fn load(&self, edition: usize) -> &T {
        let read = self.read;
        let load = || {
            if edition == EMBEDDED || is_checking() {
                return Some(pinned_to(edition, read));
            }
            // No reload has tried it, if this is its first use.
            check(|| Ok(pinned_to(edition, read))).map_err(|fault| lock(&LATE_FAULTS).push(fault)).ok()
        };
        self.is_registered.call_once(|| lock(&READERS).push(Arc::new(move || drop(read()))));
        self.editions.slot(edition).get_or_init(load).as_ref().unwrap_or_else(|| self.load(EMBEDDED))
    }
}

impl<T: 'static> Deref for Reloadable<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        let edition = edition();
        match self.editions.slot(edition).get() {
            Some(Some(value)) => value,
            _ => self.load(edition),
        }
    }
}

fn pinned_to<T>(edition: usize, work: impl FnOnce() -> T) -> T {
    /// Restores the pin after a panic too.
    struct Restore(Option<usize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            PINNED.set(self.0);
        }
    }
    let _restore = Restore(PINNED.replace(Some(edition)));
    work()
}

/// Whether a panic on this thread will be caught and reported as a fault of the content, and so is no crash.
pub fn is_checking() -> bool {
    IS_CHECKING.get()
}

/// Gives the message of an error or of a panic alike.
fn check<T>(work: impl FnOnce() -> Result<T, FileError>) -> Result<T, String> {
    let was_checking = IS_CHECKING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CHECKING.set(was_checking);
    match outcome {
        Ok(result) => result.map_err(|fault| fault.to_string()),
        Err(panic) => Err(match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(panic) => panic.downcast_ref::<&str>().copied().unwrap_or("content/ cannot be read").to_owned(),
        }),
    }
}

/// The faults of files that were first needed after they were reloaded. The embedded version stands in for each.
pub fn take_late_faults() -> Vec<String> {
    std::mem::take(&mut lock(&LATE_FAULTS))
}

/// The folder that this executable was built from, if it is still there. A release build has none.
pub fn checkout() -> Option<PathBuf> {
    let folder = cfg!(debug_assertions).then_some(concat!(env!("CARGO_MANIFEST_DIR"), "/../../content"))?;
    files::resolve(Path::new(folder)).ok()
}

/// The content files in a folder and in those under it, in order.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = files::under(folder)?;
    files.retain(|path| is_content(path));
    files.sort();
    Ok(files)
}

fn read_folder(folder: &Path) -> Result<Files, FileError> {
    let read = |path: PathBuf| {
        let parts: Vec<_> = path.strip_prefix(folder).unwrap_or(&path).iter().map(|it| it.to_string_lossy()).collect();
        Ok((parts.join("/"), Source::read(&path)?.text().to_owned()))
    };
    files_under(folder).map_err(|cause| FileError::whole_file(folder.display(), cause))?.into_iter().map(read).collect()
}

/// Makes the files in `folder` the content, and calls `restart` with the paths of those that have changed. If none has,
/// it does nothing and gives `None`.
///
/// # Errors
/// With the file, line and cause, if anything that is in use cannot be read or `restart` fails. The content then stays
/// as it was.
pub fn reload<T>(folder: &Path, restart: impl FnOnce(&[String]) -> Result<T, FileError>) -> Result<Option<T>, String> {
    let (files, last_good) = (read_folder(folder).map_err(|fault| fault.to_string())?, edition());
    let mut changed: BTreeSet<_> = paths().into_iter().chain(files.keys().cloned()).collect();
    changed.retain(|path| source(path).as_ref().map(Source::text) != files.get(path).map(String::as_str));
    let changed = Vec::from_iter(changed);
    if changed.is_empty() {
        return Ok(None);
    }
    let next = {
        let mut editions = lock(&FROM_DISK);
        let next = EMBEDDED + editions.len() + 1;
        editions.insert(next, Arc::new(files));
        next
    };

    // Only this thread sees the new edition until it is known to be readable.
    let readers = lock(&READERS).clone();
    check(|| {
        pinned_to(next, || {
            let mut tables = changed.iter().filter(|path| path.ends_with(".toml")).filter_map(|path| source(path));
            tables.try_for_each(|source| source.table().map(drop))?;
            readers.iter().for_each(|read| read());
            Ok(())
        })
    })?;
    CURRENT.store(next, Ordering::Release);
    check(|| restart(&changed)).map(Some).inspect_err(|_| CURRENT.store(last_good, Ordering::Release))
}
