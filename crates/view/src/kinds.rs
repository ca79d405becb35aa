//! Picks out the kinds of thing that the shared parts treat apart.

use sim::{Snapshot, ThingState};

pub(crate) fn is_stray(thing: &ThingState) -> bool {
    &*thing.kind == "stray"
}

pub(crate) fn strays(now: &Snapshot) -> impl Iterator<Item = &ThingState> {
    now.things.iter().filter(|thing| is_stray(thing))
}

pub(crate) fn is_spell(thing: &ThingState) -> bool {
    &*thing.kind == "spell"
}
