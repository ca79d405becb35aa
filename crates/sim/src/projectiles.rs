//! Things that are thrown.

use bevy_ecs::prelude::*;
use glam::Vec3;

use crate::{
    DT, Event, Id, State,
    event::Events,
    health::{Attack, Health, Hit, Hits, Side},
    motion::Velocity,
    physics::{Against, Physics},
    things::{Bulk, Countdown, Creature, KindName, Place, Roster},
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

/// How many have been thrown, which gives each its id.
#[derive(Resource, Default)]
pub(crate) struct Launched(u64);

impl Projectile {
    /// A command that lobs it from one point to another, at `speed` over the ground. `kind` is also its prop.
    pub fn lob(self, kind: &'static str, from: Vec3, to: Vec3, speed: f32) -> impl Command {
        move |world: &mut World| {
            let seconds = (from.distance(to) / speed).max(DT);
            let velocity = (to - from) / seconds + Vec3::Y * GRAVITY * seconds / 2.0;
            world.resource_mut::<Launched>().0 += 1;
            let id = Id::from(format!("{kind}#thrown{}", world.resource::<Launched>().0).as_str());
            let place = Place { at: from, facing: level::facing_of(velocity) };
            let parts = (id.clone(), KindName(kind.into()), place, Bulk { lift: 0.0, radius: RADIUS }, State::Moving);
            let entity = world.spawn((self, parts, Velocity(velocity), Airtime(LONGEST_FLIGHT))).id();
            world.resource_mut::<Roster>().0.insert(id, entity);
        }
    }
}

pub(crate) fn fly(
    mut commands: Commands,
    mut missiles: Query<(Entity, &Id, &Projectile, &mut Place, &mut Velocity, &mut Airtime), Without<Creature>>,
    creatures: Query<(Entity, &Place, &Bulk, &Side, &State), (With<Creature>, With<Health>)>,
    physics: Res<Physics>,
    mut roster: ResMut<Roster>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    for (entity, id, missile, mut place, mut velocity, mut airtime) in &mut missiles {
        velocity.0.y -= GRAVITY * DT;
        let (direction, distance) = (velocity.0 * DT).normalize_and_length();
        let wall = physics.ray(place.at, direction, distance + RADIUS, Against::Everything);
        place.at += direction * wall.map_or(distance, |wall| (wall.distance - RADIUS).max(0.0));
        let victim = creatures.iter().find(|(_, theirs, bulk, side, state)| {
            **side != missile.side && !state.is_gone() && bulk.middle(theirs).distance(place.at) < bulk.radius + RADIUS
        });
        if let Some((target, ..)) = victim {
            let (source, direction) = (Some(missile.thrower), direction.with_y(0.0).normalize_or_zero());
            hits.0.push(Hit { target, source, attack: missile.attack, amount: missile.damage, direction });
        }
        if airtime.0.tick() || victim.is_some() || wall.is_some() {
            events.push(Event::Splat { at: place.at });
            roster.0.remove(id);
            commands.entity(entity).despawn();
        }
    }
}
