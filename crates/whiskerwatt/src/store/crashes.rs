//! A folder with a numbered log for each start of the game that crashed.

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

use super::{files_in, number_of};

/// An empty file, which is there until the title has told of the newest log.
const UNTOLD: &str = "untold";

/// Its clones write to one log, since one panic often brings others.
#[derive(Clone)]
pub struct Crashes {
    folder: PathBuf,
    log: Arc<Mutex<Option<File>>>,
}

impl Crashes {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, log: Arc::default() }
    }

    /// From now on, on every thread.
    pub fn record_panics(&self) {
        let (crashes, usual) = (self.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            usual(panic);
            crashes.record(format_args!("Thread `{}` {panic}", thread::current().name().unwrap_or("unnamed")));
        }));
    }

    /// Logs a cause with a backtrace, and says where. Its words are not in `content/`, which may be what failed.
    pub fn record(&self, cause: impl Display) {
        let report = format!("\n{cause}\n\n{:#}", Backtrace::force_capture());
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(file) = &mut *log {
            let _ = file.write_all(report.as_bytes());
            return;
        }
        let news = match self.begin_log(&report) {
            Ok((path, file)) => {
                *log = Some(file);
                format!("The log is {}", path.display())
            }
            Err(error) => format!("No log could be written in {}: {error}", self.folder.display()),
        };
        // `eprintln!` panics if its reader has gone.
        let _ = writeln!(io::stderr(), "Whiskerwatt has crashed. The last save is safe. {news}");
    }

    fn begin_log(&self, report: &str) -> io::Result<(PathBuf, File)> {
        fs::create_dir_all(&self.folder)?;
        let number = self.newest()?.map_or(1, |(number, _)| number + 1);
        let path = self.folder.join(format!("crash-{number:04}.log"));
        let mut file = File::create_new(&path)?;
        write!(file, "Whiskerwatt {} on {OS}, {ARCH}\n{report}", env!("CARGO_PKG_VERSION"))?;
        File::create(self.folder.join(UNTOLD))?;
        Ok((path, file))
    }

    fn newest(&self) -> io::Result<Option<(u64, PathBuf)>> {
        let numbered = |path: PathBuf| Some((number_of(&path, "crash-", ".log")?, path));
        Ok(files_in(&self.folder)?.into_iter().filter_map(numbered).max())
    }

    /// The newest log, the first time that it is asked for.
    pub fn take_untold(&self) -> Option<PathBuf> {
        fs::remove_file(self.folder.join(UNTOLD)).ok()?;
        self.newest().ok()?.map(|(_, path)| path)
    }
}
