//! A new game's first scene: a nap, a bolt of lightning, and a name.

use bevy_ecs::prelude::*;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Choice, Controller},
    progress::{Progress, tidy_name},
    tuning::PLAYER,
};
use crate::engine::{Countdown, Events, Id, ThingState};

pub(crate) fn begin_opening(world: &mut World) {
    let player = super::player_in(world).id();
    world.entity_mut(player).insert((Activity::Napping(Countdown(PLAYER.opening.nap_seconds)), ThingState::NAP));
}

pub(crate) fn run_opening(
    player: Single<(&Id, &Controller, &mut Activity), With<Player>>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let (id, input, mut activity) = player.into_inner();
    let skipped = !input.newly_down().is_empty();
    if let Activity::Napping(left) = &mut *activity
        && (left.tick() || skipped)
    {
        *activity = Activity::Struck(Countdown(PLAYER.opening.struck_seconds));
        events.push(PlayerEvent::Lightning);
    } else if let Activity::Struck(left) = &mut *activity
        && (left.tick() || skipped)
    {
        *activity = Activity::AwaitingName;
    }

    let Some(Choice::Name(typed)) = &input.current.choice else { return };
    let name = tidy_name(typed);
    if !name.is_empty() {
        progress.name.clone_from(&name);
        events.push(PlayerEvent::Named { source: id.clone(), name });
        if *activity == Activity::AwaitingName {
            *activity = Activity::Free;
        }
    }
}

impl ThingState {
    /// Whether the player is watching the opening rather than playing.
    pub fn is_in_opening(self) -> bool {
        matches!(self, Self::NAP | Self::STRUCK | Self::DAZED)
    }
}
