//! Finds what the cat has poked in this tick.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{heading, kinds::Poke};

use super::{Dot, Flashlight, Player, PlayerEvent, tuning::PLAYER};
use crate::{
    engine::{Against, Events, HitSphere, OrderedQuery, Physics, Place, ThingState},
    mechanics::{Pokable, Pokes},
};

pub(crate) fn find_pokes(
    (physics, events, dot): (Res<Physics>, Res<Events>, Res<Dot>),
    cat: Single<(&Place, &HitSphere, Option<&Flashlight>), With<Player>>,
    things: OrderedQuery<(Entity, &Place, &HitSphere, &ThingState), With<Pokable>>,
    mut pokes: ResMut<Pokes>,
) {
    /// A beam ends on the surface of what it hits.
    const DEPTH: f32 = 0.2;
    pokes.0.clear();
    let (place, sphere, flashlight) = *cat;
    let light = flashlight.filter(|light| light.beam.is_some());
    if dot.all().next().is_none() && light.is_none() && events.of::<PlayerEvent>().next().is_none() {
        return;
    }
    let (paw, ahead) = (sphere.middle(place), heading(place.facing));
    for (thing, theirs, their_sphere, _) in things.iter().filter(|(.., state)| !state.is_gone()) {
        let (middle, radius) = (their_sphere.middle(theirs), their_sphere.radius);
        let gap = paw.distance(middle) - radius;
        let is_in_front = gap < 0.0 || (middle - paw).with_y(0.0).normalize_or(ahead).dot(ahead) > 0.2;
        let is_in_beam = |from: Vec3, to: Vec3| {
            let (way, length) = (to - from).normalize_and_length();
            let passes = (from + way * (middle - from).dot(way).clamp(0.0, length + DEPTH)).distance(middle);
            let struck = || physics.ray(from, way, length + DEPTH, Against::Everything).and_then(|hit| hit.owner);
            passes <= radius + 0.01 || struck() == Some(thing)
        };
        let sudden = events.of().filter_map(|event| match *event {
            PlayerEvent::Swat { .. } if is_in_front && gap <= PLAYER.swat.reach => Some(Poke::Swat),
            PlayerEvent::Laser { from, to, .. } | PlayerEvent::Rebound { from, to, .. } if is_in_beam(from, to) => {
                Some(Poke::Laser)
            }
            PlayerEvent::Shockwave { radius, .. } if gap <= radius => Some(Poke::Shock),
            PlayerEvent::Meow { .. } if gap <= PLAYER.life.meow_radius => Some(Poke::Meow),
            _ => None,
        });
        let sees_dot = dot.all().any(|dot| dot.distance(middle) < PLAYER.life.dot_radius);
        // Light that falls on the near side of a thing falls on the thing, whatever solid it is part of.
        let is_lit = light.is_some_and(|light| light.lights(&physics, middle.move_towards(paw, radius), thing));
        pokes.0.extend(
            sudden.chain(sees_dot.then_some(Poke::Dot)).chain(is_lit.then_some(Poke::Light)).map(|poke| (thing, poke)),
        );
    }
}
