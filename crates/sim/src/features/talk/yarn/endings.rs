//! Reads through a story without playing it, for tests.

use std::collections::BTreeMap;

use level::{Own, cast};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{BUILT_IN, SharedFacts, built_in_program};
use crate::features::talk::{
    conversation::{Beat, Conversation},
    direction::Direction,
};

/// Reads through a node some times, with answers and outcomes left to chance. Counts how often it came to its `finish`
/// with each list of kept groups, and under `None`, how often it ended without.
pub fn endings_of(node: &str, times: u64) -> BTreeMap<Option<Vec<String>>, usize> {
    const MOST_BEATS: usize = 5_000;
    let files =
        BUILT_IN.iter().map(|program| &program.files).filter(|files| cast::nodes(files).any(|title| title == node));
    let asked: Vec<_> = files
        .flatten()
        .flat_map(|file| file.text().split("on(\"").skip(1))
        .filter_map(|rest| rest.split('"').next())
        .collect();
    let mut endings = BTreeMap::new();
    for seed in 0..times {
        let (mut dice, facts) = (ChaCha8Rng::seed_from_u64(seed), SharedFacts::default());
        let mut conversation = built_in_program(node)
            .and_then(|program| Conversation::new(program, node, &facts, ChaCha8Rng::seed_from_u64(seed), Vec::new()));
        let (mut kept, mut is_finished) = (Vec::new(), false);
        for _ in 0..MOST_BEATS {
            let Some(conversation) = &mut conversation else { break };
            conversation.rest(1.0);
            match conversation.next_beat(&Own::default()) {
                Beat::Speech(speech) if !speech.answers.is_empty() => {
                    conversation.answer(dice.random_range(0..speech.answers.len() as u32) as usize);
                }
                Beat::Direction(Direction::WaitFor(ids)) => {
                    let (awaited, share) =
                        (ids[dice.random_range(0..ids.len() as u32) as usize].clone(), dice.random_range(0.0..0.6));
                    let others = asked.iter().filter(|_| dice.random_bool(share)).map(|id| (*id).to_owned());
                    facts.get().switched_on = others.chain([awaited]).collect();
                }
                Beat::Direction(Direction::Keep(group)) => kept.push(group),
                Beat::Direction(Direction::Finish) => is_finished = true,
                Beat::End => break,
                _ => {}
            }
        }
        *endings.entry(is_finished.then_some(kept)).or_default() += 1;
    }
    endings
}
