//! The laser button: a beam from a dry cat, a shockwave from a wet one.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading, kinds::Effect};

use super::{
    Player, PlayerEvent,
    activity::Activity,
    charge::Charge,
    input::{Button, Controller},
    legs::Legs,
    modifiers::{Modifiers, Spark},
    rebounds::{chain, ricochet},
    tuning::PLAYER,
};
use crate::{
    engine::{Creature, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingState},
    mechanics::{Attack, Effects, Hit, Hits, Shockable, Side, trace_beam},
};

enum Discharge {
    Laser,
    Shockwave { radius: f32 },
}

/// Touching water of any depth makes the cat wet.
fn discharge(legs: &Legs, effects: &Effects, spark: Option<Spark>) -> Discharge {
    let width = if spark == Some(Spark::WideWave) { PLAYER.sparks.wide_wave } else { 1.0 };
    match () {
        () if legs.swimming => Discharge::Shockwave { radius: PLAYER.shockwave.swimming_radius * width },
        () if effects.has(Effect::Wet) => Discharge::Shockwave { radius: PLAYER.shockwave.wet_radius * width },
        () => Discharge::Laser,
    }
}

#[derive(bevy_ecs::query::QueryData)]
pub(crate) struct LaserTarget {
    entity: Entity,
    id: &'static Id,
    place: &'static Place,
    sphere: &'static HitSphere,
    state: &'static ThingState,
    side: Option<&'static Side>,
    is_creature: Has<Creature>,
    shockable: Has<Shockable>,
}

impl LaserTargetItem<'_, '_> {
    fn middle(&self) -> Vec3 {
        self.sphere.middle(self.place)
    }
}

pub(crate) fn fire(
    physics: Res<Physics>,
    cat: Single<
        (&Id, &Controller, Entity, &Activity, &Effects, &HitSphere, &mut Charge, &mut Legs, &mut Place, &Modifiers),
        With<Player>,
    >,
    others: OrderedQuery<LaserTarget, Without<Player>>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (id, input, source, activity, effects, sphere, mut charge, mut legs, mut place, modifiers) = cat.into_inner();
    if !input.pressed(Button::Laser) || !activity.can_act() {
        return;
    }
    let source = Some(source);
    if !charge.try_spend() {
        return events.push(PlayerEvent::Fizzle { source: id.clone() });
    }
    let targets = others.iter().filter(|other| !other.state.is_gone() && other.side != Some(&Side::Player));

    match discharge(&legs, effects, modifiers.spark) {
        Discharge::Laser => {
            let (from, ahead) = (legs.eyes(&place), heading(place.facing));
            let along = input.aim_from(from, ahead);
            let direction = along.with_y(0.0).normalize_or(ahead);
            if activity.stands_alone() {
                place.facing = facing_of(direction);
            }

            let balls = targets.filter(|other| other.is_creature).map(|it| (it.entity, it.middle(), it.sphere.radius));
            let balls: Vec<_> = balls.collect();
            let end = trace_beam(&physics, from, along, PLAYER.laser.range, balls.iter().copied());
            let amount = PLAYER.laser.damage;
            hits.0.extend(end.target.map(|target| Hit { target, source, attack: Attack::LASER, amount, direction }));
            events.push(PlayerEvent::Laser { source: id.clone(), from, to: end.point, struck: end.struck });
            let onward = match modifiers.spark {
                Some(Spark::Ricochet) => ricochet(&physics, from, along, end, &balls).into_iter().collect(),
                Some(Spark::Chain) => chain(&physics, end, &balls),
                _ => Vec::new(),
            };
            for (from, to) in std::iter::once(&end).chain(&onward).zip(&onward) {
                hits.0.extend(to.target.map(|target| Hit { target, source, attack: Attack::LASER, amount, direction }));
                events.push(PlayerEvent::Rebound { source: id.clone(), from: from.point, to: to.point });
            }
            if activity.stands_alone() && legs.is_airborne() && legs.jumps.try_backflip(-direction) {
                events.push(PlayerEvent::Backflip { source: id.clone() });
            }
        }
        Discharge::Shockwave { radius } => {
            let centre = sphere.middle(&place);
            let mut shocked: Vec<_> =
                targets.filter(|it| it.shockable && it.middle().distance(centre) <= radius).collect();
            shocked.sort_by(|a, b| {
                a.middle().distance(centre).total_cmp(&b.middle().distance(centre)).then(a.id.cmp(b.id))
            });
            events.push(PlayerEvent::Shockwave { source: id.clone(), radius });
            events.extend(
                shocked
                    .iter()
                    .take(PLAYER.shockwave.arcs)
                    .map(|it| PlayerEvent::Arc { source: id.clone(), target: it.id.clone() }),
            );
            hits.0.extend(shocked.iter().map(|it| Hit {
                target: it.entity,
                source,
                attack: Attack::SHOCKWAVE,
                amount: PLAYER.shockwave.damage,
                direction: (it.middle() - centre).with_y(0.0).normalize_or_zero(),
            }));
        }
    }
}
