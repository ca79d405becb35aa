//! Things that are thrown.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::{
    DT, Event, Id, State,
    event::Events,
    health::{Attack, Health, Hit, Hits, Side},
    motion::Velocity,
    newcomers::Newcomers,
    physics::{Against, Physics},
    spatial::SpatialIndex,
    things::{Bulk, Countdown, Creature, Place},
};

const GRAVITY: f32 = 9.81;
const RADIUS: f32 = 0.08;
const LONGEST_FLIGHT: Countdown = Countdown(5.0);

#[derive(Component, Clone, Copy)]
pub(crate) struct Projectile {
    pub thrower: Entity,
    pub side: Side,
    pub attack: Attack,
    pub damage: f32,
}

#[derive(Component)]
pub(crate) struct Airtime(Countdown);

impl Projectile {
    /// Lobs it from one point to another, at `speed` over the ground. `kind` is also its prop.
    pub fn lob(self, kind: &str, from: Vec3, to: Vec3, speed: f32, newcomers: &mut Newcomers) {
        let seconds = (from.distance(to) / speed).max(DT);
        let velocity = (to - from) / seconds + Vec3::Y * GRAVITY * seconds / 2.0;
        let id = newcomers.fresh_id(&format!("{kind}#thrown"));
        let place = Place { at: from, facing: level::facing_of(velocity) };
        let parts = (self, Bulk { lift: 0.0, radius: RADIUS }, Velocity(velocity), Airtime(LONGEST_FLIGHT));
        newcomers.add(id, kind, place, State::Moving).insert(parts);
    }
}

pub(crate) fn fly(
    mut newcomers: Newcomers,
    mut missiles: Query<(&Id, &Projectile, &mut Place, &mut Velocity, &mut Airtime), Without<Creature>>,
    creatures: Query<(Entity, &Place, &Bulk, &Side, &State), (With<Creature>, With<Health>)>,
    physics: Res<Physics>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let targets = LazyCell::new(|| SpatialIndex::from_iter(creatures.iter().map(|it| (it.2.bounds(it.1), it))));
    for (id, missile, mut place, mut velocity, mut airtime) in &mut missiles {
        velocity.0.y -= GRAVITY * DT;
        let (direction, distance) = (velocity.0 * DT).normalize_and_length();
        let wall = physics.ray(place.at, direction, distance + RADIUS, Against::Everything);
        place.at += direction * wall.map_or(distance, |wall| (wall.distance - RADIUS).max(0.0));
        let victim = targets.near(place.at, RADIUS).find(|(_, theirs, bulk, side, state)| {
            **side != missile.side && !state.is_gone() && bulk.middle(theirs).distance(place.at) < bulk.radius + RADIUS
        });
        if let Some(&(target, ..)) = victim {
            let (source, direction) = (Some(missile.thrower), direction.with_y(0.0).normalize_or_zero());
            hits.0.push(Hit { target, source, attack: missile.attack, amount: missile.damage, direction });
        }
        if airtime.0.tick() || victim.is_some() || wall.is_some() {
            let at = place.at;
            events.push(if missile.attack == Attack::Spell { Event::SpellBurst { at } } else { Event::Splat { at } });
            newcomers.remove(id);
        }
    }
}
