//! Things that are thrown.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{
    ThingEvent,
    health::{Attack, Health, Hit, Hits, Side},
};
use crate::engine::{
    Against, Countdown, Creature, DT, Events, GameEvent, HitSphere, Id, OrderedQuery, Phase, Physics, Place, Registry,
    SpatialIndex, Spawner, ThingKind, ThingState, Velocity,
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
    /// The event for where its flight ends.
    pub impact: fn(Vec3) -> GameEvent,
}

#[derive(Component)]
pub(crate) struct Airtime(Countdown);

/// The part of a snapshot that says that a thing is a missile. It looks like the prop that its kind names.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Missile;

pub(super) fn register(game: &mut Registry) {
    game.systems(Phase::MissilesFly, fly).describe(|_: &Projectile, thing, _| thing.add(Missile));
}

impl Projectile {
    /// One that ends with a splat.
    pub fn new(thrower: Entity, side: Side, attack: Attack, damage: f32) -> Self {
        Self { thrower, side, attack, damage, impact: |at| ThingEvent::Splat { at }.into() }
    }

    /// Lobs it from one point to another, at `speed` over the ground.
    pub fn lob(self, kind: ThingKind, from: Vec3, to: Vec3, speed: f32, spawner: &mut Spawner) {
        let seconds = (from.distance(to) / speed).max(DT);
        let velocity = (to - from) / seconds + Vec3::Y * GRAVITY * seconds / 2.0;
        let id = spawner.fresh_id(&format!("{}#thrown", kind.name()));
        let place = Place { at: from, facing: level::facing_of(velocity) };
        let parts = (self, HitSphere { lift: 0.0, radius: RADIUS }, Velocity(velocity), Airtime(LONGEST_FLIGHT));
        spawner.add(id, kind, place, ThingState::MOVING).insert(parts);
    }
}

/// Moves each missile, until it meets a solid or a creature of another side.
pub(crate) fn fly(
    mut spawner: Spawner,
    mut missiles: OrderedQuery<(&Id, &Projectile, &mut Place, &mut Velocity, &mut Airtime), Without<Creature>>,
    creatures: OrderedQuery<(Entity, &Place, &HitSphere, &Side, &ThingState), (With<Creature>, With<Health>)>,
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
        let victim = targets.near(place.at, RADIUS).find(|(_, theirs, sphere, side, state)| {
            **side != missile.side
                && !state.is_gone()
                && sphere.middle(theirs).distance(place.at) < sphere.radius + RADIUS
        });
        if let Some(&(target, ..)) = victim {
            let (source, direction) = (Some(missile.thrower), direction.with_y(0.0).normalize_or_zero());
            hits.0.push(Hit { target, source, attack: missile.attack, amount: missile.damage, direction });
        }
        if airtime.0.tick() || victim.is_some() || wall.is_some() {
            events.push((missile.impact)(place.at));
            spawner.remove(id);
        }
    }
}
