//! The laser button: a beam from a dry cat, a shockwave from a wet one.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Button, facing_of, heading};

use super::{Activity, Charge, Legs};
use crate::{
    Effect, Event, Id, State,
    command::Input,
    effects::Effects,
    event::Events,
    health::{Attack, Hit, Hits, Shockable, Side},
    physics::Physics,
    senses::trace_beam,
    things::{Bulk, Creature, Place},
    tuning::TUNING,
};

enum Discharge {
    Laser,
    Shockwave { radius: f32 },
}

/// Touching water of any depth makes the cat wet.
fn discharge(legs: &Legs, effects: &Effects) -> Discharge {
    match () {
        () if legs.swimming => Discharge::Shockwave { radius: TUNING.shockwave.swimming_radius },
        () if effects.has(Effect::Wet) => Discharge::Shockwave { radius: TUNING.shockwave.wet_radius },
        () => Discharge::Laser,
    }
}

#[derive(bevy_ecs::query::QueryData)]
pub(crate) struct Target {
    entity: Entity,
    id: &'static Id,
    place: &'static Place,
    bulk: &'static Bulk,
    state: &'static State,
    side: Option<&'static Side>,
    is_creature: Has<Creature>,
    shockable: Has<Shockable>,
}

impl TargetItem<'_, '_> {
    fn middle(&self) -> Vec3 {
        self.bulk.middle(self.place)
    }
}

pub(crate) fn zap(
    input: Res<Input>,
    physics: Res<Physics>,
    cat: Single<(Entity, &Activity, &Effects, &Bulk, &mut Charge, &mut Legs, &mut Place)>,
    others: Query<Target, Without<Legs>>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (source, activity, effects, bulk, mut charge, mut legs, mut place) = cat.into_inner();
    if !input.pressed(Button::Laser) || !activity.can_act() {
        return;
    }
    let source = Some(source);
    if !charge.try_spend() {
        return events.push(Event::Fizzle);
    }
    let targets = others.iter().filter(|other| !other.state.is_gone() && other.side != Some(&Side::Player));

    match discharge(&legs, effects) {
        Discharge::Laser => {
            let (from, ahead) = (legs.eyes(&place), heading(place.facing));
            let along = input.aim_from(from, ahead);
            let direction = along.with_y(0.0).normalize_or(ahead);
            if activity.stands_alone() {
                place.facing = facing_of(direction);
            }

            let balls = targets.filter(|other| other.is_creature).map(|it| (it.entity, it.middle(), it.bulk.radius));
            let end = trace_beam(&physics, from, along, TUNING.laser.range, balls);
            let amount = TUNING.laser.damage;
            hits.0.extend(end.target.map(|target| Hit { target, source, attack: Attack::Laser, amount, direction }));
            events.push(Event::Laser { from, to: end.point, struck: end.struck });
            if activity.stands_alone() && legs.is_airborne() && legs.jumps.try_backflip(-direction) {
                events.push(Event::Backflip);
            }
        }
        Discharge::Shockwave { radius } => {
            let centre = bulk.middle(&place);
            let mut shocked: Vec<_> =
                targets.filter(|it| it.shockable && it.middle().distance(centre) <= radius).collect();
            shocked.sort_by(|a, b| {
                a.middle().distance(centre).total_cmp(&b.middle().distance(centre)).then(a.id.cmp(b.id))
            });
            events.push(Event::Shockwave { radius });
            events.0.extend(shocked.iter().take(TUNING.shockwave.arcs).map(|it| Event::Arc { target: it.id.clone() }));
            hits.0.extend(shocked.iter().map(|it| Hit {
                target: it.entity,
                source,
                attack: Attack::Shockwave,
                amount: TUNING.shockwave.damage,
                direction: (it.middle() - centre).with_y(0.0).normalize_or_zero(),
            }));
        }
    }
}
