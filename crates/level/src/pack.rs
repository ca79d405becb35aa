//! A level with all of its files, as one zip. A pack comes from a stranger: it is only ever unpacked into memory, and
//! its level can read nothing else.

use std::{
    collections::BTreeMap,
    error::Error,
    io::{Read, Write},
};

use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use serde::Deserialize;

use crate::{
    FileError, Head, Level, Loader, Source, content,
    files::{self, Files},
    limits::{self, Budget, MIB},
};

const MANIFEST: &str = "pack.toml";
/// Any other file in a zip is passed over.
pub const ENDINGS: [&str; 10] = ["toml", "yarn", "glb", "gltf", "bin", "png", "jpg", "jpeg", "webp", "ktx2"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    level: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pack {
    /// As messages name it.
    pub name: String,
    /// The path of the level in which play begins.
    pub start: String,
    pub files: BTreeMap<String, Vec<u8>>,
}

/// Whether it stays inside the folder that it starts from, and can name a level's file on every system.
pub fn is_a_safe_path(path: &str) -> bool {
    let is_a_device = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default().trim_end().to_lowercase();
        let port = stem.strip_suffix(char::is_numeric);
        matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
    };
    let is_plain = |part: &str| !part.is_empty() && !part.ends_with(['.', ' ']) && !is_a_device(part);
    path.len() <= 200
        && !path.contains(|it: char| it.is_control() || r#"\:*?"<>|"#.contains(it))
        && path.split('/').all(is_plain)
        && has_a_known_ending(path)
}

fn has_a_known_ending(path: &str) -> bool {
    ENDINGS.iter().any(|ending| files::has_ending(path, ending))
}

impl Pack {
    pub const ENDING: &str = "wwpack";
    /// A pack's picture is the first of these beside its first level.
    pub const PICTURES: [&str; 2] = ["picture.jpg", "picture.png"];

    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK")
    }

    /// Those of `content/packs/`, each a folder with a `level.toml`.
    pub fn built_in() -> Vec<Self> {
        let pack = |(name, files)| Self { name, start: "level.toml".into(), files };
        content::folders_in("packs").into_iter().map(pack).collect()
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let refuse = |cause: String| FileError::whole_file(name, cause);
        files::check_length(bytes.len() as u64, limits::PACK_BYTES).map_err(refuse)?;
        let mut pack = Self { name: name.to_owned(), start: String::new(), files: unzip(bytes).map_err(refuse)? };
        let manifest = pack
            .source(MANIFEST, MIB)
            .map_err(|_| refuse(format!("is no level pack, since it has no `{MANIFEST}`")))?;
        pack.start = files::beside("", &manifest.parse::<Manifest>()?.level);
        pack.files.retain(|path, _| !path.eq_ignore_ascii_case(MANIFEST));
        Ok(pack)
    }

    /// Gathers the files that a level has read, and the picture beside it. `files` are those that it was loaded from.
    pub fn of(level: &Level, files: &dyn Files) -> Result<Self, FileError> {
        let refuse = |cause: String| FileError::whole_file(&level.file, cause);
        // Files from above the level's folder keep their places, so the level moves down to make room.
        let depth = level.files.iter().map(|path| path.split('/').take_while(|part| *part == "..").count()).max();
        let inner = |path: &str| files::beside(&format!("{}_", "level/".repeat(depth.unwrap_or(0))), path);
        let mut pack = Self { name: level.file.clone(), start: inner(&level.path), files: BTreeMap::new() };
        for path in &level.files {
            if !is_a_safe_path(&inner(path)) || inner(path).eq_ignore_ascii_case(MANIFEST) {
                return Err(refuse(format!("`{path}` cannot go in a pack; give it a plain name, beside the level")));
            }
            let bytes =
                files.read(path, limits::PACK_UNPACKED_BYTES).map_err(|cause| refuse(format!("`{path}` {cause}")))?;
            pack.files.insert(inner(path), bytes);
        }
        let pictures = Self::PICTURES.into_iter().map(|name| files::beside(&level.path, name));
        pack.files.extend(pictures.filter_map(|path| Some((inner(&path), files.read(&path, 4 * MIB).ok()?))).take(1));
        // So that its maker hears of a pack's tighter limits before any friend does.
        Self::from_bytes(&level.file, &pack.to_bytes())?.load().map(|_| pack)
    }

    /// Equal packs give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let manifest = format!("format = {}\nlevel = {}\n", limits::FORMAT, toml::Value::from(self.start.as_str()));
        let files = self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()));
        zip([(MANIFEST, manifest.as_bytes())].into_iter().chain(files)).expect("memory takes whatever is written")
    }

    pub fn load(&self) -> Result<Level, FileError> {
        Loader::new(self).load(&self.start)
    }

    pub fn head(&self) -> Result<Head, FileError> {
        Head::of(&self.source(&self.start, limits::LEVEL_BYTES)?)
    }

    pub fn picture(&self) -> Option<Vec<u8>> {
        Self::PICTURES.into_iter().find_map(|name| self.read(&files::beside(&self.start, name), 4 * MIB).ok())
    }

    /// It changes with anything that play depends on, so that a best time stays with the level that it was set in.
    pub fn fingerprint(&self) -> String {
        let mut sum = crc32fast::Hasher::new();
        let played = self.files.iter().filter(|(path, _)| !Self::PICTURES.iter().any(|name| path.ends_with(name)));
        played.flat_map(|(path, bytes)| [path.as_bytes(), bytes]).for_each(|bytes| sum.update(bytes));
        format!("{:08x}", sum.finalize())
    }

    fn source(&self, path: &str, most_bytes: u64) -> Result<Source, FileError> {
        Source::of(self, path, most_bytes)
    }
}

