//! A save in the valley keeps where the cat stood. Elsewhere it wakes at its checkpoint.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::{
    engine::{CurrentLevel, Loaded, MOTION, Place, Section},
    mechanics::{FieldIndex, Health, Sky},
    player::{RespawnPoints, player_in, put_player},
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedSpot {
    pub at: Vec3,
    pub facing: f32,
}

impl Section for SavedSpot {
    const NAME: &str = "spot";

    fn accept(&mut self) -> Result<(), String> {
        let is_in_the_world = self.at.extend(self.facing).length() < level::limits::WORLD_METRES;
        is_in_the_world.then_some(()).ok_or_else(|| "its place is out of range".into())
    }
}

impl SavedSpot {
    pub(super) fn of(world: &World) -> Option<Self> {
        let (respawn_points, health) = player_in(world).get_components::<(&RespawnPoints, &Health)>().ok()?;
        let Place { at, facing } = respawn_points.last_footing;
        (world.contains_resource::<Sky>() && health.points > 0.0).then_some(Self { at, facing })
    }
}

/// A later release may have changed the place. A cat under the ground would fall for ever, and one in a fire would burn.
pub(super) fn restore(
    mut commands: Commands,
    level: Res<CurrentLevel>,
    fields: Res<FieldIndex>,
    saved: If<Res<Loaded<SavedSpot>>>,
) {
    /// Metres from harm, and between the places that are tried.
    const CLEARANCE: f32 = 0.4;
    let Loaded(SavedSpot { at, facing }) = **saved;
    let above_ground = |at: Vec3| {
        let ground = level.terrain.as_ref().map(|terrain| terrain.ground(at.xz()));
        ground.filter(|ground| ground.y > at.y + MOTION.step_height).unwrap_or(at)
    };
    let mut around =
        (0..200).map(|step| above_ground(at + level::heading(step as f32 * 137.5) * CLEARANCE * (step as f32).sqrt()));
    let at = around.find(|at| !fields.threaten(*at, CLEARANCE)).unwrap_or(at);
    commands.run_system_cached_with(put_player, Place { at, facing });
}
