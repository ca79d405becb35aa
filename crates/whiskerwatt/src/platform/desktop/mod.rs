//! Linux, Windows and macOS: the command line, the disk, and the machine's displays and sound devices.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "a desktop has clocks, threads and files")]

mod adapter;
mod cli;
mod commands;
#[cfg(windows)]
mod console;
mod crashes;
mod display;
pub mod files;
mod folders;
mod frame_cap;
mod icon;
mod launch;
pub(crate) mod microphone;
mod recorder;
pub(crate) mod reload;
pub(crate) mod screen;
mod shutdown;
mod sound_devices;
mod speakers;
mod stopwatch;
mod timing;
pub(crate) mod transfer;

use std::{fmt::Display, io::Write, process::ExitCode, time::SystemTime};

use clap::Parser;
use cli::{Cli, Task};
pub use crashes::Crashes;

/// Exits with 0; with 1 for a bad file or an unmet expectation; or, through `clap`, with 2 for bad usage.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    console::attach();
    let Cli { task, options } = Cli::parse();
    if let Some(Err(fault)) = options.content.as_ref().map(|folder| level::content::reload(folder, |_| Ok(()))) {
        complain(fault);
        return ExitCode::FAILURE;
    }
    let outcome = match task {
        None => launch::open(&options, None, None),
        Some(Task::Edit { file }) => {
            commands::begin_if_missing(&file).and_then(|()| launch::open(&options, None, Some(&file)))
        }
        Some(Task::Pack { level, out }) => commands::pack(&level, out),
        Some(Task::Play(play)) => launch::open(&options, Some(&play), None),
        Some(Task::Run(run)) => commands::run::run(&run, &options),
        Some(Task::Check { files }) => commands::check::check(&files),
        Some(Task::Tour(tour)) => commands::studio::tour::draw(&tour, &options),
        Some(Task::Bench(bench)) => commands::studio::bench::measure(&bench, &options),
        Some(Task::Levels) => commands::list_levels(),
    };
    let late_faults = level::content::take_late_faults();
    match outcome.and_then(|()| late_faults.into_iter().try_for_each(|fault| Err(anyhow::anyhow!(fault)))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line of results. A reader that has gone, such as `head`, is no error.
fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Writes a line to standard error. `eprintln!` would panic once the terminal has closed, as it does at a logout.
pub(crate) fn complain(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// The time, in seconds since 1970.
pub(crate) fn unix_seconds() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
