//! What the player was in the middle of: a festival's game, a fight with a patrol, or a field.

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use serde::{Deserialize, Serialize};

use crate::{
    Sky,
    herding::SavedRound,
    life::{Contest, SavedPatrol},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Underway {
    festival: Option<Contest>,
    patrol: Option<SavedPatrol>,
    pub(super) round: Option<SavedRound>,
}

impl Underway {
    pub(super) fn of(world: &World) -> Self {
        Self { festival: world.get_resource().cloned(), patrol: SavedPatrol::of(world), round: SavedRound::of(world) }
    }

    pub(super) fn check(&self) -> Result<(), String> {
        self.patrol.iter().try_for_each(SavedPatrol::check)?;
        let is_sound = self.festival.iter().all(Contest::is_in_range) && self.round.iter().all(SavedRound::is_in_range);
        is_sound.then_some(()).ok_or_else(|| "the game or the field that is under way is out of range".into())
    }

    /// Once the valley's cats are about.
    pub(super) fn restore_in_valley(&self, world: &mut World) {
        if world.contains_resource::<Sky>() {
            self.festival.iter().for_each(|game| world.insert_resource(game.clone()));
            if let Some(patrol) = self.patrol.clone() {
                world.run_system_once_with(SavedPatrol::restore, patrol).expect("a living world can have a patrol");
            }
        }
    }
}
