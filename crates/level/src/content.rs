//! The `content/` folder, embedded in the executable.

use std::collections::BTreeMap;

use rust_embed::Embed;
use serde::de::DeserializeOwned;

use crate::Source;

#[derive(Embed)]
#[folder = "../../content"]
struct Content;

pub fn source(path: &str) -> Option<Source> {
    let file = Content::get(path)?;
    Some(Source::new(format!("content/{path}"), String::from_utf8_lossy(&file.data)))
}

/// Reads a file of `content/`.
///
/// # Panics
/// With the file, line and cause, if it is missing or wrong. Content is part of the program, and tests read all of it.
pub fn parse<T: DeserializeOwned>(path: &str) -> T {
    let source = source(path).unwrap_or_else(|| panic!("content/{path} is missing"));
    source.table().and_then(|table| source.decode(table, &[])).unwrap_or_else(|error| panic!("{error}"))
}

/// The tables of every TOML file in a folder of `content/`, by name. Panics as [`parse`] does.
pub fn parse_folder<T: DeserializeOwned>(folder: &str) -> BTreeMap<String, T> {
    let read = |file: String| parse::<BTreeMap<String, T>>(&format!("{folder}/{file}.toml"));
    names_in(folder).into_iter().flat_map(read).collect()
}

/// The names of the TOML files in a folder of `content/`, in order and without their ending.
pub fn names_in(folder: &str) -> Vec<String> {
    let name = |path: &str| Some(path.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".toml")?.to_owned());
    let mut names: Vec<_> = Content::iter().filter_map(|path| name(&path)).collect();
    names.sort();
    names
}

/// Every file in a folder of `content/`, in order of name.
pub(crate) fn sources_in(folder: &str) -> Vec<Source> {
    let mut paths: Vec<_> = Content::iter().filter(|path| path.starts_with(&format!("{folder}/"))).collect();
    paths.sort();
    paths.iter().filter_map(|path| source(path)).collect()
}
