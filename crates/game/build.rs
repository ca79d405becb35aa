//! Turns the names that `content/` defines into the constants of `src/names.rs`.
#![expect(clippy::disallowed_methods, reason = "it runs where the game is built")]

use std::{collections::BTreeSet, env, error::Error, fmt::Write, fs, path::Path};

/// Each module, the type of its constants, their file or folder in `content/`, and the table that holds them if any.
const MODULES: [(&str, &str, &str, Option<&str>); 6] = [
    ("sounds", "SoundId", "sounds", None),
    ("bursts", "BurstId", "bursts.toml", None),
    ("clips", "ClipId", "clips", None),
    ("words", "WordId", "text.toml", Some("words")),
    ("formats", "FormatId", "text.toml", Some("formats")),
    ("notices", "NoticeId", "text.toml", Some("notices")),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut code = String::new();
    for (module, id, path, table) in MODULES {
        let source = Path::new("../../content").join(path);
        println!("cargo::rerun-if-changed={}", source.display());
        let mut names = BTreeSet::new();
        for text in read_all(&source)? {
            names.extend(keys(&text, table).into_iter().map(str::to_owned));
        }
        writeln!(code, "/// Names from `content/{path}`.\npub mod {module} {{")?;
        for name in &names {
            writeln!(code, "pub const {}: super::{id} = super::{id}({name:?});", name.to_uppercase())?;
        }
        writeln!(code, "#[cfg(test)]\npub(super) const NAMES: &[&str] = &{:?};\n}}", Vec::from_iter(names))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("names.rs"), code)?)
}

/// The text of a file, or of each TOML file in a folder.
fn read_all(path: &Path) -> std::io::Result<Vec<String>> {
    let files = match path.is_dir() {
        true => path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?,
        false => vec![path.to_owned()],
    };
    files.iter().filter(|file| file.extension().is_some_and(|it| it == "toml")).map(fs::read_to_string).collect()
}

/// The keys of a table, or of the whole file. It reads only the starts of lines, so that building needs no second copy
/// of the TOML parser. A test compares the result with that parser's.
fn keys<'a>(text: &'a str, table: Option<&str>) -> Vec<&'a str> {
    let is_key = |name: &&str| {
        name.starts_with(|it: char| it.is_ascii_lowercase())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
    };
    let (mut within, mut keys) = (None, Vec::new());
    for line in text.lines() {
        if line.starts_with('[') {
            within = line.trim_start_matches('[').split(['.', ']']).next();
            keys.extend(within.filter(is_key).filter(|_| table.is_none()));
        } else if within == table {
            keys.extend(line.split_once('=').map(|(key, _)| key.trim_end()).filter(is_key));
        }
    }
    keys
}
