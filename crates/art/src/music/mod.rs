//! The pieces of `content/music/`, and the band that plays them. `docs/making/music.md` describes the notation.

mod conductor;
mod harmony;
mod instrument;
mod notation;
mod performance;
mod score;

use std::collections::BTreeMap;

pub use conductor::{Conductor, MusicRequest};
use level::content::{self, Reloadable};
pub use performance::{BLOCK, Cue, Performance};
pub use score::{Note, Piece, Score};
use serde::Deserialize;

/// Each brings in a layer of the music.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Danger {
    #[default]
    Calm,
    Wary,
    Fight,
    Fury,
}

/// # Panics
/// With the file, section, bar and cause, if a score has a fault.
pub fn pieces() -> &'static BTreeMap<String, Piece> {
    static PIECES: Reloadable<BTreeMap<String, Piece>> = Reloadable::new(|| {
        let read = |name: String| (content::parse(&format!("music/{name}.toml")), name);
        let scores: BTreeMap<String, Score> =
            content::names_in("music").into_iter().map(read).map(|(score, name)| (name, score)).collect();
        let arrange = |(name, score): (&String, &Score)| {
            let piece = score.arrange(&scores).unwrap_or_else(|fault| panic!("content/music/{name}.toml: {fault}"));
            (name.clone(), piece)
        };
        scores.iter().map(arrange).collect()
    });
    &PIECES
}
