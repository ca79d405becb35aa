//! The executable's parts: the command line, input from devices, what is kept on disk, and the wiring of the rest.

mod cli;
mod devices;
mod engine;
mod input;
mod run;
mod shutdown;
pub mod store;
mod studio;
mod timing;
mod window;

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use cli::{Cli, Task};
use level::{FileError, Level, LevelName, Source};
use sim::{Sim, script::Script};

/// Exits with 0; with 1 for a bad file or an unmet expectation; or, through `clap`, with 2 for bad usage.
pub fn main() -> ExitCode {
    let Cli { task, options } = Cli::parse();
    let outcome = match task {
        None => window::open(&options, None),
        Some(Task::Play(play)) => window::open(&options, Some(&play)),
        Some(Task::Run(run)) => run::run(&run, &options),
        Some(Task::Check { files }) => check(&files),
        Some(Task::Tour(tour)) => studio::tour::draw(&tour, &options),
        Some(Task::Bench(bench)) => studio::bench::measure(&bench, &options),
        Some(Task::Levels) => list_levels(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Writes a line of results. A reader that has gone, such as `head`, is no error.
fn say(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Writes a line to standard error. `eprintln!` would panic once the terminal has closed, as it does at a logout.
fn complain(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Reports on every file, not only the first that is wrong.
fn check(files: &[PathBuf]) -> Result<()> {
    let check_one = |path: &Path| -> Result<(), FileError> {
        match LevelName::resolve(&path.to_string_lossy(), Path::new("")) {
            Ok(built_in @ LevelName::BuiltIn(_)) => built_in.load().map(drop),
            _ if Script::is_script(&Source::read(path)?)? => Sim::for_script(&Script::read(path)?).map(drop),
            _ => LevelName::File(path.to_owned()).load().map(drop),
        }
    };
    let mut faults = Vec::new();
    for path in files {
        match check_one(path) {
            Ok(()) => say(format_args!("{}: ok", path.display())),
            Err(fault) => faults.push(fault.to_string()),
        }
    }
    anyhow::ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn list_levels() -> Result<()> {
    for name in Level::built_in_names() {
        say(format_args!("{name:<10} {}", Level::built_in(&name)?.name.unwrap_or_default()));
    }
    Ok(())
}
