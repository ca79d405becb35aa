//! Getting on, staying on and getting off.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::heading;

use super::{Mount, MountEvent, tuning::MOUNTS};
use crate::{
    engine::{Against, Events, HitSphere, Id, Mover, OrderedQuery, Physics, Place, Velocity},
    mechanics::{Effects, InReach, Verb},
    player::{Activity, Button, Controller, Legs},
};

pub(crate) fn get_on_or_off(
    physics: Res<Physics>,
    mounts: OrderedQuery<(&Id, &Mount, &Place)>,
    rider: Single<(&Id, &Controller, &mut Activity, &mut Legs, &mut Place, &mut Velocity), Without<Mount>>,
    mut in_reach: ResMut<InReach>,
    mut events: ResMut<Events>,
) {
    let (id, input, mut activity, mut legs, mut place, mut velocity) = rider.into_inner();
    if let Activity::Riding(mount) = *activity {
        in_reach.verb = Some(Verb::GetOff);
        if input.pressed(Button::Interact) {
            *activity = Activity::Free;
            legs.leap(MOUNTS.dismount_height, &mut velocity.0);
            let way = way_off(&physics, &legs, &place, input.stick());
            legs.jumps.shove(way * MOUNTS.dismount_distance);
            events.extend(
                mounts
                    .get(mount)
                    .map(|(target, ..)| MountEvent::Dismounted { source: id.clone(), target: target.clone() }),
            );
        }
    } else if let Some(used) = in_reach.used
        && let Ok((target, mount, stands)) = mounts.get(used.thing)
    {
        // A mount that can be seen through bars cannot be got on to through them.
        let lift = Vec3::Y * legs.shape().height / 2.0;
        let (way, distance) = (mount.saddle(stands) - place.at).normalize_and_length();
        if physics.sweep(place.at + lift, way, distance, legs.build.crouched_radius * 0.9, Against::Fixed) >= distance {
            (*activity, *legs) = (Activity::Riding(used.thing), Legs::new(legs.build));
            *place = Place { at: mount.saddle(stands), facing: stands.facing };
            events.push(MountEvent::Mounted { source: id.clone(), target: target.clone() });
        }
    }
}

/// Along the stick, or else to a side that has room and ground.
fn way_off(physics: &Physics, legs: &Legs, place: &Place, stick: Vec3) -> Vec3 {
    let mover = Mover::new(physics, legs.shape(), place.at);
    let has_footing = |way: &Vec3| {
        let wanted = place.at + way * MOUNTS.dismount_distance;
        let reached = mover.fly(place.at, wanted - place.at).feet;
        reached.distance(wanted) < 0.05 && mover.fly(reached, Vec3::NEG_Y).ground.is_some()
    };
    let mut sides = [90.0, -90.0, 180.0, 0.0].map(|turn| heading(place.facing + turn)).into_iter();
    stick.try_normalize().or_else(|| sides.find(has_footing)).unwrap_or_default()
}

/// The rider goes where the saddle goes, and shares what the mount is proof against and what its parts lend.
pub(crate) fn carry_rider(
    mounts: OrderedQuery<(&Mount, &Place, &Velocity)>,
    rider: Single<(&Activity, &Legs, &mut Place, &mut Velocity, &mut HitSphere, &mut Effects), Without<Mount>>,
) {
    let (activity, legs, mut place, mut velocity, mut sphere, mut effects) = rider.into_inner();
    let ridden = if let Activity::Riding(mount) = *activity { mounts.get(mount).ok() } else { None };
    effects.proof.clear();
    if let Some((mount, stands, speed)) = ridden {
        effects.proof.extend(mount.gifts().filter_map(|gift| gift.proof).chain(mount.stats.proof));
        mount.gifts().filter_map(|gift| gift.lends).for_each(|effect| effects.apply(effect));
        *place = Place { at: mount.saddle(stands), facing: stands.facing };
        (*velocity, *sphere) = (*speed, HitSphere::standing(legs.shape().height));
    }
}
