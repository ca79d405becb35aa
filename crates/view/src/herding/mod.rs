//! What makes herding readable from high above.

mod guides;
mod moods;

use bevy::prelude::*;
use sim::{Snapshot, ThingState};

use crate::{Show, signs};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (guides::draw.run_if(signs::are_wanted), moods::show).after(Show::Animate).before(Show::Draw),
    );
}

pub(crate) fn is_stray(thing: &ThingState) -> bool {
    &*thing.kind == "stray"
}

pub(crate) fn strays(now: &Snapshot) -> impl Iterator<Item = &ThingState> {
    now.things.iter().filter(|thing| is_stray(thing))
}
