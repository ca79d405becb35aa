//! The commands that open no window.

pub mod run;
pub mod studio;

use std::path::{Path, PathBuf};

use anyhow::Result;
use level::{FileError, Level, LevelName, Source};
use sim::{Sim, script::Script};

use super::say;

/// Reports on every file, not only the first that is wrong.
pub fn check(files: &[PathBuf]) -> Result<()> {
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

pub fn list_levels() -> Result<()> {
    for name in Level::built_in_names() {
        say(format_args!("{name:<10} {}", Level::built_in(&name)?.name.unwrap_or_default()));
    }
    Ok(())
}
