//! The static that lasers and shockwaves spend.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Material;

use super::{
    Player,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::{
    engine::{Countdown, DT, OrderedQuery},
    mechanics::{InReach, Verb},
};

#[derive(Component)]
pub(crate) struct Charge {
    pub shots: f32,
    /// Until it begins to trickle back.
    drained: Countdown,
}

impl Charge {
    pub fn full() -> Self {
        Self { shots: PLAYER.charge.full, drained: Countdown::default() }
    }

    pub(super) fn try_spend(&mut self) -> bool {
        let enough = self.shots >= 1.0;
        if enough {
            *self = Self { shots: self.shots - 1.0, drained: Countdown(PLAYER.charge.trickle_delay) };
        }
        enough
    }
}

/// Holding the use button on carpet or moss kneads it, or rolls on it from a crouch.
pub(crate) fn knead(
    player: Single<(&Controller, &Legs, &Charge, &mut Activity), With<Player>>,
    mut in_reach: ResMut<InReach>,
) {
    let (input, legs, charge, mut activity) = player.into_inner();
    if !matches!(*activity, Activity::Free | Activity::Kneading | Activity::Rolling) {
        return;
    }
    let soft = legs.ground.is_some_and(|ground| matches!(ground.material, Material::Carpet | Material::Moss));
    let undisturbed = input.stick() == Vec3::ZERO && !input.held(Button::Jump) && in_reach.verb.is_none();
    *activity = match (soft && undisturbed && input.held(Button::Interact), input.held(Button::Crouch)) {
        (true, true) => Activity::Rolling,
        (true, false) => Activity::Kneading,
        (false, _) => Activity::Free,
    };
    if soft && *activity == Activity::Free && charge.shots < PLAYER.charge.full {
        in_reach.verb.get_or_insert(Verb::Knead);
    }
}

pub(crate) fn recharge(mut cats: OrderedQuery<(&Activity, &mut Charge)>) {
    for (activity, mut charge) in &mut cats {
        charge.drained.tick();
        let rate = match activity {
            Activity::Kneading | Activity::Rolling | Activity::Scratching(_) => PLAYER.charge.kneading_rate,
            _ if charge.drained.is_running() => 0.0,
            _ => PLAYER.charge.trickle_rate,
        };
        charge.shots = (charge.shots + rate * DT).min(PLAYER.charge.full);
    }
}
