//! The commands that open no window.

pub mod check;
pub mod run;
pub mod studio;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use level::{Level, LevelName, Pack, files::Folder};

use super::{files, say};

/// A file's folder, and its name there.
pub fn split(path: &Path) -> (PathBuf, String) {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    (folder.to_owned(), path.file_name().unwrap_or_default().to_string_lossy().into())
}

/// Writes the first of the editor's templates to a file that is not there.
pub fn begin_if_missing(file: &Path) -> Result<()> {
    let advice =
        "is no level's file, which ends in `.toml`; to change a pack, add it to the Workshop and open it there";
    ensure!(level::files::has_ending(&file.to_string_lossy(), "toml"), "{}: {advice}", file.display());
    let template = editor::catalogue::templates().first().and_then(|first| level::content::source(&first.path));
    let write = |template: level::Source| files::write(file, template.text().as_bytes());
    template
        .filter(|_| !file.exists())
        .map_or(Ok(()), write)
        .with_context(|| format!("{}: cannot be written", file.display()))
}

pub fn pack(file: &Path, out: Option<PathBuf>) -> Result<()> {
    let (level, out) = (
        sim::load_to_play(&LevelName::File(file.to_owned()))?,
        out.unwrap_or_else(|| file.with_extension(Pack::ENDING)),
    );
    ensure!(
        level::files::has_ending(&out.to_string_lossy(), Pack::ENDING),
        "{}: a pack's name ends in `.{}`",
        out.display(),
        Pack::ENDING
    );
    let pack = Pack::of(&level, &Folder(split(file).0))?;
    files::write(&out, &pack.to_bytes()).with_context(|| format!("{}: cannot be written", out.display()))?;
    say(out.display());
    Ok(())
}

pub fn list_levels() -> Result<()> {
    for name in Level::built_in_names() {
        say(format_args!("{name:<10} {}", Level::built_in(&name)?.name.unwrap_or_default()));
    }
    Ok(())
}
