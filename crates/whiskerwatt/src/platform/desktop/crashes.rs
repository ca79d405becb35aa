//! A folder with a numbered log for each start of the game that crashed or failed.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    panic,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
    thread,
};

use game::names::notices;

use super::{complain, files};
use crate::store::number_of;

/// An empty file, which is there until the title has told of the newest log.
const UNTOLD: &str = "untold";

/// Its clones write to one log, since one panic often brings others.
#[derive(Clone)]
pub struct Crashes {
    folder: PathBuf,
    log: Arc<Mutex<Option<io::Result<(PathBuf, File)>>>>,
}

impl Crashes {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, log: Arc::default() }
    }

    /// From now on, on every thread.
    pub fn record_panics(&self) {
        let (crashes, usual) = (self.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            // A fault in a file that is being reloaded is caught, and shown to the player.
            if level::content::is_checking() {
                return;
            }
            usual(panic);
            crashes.record(format_args!("Thread `{}` {panic}", thread::current().name().unwrap_or("unnamed")));
        }));
    }

    /// Logs a cause with a backtrace, and says where. Its words are not in `content/`, which may be what failed.
    pub fn record(&self, cause: impl Display) {
        let report = format!("\n{cause}\n\n{:#}", Backtrace::force_capture());
        if self.write(&report) {
            let _ = File::create(self.folder.join(UNTOLD));
            complain(format_args!("Whiskerwatt has crashed. The last save is safe. {}", self.whereabouts()));
        }
    }

    /// Logs why the game cannot start. That is no crash, and the title will not tell of it.
    pub fn record_failure_to_start(&self, cause: impl Display) {
        self.write(&format!("\n{cause}\n"));
    }

    /// Where the log is, or why there is none, as a sentence.
    pub fn whereabouts(&self) -> String {
        match &*self.log.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(Ok((path, _))) => format!("The log is {}", path.display()),
            Some(Err(error)) => format!("No log could be written in {}: {error}", self.folder.display()),
            None => String::new(),
        }
    }

    /// True for the first report of this start.
    fn write(&self, report: &str) -> bool {
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let is_first = log.is_none();
        if let Ok((_, file)) = log.get_or_insert_with(|| self.begin_log()) {
            let _ = file.write_all(report.as_bytes());
        }
        is_first
    }

    fn begin_log(&self) -> io::Result<(PathBuf, File)> {
        fs::create_dir_all(&self.folder)?;
        let number = self.newest()?.map_or(1, |(number, _)| number + 1);
        let path = self.folder.join(format!("crash-{number:04}.log"));
        let mut file = File::create_new(&path)?;
        writeln!(file, "Whiskerwatt {} on {OS}, {ARCH}", env!("CARGO_PKG_VERSION"))?;
        Ok((path, file))
    }

    fn newest(&self) -> io::Result<Option<(u64, PathBuf)>> {
        let numbered = |path: PathBuf| Some((number_of(&path, "crash-", ".log")?, path));
        Ok(files::list(&self.folder)?.into_iter().filter_map(numbered).max())
    }

    /// What the title says of a crash, the first time that it is asked.
    pub fn news(&self) -> Option<String> {
        self.take_untold().map(|log| ui::wording(notices::CRASHED, &[("path", &log.display())]))
    }

    /// The newest log, the first time that it is asked for.
    pub fn take_untold(&self) -> Option<PathBuf> {
        fs::remove_file(self.folder.join(UNTOLD)).ok()?;
        self.newest().ok()?.map(|(_, path)| path)
    }
}
