//! What sets a loose prop moving: a brush, or a hit.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{Loose, LooseProp, RESTING_SPEED, is_heavy};
use crate::{
    engine::{Bounds, Creature, Events, HitSphere, OrderedQuery, Physics, Place, SpatialIndex, Velocity},
    mechanics::{DamageType, Hits, ThingEvent, tuning::LOOSE},
};

/// Creatures push light props and balls along ahead of them.
pub(super) fn nudge(
    mut physics: ResMut<Physics>,
    creatures: OrderedQuery<(&Place, &HitSphere, &Velocity), (With<Creature>, Without<Loose>)>,
    mut props: OrderedQuery<LooseProp>,
) {
    /// A heavy ball must be pushed before the creature has walked into it, and been stopped.
    const PAWS: f32 = 0.25;
    let moving = creatures.iter().filter(|(.., velocity)| velocity.0.length() > RESTING_SPEED / 2.0);
    let moving = LazyCell::new(|| SpatialIndex::from_iter(moving.map(|it| (it.1.bounds(it.0), it))));
    for mut prop in
        props.iter_mut().filter(|it| it.loose.is_in_play && (it.loose.prop.rolls || !is_heavy(it.loose.mass)))
    {
        let (middle, radius) = (prop.middle(), prop.sphere.radius);
        let reach = radius + PAWS * f32::from(is_heavy(prop.loose.mass));
        for (theirs, their_sphere, their_velocity) in moving.within(Bounds::ball(middle, reach)) {
            let apart = middle - their_sphere.middle(theirs);
            let away = apart.with_y(0.0).normalize_or_zero();
            let closing = their_velocity.0.dot(away);
            if apart.length() < reach + their_sphere.radius && closing > prop.velocity.0.dot(away).max(RESTING_SPEED) {
                let (velocity, spin) = (away * closing * 1.2, if prop.loose.prop.rolls { 1.2 / radius } else { 3.0 });
                prop.throw(velocity.with_y(prop.velocity.0.y), Vec3::Y.cross(away) * closing * spin, &mut physics);
            }
        }
    }
}

/// A hit sends a prop flying, and a beam shatters what is fragile.
pub(super) fn take_knocks(
    hits: Res<Hits>,
    mut props: OrderedQuery<LooseProp>,
    mut physics: ResMut<Physics>,
    mut events: ResMut<Events>,
) {
    for hit in &hits.0 {
        let Some(mut prop) =
            props.get_mut(hit.target).ok().filter(|prop| prop.loose.is_in_play && !prop.loose.tossed.is_running())
        else {
            continue;
        };
        let is_heavy = is_heavy(prop.loose.mass);
        // A beam has no weight behind it, and only topples trifles.
        if is_heavy && !hit.attack.has_weight {
            continue;
        }
        events.push(ThingEvent::Knocked { target: prop.id.clone(), ability: hit.attack.name });
        if prop.is_fragile() && hit.attack.damage_type == DamageType::Fire {
            prop.smash(&mut physics, &mut events);
        } else {
            let speed = LOOSE.knock_speed * if is_heavy { 0.7 } else { 1.0 };
            let velocity = hit.direction * speed + Vec3::Y * LOOSE.knock_lift;
            prop.throw(velocity, Vec3::Y.cross(hit.direction) * speed, &mut physics);
        }
    }
}
