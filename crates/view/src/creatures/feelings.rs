//! What a creature's face, ears and tail show, on top of whatever it is doing.

use game::names::{ClipId, clips};
use sim::{ThingSnapshot, ThingState};

use crate::reactions::table::REACTIONS;

/// Health points, below which the player looks hurt.
const SORE: f32 = 35.0;

/// A clip of `content/clips/feelings.toml`. A state that has a face of its own keeps it.
pub(super) fn feeling(thing: &ThingSnapshot, is_aiming: bool) -> Option<ClipId> {
    let has_no_face_of_its_own = matches!(
        thing.state,
        ThingState::IDLE | ThingState::WALK | ThingState::RUN | ThingState::SIT | ThingState::FOLLOW | ThingState::RIDE
    );
    let of_effects = || thing.effects.iter().find_map(|(effect, _)| REACTIONS.effects[effect].feeling);
    match () {
        () if !has_no_face_of_its_own => None,
        () if is_aiming => Some(clips::KEEN),
        () if thing.id.is_player() && thing.health.is_some_and(|health| health < SORE) => Some(clips::SORE),
        () => of_effects(),
    }
}
