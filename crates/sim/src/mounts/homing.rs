//! No mount is lost for good. One that falls is put beside the player, and one that is called or left behind goes to its berth.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{Kind, Level, Thing};

use super::Mount;
use crate::{
    Event, Id,
    event::Events,
    motion::{Mover, Velocity},
    physics::Physics,
    player::{Activity, Refuges},
    things::Place,
    tuning::TUNING,
    zones::Zones,
};

#[derive(Component)]
pub(crate) struct Berths {
    /// Its place for a checkpoint that has none of its own: the last that it had.
    present: Place,
    by_checkpoint: BTreeMap<String, Place>,
}

impl Berths {
    pub fn of(mount: &Thing, level: &Level) -> Self {
        let berths = level.things.iter().filter_map(|thing| match &thing.kind {
            Kind::Berth(berth) if berth.mount == mount.id => Some((berth.checkpoint.clone(), Place::of(thing))),
            _ => None,
        });
        Self { present: Place::of(mount), by_checkpoint: berths.collect() }
    }

    /// True if the checkpoint has a berth for this mount.
    fn follow(&mut self, checkpoint: Option<&Id>) -> bool {
        let berth = checkpoint.and_then(|id| self.by_checkpoint.get(id.as_str()));
        self.present = berth.copied().unwrap_or(self.present);
        berth.is_some()
    }
}

fn put(physics: &Physics, to: Place, mount: &mut Mount, place: &mut Place, velocity: &mut Velocity) {
    *place = Place { at: Mover::new(physics, mount.shape(), to.at).make_room(to.at), ..to };
    (mount.ground, *velocity) = (None, Velocity::default());
}

/// For a play that begins at a checkpoint.
pub(crate) fn go_to_berths(
    physics: Res<Physics>,
    refuges: Single<&Refuges>,
    mut mounts: Query<(&mut Mount, &mut Berths, &mut Place, &mut Velocity)>,
) {
    for (mut mount, mut berths, mut place, mut velocity) in &mut mounts {
        berths.follow(refuges.checkpoint_id.as_ref());
        put(&physics, berths.present, &mut mount, &mut place, &mut velocity);
    }
}

pub(crate) fn come_back(
    physics: Res<Physics>,
    zones: Res<Zones>,
    player: Single<(&Activity, &Refuges, &Place), Without<Mount>>,
    mut mounts: Query<(Entity, &Id, &mut Mount, &mut Berths, &mut Place, &mut Velocity)>,
    mut events: ResMut<Events>,
) {
    let (activity, refuges, player) = *player;
    let meowed = events.0.contains(&Event::Meow);
    let new_checkpoint = events.0.iter().any(|event| matches!(event, Event::Checkpoint { .. }));
    for (entity, id, mut mount, mut berths, mut place, mut velocity) in &mut mounts {
        let has_moved_on = new_checkpoint && berths.follow(refuges.checkpoint_id.as_ref());
        let far_from = |spot: Place| spot.at.distance(place.at) > TUNING.life.mount_call_distance;
        let fits_by_player = || Mover::new(&physics, mount.shape(), place.at).fits(refuges.safe_ground.at);
        let to = match () {
            () if *activity == Activity::Riding(entity) => continue,
            () if refuges.restarted => berths.present,
            () if zones.is_abyss(&physics, place.at) && fits_by_player() => refuges.safe_ground,
            () if zones.is_abyss(&physics, place.at) => berths.present,
            () if has_moved_on && far_from(berths.present) => berths.present,
            () if meowed && far_from(*player) && place.at.distance(berths.present.at) > 0.5 => berths.present,
            () => continue,
        };
        put(&physics, to, &mut mount, &mut place, &mut velocity);
        events.push(Event::Returned { target: id.clone() });
    }
}