impl Files for Pack {
    /// Letter case does not matter, as on the machine that it may have been zipped on.
    fn read(&self, path: &str, most_bytes: u64) -> Result<Vec<u8>, String> {
        let wanted = path.to_lowercase();
        let alike = || self.files.iter().find(|(name, _)| name.to_lowercase() == wanted).map(|(_, bytes)| bytes);
        let bytes = self.files.get(path).or_else(alike).ok_or("is not in the pack")?;
        files::check_length(bytes.len() as u64, most_bytes).map(|()| bytes.clone())
    }

    fn name_of(&self, path: &str) -> String {
        format!("{}/{path}", self.name)
    }

    fn budget(&self) -> Budget {
        Budget::PACK
    }
}

fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (path, contents) in files {
        let (mut entry, checks) = archive.new_file(path).compression_method(CompressionMethod::DEFLATE).start()?;
        let mut writer = checks.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
        writer.write_all(contents)?;
        let (encoder, sums) = writer.finish()?;
        encoder.finish()?;
        entry.finish(sums)?;
    }
    archive.finish()?;
    Ok(bytes)
}

/// The sizes that a zip states are checked first, and it is then held to them.
fn unzip(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, String> {
    let damaged = |cause: &dyn Error| format!("is no level pack, or is damaged ({cause}); ask for it again");
    let archive = ZipArchive::from_slice(bytes).map_err(|cause| damaged(&cause))?;
    let (mut entries, mut wanted, mut total) = (archive.entries(), Vec::new(), 0_u64);
    while let Some(entry) = entries.next_entry().map_err(|cause| damaged(&cause))? {
        let path = String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/");
        if !has_a_known_ending(&path) || path.starts_with("__MACOSX/") {
            continue;
        }
        if !is_a_safe_path(&path) {
            return Err(format!(
                "holds `{:.60}`, which is no plain path inside a pack",
                path.escape_debug().to_string()
            ));
        }
        total = total.saturating_add(entry.uncompressed_size_hint());
        if total > limits::PACK_UNPACKED_BYTES {
            return Err(format!("unpacks to more than the limit of {} MiB", limits::PACK_UNPACKED_BYTES / MIB));
        }
        if wanted.len() == limits::PACK_FILES {
            return Err(format!("holds more than the limit of {} files", limits::PACK_FILES));
        }
        wanted.push((path, entry.wayfinder(), entry.compression_method(), entry.uncompressed_size_hint()));
    }
    let unpack = |(path, place, method, length): (String, _, _, u64)| {
        let entry = archive.get_entry(place).map_err(|cause| damaged(&cause))?;
        let reader: Box<dyn Read> = match method {
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(format!("has `{path}` packed in a way that the game cannot read; zip it with Deflate")),
        };
        let mut contents = Vec::new();
        entry.verifying_reader(reader.take(length + 1)).read_to_end(&mut contents).map_err(|cause| damaged(&cause))?;
        Ok((path, contents))
    };
    wanted.into_iter().map(unpack).collect()
}
