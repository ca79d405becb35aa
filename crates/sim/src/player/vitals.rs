//! What a save keeps of the player's body.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::kinds::Effect;
use serde::{Deserialize, Serialize};

use super::{Player, charge::Charge, player_in, tuning::PLAYER};
use crate::{
    engine::{Loaded, Section},
    mechanics::{EFFECTS, Effects, Health},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vitals {
    pub health: f32,
    pub charge: f32,
    /// The seconds left of each that does no harm.
    pub effects: BTreeMap<Effect, f32>,
}

impl Section for Vitals {
    const NAME: &str = "vitals";

    fn accept(&mut self) -> Result<(), String> {
        let mut amounts = [&self.health, &self.charge].into_iter().chain(self.effects.values());
        let is_in_range = self.health > 0.0 && amounts.all(|amount| amount.is_finite() && *amount >= 0.0);
        is_in_range.then_some(()).ok_or_else(|| "its health, charge or an effect's time is out of range".into())
    }
}

impl Vitals {
    /// A cat that has fainted is saved as it will come round.
    pub(super) fn of(world: &World) -> Option<Self> {
        let (health, effects, charge) =
            player_in(world).get_components::<(&Health, &Effects, Option<&Charge>)>().ok()?;
        Some(Self {
            health: if health.points > 0.0 { health.points } else { health.most },
            charge: charge.map_or(0.0, |charge| charge.shots),
            effects: effects.seconds_left().into_iter().filter(|(effect, _)| !EFFECTS[effect].harms()).collect(),
        })
    }
}

pub(super) fn restore(
    saved: If<Res<Loaded<Vitals>>>,
    player: Single<(&mut Health, &mut Effects, Option<&mut Charge>), With<Player>>,
) {
    let (Loaded(saved), (mut health, mut effects, charge)) = (&**saved, player.into_inner());
    health.points = saved.health.min(health.most);
    charge.into_iter().for_each(|mut charge| charge.shots = saved.charge.min(PLAYER.charge.full));
    for (effect, seconds) in &saved.effects {
        effects.apply_for(*effect, seconds.min(EFFECTS[effect].seconds));
    }
}
