//! No mount is lost for good. One that falls is put beside the player, and one that is called or left behind goes to its berth.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::Kind;

use super::{Mount, tuning::MOUNTS};
use crate::{
    engine::{CurrentLevel, Events, Id, Mover, OrderedQuery, Physics, Place, ThingIndex, Velocity},
    mechanics::{Pits, ThingEvent},
    player::{Activity, Player, PlayerEvent, RespawnPoints},
};

#[derive(Component)]
pub(crate) struct Berths {
    /// Its place for a checkpoint that has none of its own: the last that it had.
    pub present: Place,
    by_checkpoint: BTreeMap<String, Place>,
}

impl Berths {
    pub fn at(start: Place) -> Self {
        Self { present: start, by_checkpoint: BTreeMap::new() }
    }

    /// True if the checkpoint has a berth for this mount.
    fn follow(&mut self, checkpoint: Option<&Id>) -> bool {
        let berth = checkpoint.and_then(|id| self.by_checkpoint.get(id.as_str()));
        self.present = berth.copied().unwrap_or(self.present);
        berth.is_some()
    }
}

/// Gives each mount the berths that the level has for it.
pub(super) fn assign_berths(
    level: Res<CurrentLevel>,
    thing_index: Res<ThingIndex>,
    mut mounts: OrderedQuery<&mut Berths>,
) {
    for thing in &level.things {
        if let Kind::Berth(berth) = &thing.kind
            && let Some(mut berths) = thing_index.get(&berth.mount).and_then(|mount| mounts.get_mut(mount).ok())
        {
            berths.by_checkpoint.insert(berth.checkpoint.clone(), Place::of(thing));
        }
    }
}

/// For a play that begins at a checkpoint.
pub(crate) fn go_to_berths(
    physics: Res<Physics>,
    respawn_points: Single<&RespawnPoints, With<Player>>,
    mut mounts: OrderedQuery<(&mut Mount, &mut Berths, &mut Place, &mut Velocity)>,
) {
    for (mut mount, mut berths, mut place, mut velocity) in &mut mounts {
        berths.follow(respawn_points.checkpoint_id.as_ref());
        mount.put(&physics, berths.present, &mut place, &mut velocity);
    }
}

/// Returns a mount that has fallen, been left behind or been called.
pub(crate) fn bring_mounts_back(
    physics: Res<Physics>,
    pits: Res<Pits>,
    player: Single<(&Activity, &RespawnPoints, &Place), Without<Mount>>,
    mut mounts: OrderedQuery<(Entity, &Id, &mut Mount, &mut Berths, &mut Place, &mut Velocity)>,
    mut events: ResMut<Events>,
) {
    let (activity, respawn_points, player) = *player;
    let meowed = events.has_meow();
    let new_checkpoint = events.of().any(|event| matches!(event, PlayerEvent::Checkpoint { .. }));
    for (entity, id, mut mount, mut berths, mut place, mut velocity) in &mut mounts {
        let has_moved_on = new_checkpoint && berths.follow(respawn_points.checkpoint_id.as_ref());
        let far_from = |spot: Place| spot.at.distance(place.at) > MOUNTS.call_distance;
        let fits_by_player = || Mover::new(&physics, mount.shape(), place.at).fits(respawn_points.safe_ground.at);
        let to = match () {
            () if *activity == Activity::Riding(entity) => continue,
            () if respawn_points.restarted => berths.present,
            () if pits.is_abyss(&physics, place.at) && fits_by_player() => respawn_points.safe_ground,
            () if pits.is_abyss(&physics, place.at) => berths.present,
            () if has_moved_on && far_from(berths.present) => berths.present,
            // A graft that is called comes to the player instead.
            () if mount.graft.is_some() => continue,
            () if meowed && far_from(*player) && place.at.distance(berths.present.at) > 0.5 => berths.present,
            () => continue,
        };
        mount.put(&physics, to, &mut place, &mut velocity);
        events.push(ThingEvent::Returned { target: id.clone() });
    }
}
