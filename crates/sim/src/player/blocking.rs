//! Bracing against blows, for as long as stamina lasts.

use bevy_ecs::prelude::*;
use level::facing_of;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::{
    engine::{Countdown, DT, Events, Id, Place},
    mechanics::Hits,
};

#[derive(Component)]
pub(crate) struct Stamina {
    /// From 0 to 1.
    pub left: f32,
    /// It ran out, and no block is raised until the button has been let go and some has come back.
    is_winded: bool,
    /// Until it begins to come back.
    rest: Countdown,
}

impl Default for Stamina {
    fn default() -> Self {
        Self { left: 1.0, is_winded: false, rest: Countdown::default() }
    }
}

impl Stamina {
    fn spend(&mut self, share: f32, id: &Id, events: &mut Events) {
        (self.left, self.rest) = ((self.left - share).max(0.0), Countdown(PLAYER.block.rest_seconds));
        if self.left == 0.0 && !std::mem::replace(&mut self.is_winded, true) {
            events.push(PlayerEvent::Winded { source: id.clone() });
        }
    }
}

pub(crate) fn block(
    player: Single<(&Id, &Controller, &Legs, &mut Activity, &mut Stamina), With<Player>>,
    mut events: ResMut<Events>,
) {
    let ((id, input, legs, mut activity, mut stamina), tuning) = (player.into_inner(), &PLAYER.block);
    stamina.is_winded &= input.held(Button::Block) || stamina.left < tuning.second_wind;
    if matches!(*activity, Activity::Free | Activity::Blocking) {
        let blocks = input.held(Button::Block) && legs.ground.is_some() && !stamina.is_winded;
        *activity = if blocks { Activity::Blocking } else { Activity::Free };
    }
    stamina.rest.tick();
    if *activity == Activity::Blocking {
        stamina.spend(DT / tuning.holding_seconds, id, &mut events);
    } else if !stamina.rest.is_running() {
        stamina.left = (stamina.left + DT / tuning.refill_seconds).min(1.0);
    }
}

/// A block stops a light blow and cuts a heavy one, from whichever side it comes.
pub(crate) fn block_hits(
    player: Single<(&Id, Entity, &Activity, &mut Stamina, &mut Place), With<Player>>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let ((id, player, activity, mut stamina, mut place), tuning) = (player.into_inner(), &PLAYER.block);
    hits.0.retain_mut(|hit| {
        if *activity != Activity::Blocking || hit.target != player || !hit.attack.is_blockable {
            return true;
        }
        events.push(PlayerEvent::Guarded { source: id.clone(), ability: hit.attack.name });
        stamina.spend(hit.amount / tuning.stamina_in_damage, id, &mut events);
        place.facing = hit.direction.try_normalize().map_or(place.facing, |way| facing_of(-way));
        hit.amount = (hit.amount - tuning.stops) * tuning.lets_through;
        hit.amount > 0.0
    });
}
