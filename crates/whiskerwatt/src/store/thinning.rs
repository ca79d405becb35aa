//! Which older states of a cat are kept.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use level::limits::SAVE_BYTES;
use sim::{Identity, Save, SaveHeader};

use super::save_folder::save_files;
use crate::platform::files;

/// In seconds: ten minutes, an hour and a day.
const PERIODS: [u64; 3] = [600, 3_600, 86_400];

/// The files of states that led to `played`, and that need not be kept. There stay the newest two, and for each length
/// of period the first state of the last two such periods in which the cat was played.
pub(super) fn spare(folder: &Path, played: &Identity) -> Vec<PathBuf> {
    // Only headers are read, since a browser does this between two frames.
    let with_header = |(_, path): (u64, PathBuf)| {
        let header = SaveHeader::from_source(&files::read_text(&path, SAVE_BYTES).ok()?)?;
        header.identity.leads_to(played).then_some((path, header))
    };
    let mut states: Vec<_> = save_files(folder).into_iter().flatten().filter_map(with_header).collect();
    states.sort_by_key(|(_, header)| Reverse(header.ticks_played));
    let firsts_of = |period: u64| {
        let periods = states.chunk_by(move |(_, a), (_, b)| a.saved_at / period == b.saved_at / period);
        periods.take(2).filter_map(<[_]>::last)
    };
    let kept: Vec<_> = PERIODS.into_iter().flat_map(firsts_of).map(|(path, _)| path).collect();
    states.iter().skip(2).map(|(path, _)| path).filter(|path| !kept.contains(path) && opens(path)).cloned().collect()
}

/// A file that does not open is never deleted: someone may yet mend it.
fn opens(path: &Path) -> bool {
    files::read_text(path, SAVE_BYTES).is_ok_and(|source| Save::from_source(&source).is_ok())
}
