//! Coat, eyes and garments, which the player may change at any time.

use bevy_ecs::prelude::*;

use super::{
    Player, PlayerEvent,
    input::{Choice, Controller},
    progress::Progress,
};
use crate::engine::{Events, Id};

pub(crate) fn change_looks(
    player: Single<(&Id, &Controller), With<Player>>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    let (id, input) = *player;
    if let Some(Choice::Wear(look)) = &input.current.choice
        && look.check().is_ok()
        && look.garments().all(|garment| progress.has_earned(garment))
    {
        progress.look = look.clone();
        events.push(PlayerEvent::Dressed { source: id.clone(), look: look.clone() });
    }
}
