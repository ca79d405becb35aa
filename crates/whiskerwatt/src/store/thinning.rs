//! Which older states of a cat are kept.

use super::SaveFile;

/// In seconds: ten minutes, an hour and a day.
const PERIODS: [u64; 3] = [600, 3_600, 86_400];

/// Of one cat's states, newest first, those that need not be kept. There stay the newest two, and for each length of
/// period the first state of the last two such periods in which the cat was played.
pub(super) fn spare(states: &[SaveFile]) -> impl Iterator<Item = &SaveFile> {
    let firsts_of = |period: u64| {
        let periods = states.chunk_by(move |a, b| a.saved_at / period == b.saved_at / period);
        periods.take(2).filter_map(<[_]>::last)
    };
    let kept: Vec<_> = PERIODS.into_iter().flat_map(firsts_of).map(|state| &state.path).collect();
    states.iter().skip(2).filter(move |state| !kept.contains(&&state.path))
}
