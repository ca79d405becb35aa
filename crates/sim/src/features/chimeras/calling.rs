//! A graft comes when it is called.

use bevy_ecs::prelude::*;

use super::{Chimeras, tuning::CHIMERAS};
use crate::{
    engine::{Events, Id, Mover, OrderedQuery, Physics, Place, Velocity},
    features::talk::Talk,
    features::{fighting::Danger, mounts::Mount},
    mechanics::ThingEvent,
    player::{Activity, RespawnPoints},
};

/// A meow brings the favourite graft from anywhere, unless the meow is a hiss or a part of a scene.
pub(crate) fn come_when_called(
    physics: Res<Physics>,
    (danger, talk): (Danger, Res<Talk>),
    player: Single<(&Activity, &RespawnPoints), Without<Mount>>,
    mut mounts: OrderedQuery<(Entity, &Id, &mut Mount, &mut Place, &mut Velocity)>,
    (mut chimeras, mut events): (ResMut<Chimeras>, ResMut<Events>),
) {
    let (activity, respawn_points) = *player;
    let is_calling = events.has_meow() && !danger.is_present() && !talk.is_on();
    for (entity, id, mut mount, mut place, mut velocity) in mounts.iter_mut().filter(|it| it.2.graft.is_some()) {
        let (spot, is_favourite) = (respawn_points.safe_ground, chimeras.favourite.as_deref() == Some(id.as_str()));
        if *activity == Activity::Riding(entity) && !is_favourite {
            chimeras.favourite = Some(id.to_string());
        }
        let is_far = spot.at.distance(place.at) > CHIMERAS.chimera.called_beyond;
        if is_calling && is_favourite && is_far && !matches!(activity, Activity::Riding(_)) {
            // It steps aside from where the cat is, and so never lands beyond a wall or an edge.
            let mover = Mover::new(&physics, mount.shape(), spot.at);
            let at = mover.tread(mover.make_room(spot.at), level::heading(spot.facing + 90.0) * 1.1).feet;
            mount.put(&physics, Place { at, ..spot }, &mut place, &mut velocity);
            events.push(ThingEvent::Returned { target: id.clone() });
        }
    }
}
