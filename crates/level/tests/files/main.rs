//! Files as people write, export and send them.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it runs only on a desktop")]

mod levels;
mod models;
mod packs;

use proptest::{prelude::*, test_runner::RngSeed};

#[track_caller]
fn assert_refused<T>(outcome: Result<T, String>, pieces: &[&str]) {
    let message = outcome.err().unwrap_or_else(|| panic!("accepted, although it should say {pieces:?}"));
    assert!(pieces.iter().all(|piece| message.contains(piece)), "`{message}` lacks one of {pieces:?}");
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Changes a few bytes, and may cut the rest short.
fn spoilt(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let changes = prop::collection::vec((0..bytes.len(), any::<u8>()), 1..4);
    (changes, 0..bytes.len() * 8).prop_map(move |(changes, length)| {
        let mut bytes = bytes.clone();
        changes.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes.truncate(length);
        bytes
    })
}
