//! No mount is lost for good. One that falls is put beside the player, and one that is called or left behind goes to its berth.
//! A graft that is called comes to the player instead.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{Kind, Level};

use super::Mount;
use crate::{
    Event, Id, Progress,
    event::Events,
    fighting::Danger,
    motion::{Mover, Velocity},
    physics::Physics,
    player::{Activity, Refuges},
    things::{Place, Roster},
    tuning::TUNING,
    zones::Zones,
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

    /// Gives each mount the berths that the level has for it.
    pub fn assign(world: &mut World, level: &Level, roster: &Roster) {
        for thing in &level.things {
            if let Kind::Berth(berth) = &thing.kind
                && let Some(mut berths) = world.get_mut::<Self>(roster.0[berth.mount.as_str()])
            {
                berths.by_checkpoint.insert(berth.checkpoint.clone(), Place::of(thing));
            }
        }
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
    (mount.ground, mount.wall, *velocity) = (None, None, Velocity::default());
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
            () if mount.graft.is_some() => continue,
            () if meowed && far_from(*player) && place.at.distance(berths.present.at) > 0.5 => berths.present,
            () => continue,
        };
        put(&physics, to, &mut mount, &mut place, &mut velocity);
        events.push(Event::Returned { target: id.clone() });
    }
}

/// A meow brings the favourite graft from anywhere, unless the meow is a hiss.
pub(crate) fn come_when_called(
    physics: Res<Physics>,
    danger: Danger,
    player: Single<(&Activity, &Refuges), Without<Mount>>,
    mut mounts: Query<(Entity, &Id, &mut Mount, &mut Place, &mut Velocity)>,
    (mut progress, mut events): (ResMut<Progress>, ResMut<Events>),
) {
    let (activity, refuges) = *player;
    let is_calling = events.0.contains(&Event::Meow) && !danger.is_present();
    for (entity, id, mut mount, mut place, mut velocity) in mounts.iter_mut().filter(|it| it.2.graft.is_some()) {
        let (spot, is_favourite) = (refuges.safe_ground, progress.chimeras.favourite.as_deref() == Some(id.as_str()));
        if *activity == Activity::Riding(entity) && !is_favourite {
            progress.chimeras.favourite = Some(id.to_string());
        }
        let is_far = spot.at.distance(place.at) > TUNING.chimera.called_beyond;
        if is_calling && is_favourite && is_far && !matches!(activity, Activity::Riding(_)) {
            // It steps aside from where the cat is, and so never lands beyond a wall or an edge.
            let mover = Mover::new(&physics, mount.shape(), spot.at);
            let at = mover.tread(mover.make_room(spot.at), level::heading(spot.facing + 90.0) * 1.1).feet;
            put(&physics, Place { at, ..spot }, &mut mount, &mut place, &mut velocity);
            events.push(Event::Returned { target: id.clone() });
        }
    }
}
