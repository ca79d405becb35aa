//! What a fighter does next.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{Blow, Combatant, FightEvent, Fighter, Plan, tuning::FIGHTING};
use crate::{
    engine::{Countdown, Events, Id, OrderedQuery, Physics, Place, RandomStream, RandomStreams, ThingState, Walker},
    mechanics::{Attack, Effects, Health, Hit, Hits},
};

/// A fighter's target, as it is now.
struct Foe<'a> {
    entity: Entity,
    at: Vec3,
    /// From the fighter to it.
    way: Vec3,
    in_sight: bool,
    breather: &'a mut Countdown,
}

/// What one tick of a fight did to the target.
enum Outcome {
    Landed(Blow),
    Hissed,
}

pub(crate) fn fight(
    physics: Res<Physics>,
    mut fighters: OrderedQuery<(Entity, &Id, &mut Fighter, &mut Walker, &Place, &mut Health, &mut ThingState)>,
    mut combatants: OrderedQuery<(&Place, &mut Combatant)>,
    effects: OrderedQuery<&Effects>,
    (mut streams, mut hits, mut events): (ResMut<RandomStreams>, ResMut<Hits>, ResMut<Events>),
) {
    let random = streams.of("fighting");
    for (_, mut combatant) in &mut combatants {
        combatant.breather.tick();
    }
    for (source, id, mut fighter, mut walker, place, mut health, mut state) in &mut fighters {
        fighter.pass_time();
        if !fighter.is_busy() {
            continue;
        }
        let before = fighter.plan;
        if !fighter.is_beaten() && effects.get(source).is_ok_and(|effects| effects.any(|condition| condition.stuns)) {
            fighter.plan = Plan::Flinch(Countdown(FIGHTING.flinch_seconds));
        }
        let foe = fighter.target.and_then(|entity| {
            let (theirs, combatant) = combatants.get_mut(entity).ok()?;
            let in_sight = physics.in_sight(place.at + Vec3::Y * 0.3, theirs.at + Vec3::Y * 0.3, None);
            let breather = &mut combatant.into_inner().breather;
            Some(Foe { entity, at: theirs.at, way: theirs.at - place.at, in_sight, breather })
        });
        let target = foe.as_ref().map(|foe| foe.entity);
        match (fighter.act(foe, place, &mut walker, &mut health, random), target) {
            (Some(Outcome::Landed(blow)), Some(target)) => {
                let attack = if blow == Blow::Swipe { Attack::SWIPE } else { Attack::SPRING };
                let amount = FIGHTING.blow(blow).damage * fighter.temper.strength;
                hits.0.push(Hit { target, source: Some(source), attack, amount, direction: heading(place.facing) });
            }
            (Some(Outcome::Hissed), Some(target)) => {
                hits.0.push(Hit {
                    target,
                    source: Some(source),
                    attack: Attack::HISS,
                    amount: 0.0,
                    direction: Vec3::ZERO,
                });
            }
            _ => {}
        }
        events.extend(announce(id, before, fighter.plan));
        *state = fighter.state();
    }
}

fn announce(id: &Id, before: Plan, now: Plan) -> Option<FightEvent> {
    let source = id.clone();
    match now {
        _ if std::mem::discriminant(&before) == std::mem::discriminant(&now) => None,
        Plan::WindUp(..) => Some(FightEvent::WindUp { source }),
        Plan::Strike(..) => Some(FightEvent::Strike { source }),
        Plan::Feint(to, _) => Some(FightEvent::Feint { source, to }),
        Plan::Hiss(_) => Some(FightEvent::Hiss { source }),
        Plan::Call(_) => Some(FightEvent::CallForHelp { source }),
        _ => None,
    }
}

impl Fighter {
    fn pass_time(&mut self) {
        for timer in [&mut self.rest, &mut self.poise, &mut self.guard] {
            timer.tick();
        }
        self.grudge.take_if(|(_, left)| left.tick());
        if self.target.is_some() {
            self.feint_in.iter_mut().chain(&mut self.whim_in).for_each(|timer| _ = timer.tick());
        }
    }

    fn act(
        &mut self,
        foe: Option<Foe>,
        place: &Place,
        walker: &mut Walker,
        health: &mut Health,
        random: &mut RandomStream,
    ) -> Option<Outcome> {
        let (tuning, mut outcome) = (&*FIGHTING, None);
        let facing = foe.as_ref().map(|foe| facing_of(foe.way));
        let is_within = |reach: f32| foe.as_ref().is_some_and(|foe| foe.in_sight && foe.way.length() < reach);
        let next = match &mut self.plan {
            Plan::Circle => foe.and_then(|foe| self.circle(foe, place.at, walker, random)),
            Plan::Close(_) if is_within(tuning.swipe.reach) => {
                Some(Plan::WindUp(Blow::Swipe, Countdown(tuning.swipe.wind_up)))
            }
            Plan::Close(left) => {
                walker.head_for(foe.map_or(place.at, |foe| foe.at), tuning.run_speed);
                left.tick().then_some(Plan::Circle)
            }
            Plan::WindUp(blow, left) => {
                // It commits to its line, which is the moment to step off it.
                walker.stand(facing.filter(|_| left.0 > tuning.commit_seconds));
                left.tick().then_some(Plan::Strike(*blow, Countdown(tuning.blow(*blow).seconds), false))
            }
            Plan::Strike(blow, left, landed) => {
                let (ahead, strike) = (heading(place.facing), tuning.blow(*blow));
                walker.bolt(ahead * strike.speed);
                let is_ahead = foe.as_ref().is_some_and(|foe| foe.way.normalize_or(ahead).dot(ahead) > 0.55);
                outcome = (is_ahead && is_within(strike.reach) && !*landed).then_some(Outcome::Landed(*blow));
                *landed |= outcome.is_some();
                left.tick().then_some(Plan::Recover(Countdown(strike.recovery)))
            }
            Plan::Feint(to, left) => (walker.head_for(*to, tuning.run_speed) || left.tick()).then_some(Plan::Circle),
            Plan::Hiss(left) => {
                walker.stand(facing);
                let is_over = left.tick();
                outcome = (is_over && is_within(tuning.hiss_range)).then_some(Outcome::Hissed);
                is_over.then_some(Plan::Circle)
            }
            Plan::Recover(left) | Plan::Flinch(left) | Plan::Call(left) => {
                walker.stand(None);
                left.tick().then_some(Plan::Circle)
            }
            Plan::Limp(left) => (walker.head_for(self.home, tuning.limp_speed) && left.tick()).then(|| {
                health.points = health.most;
                Plan::Circle
            }),
        };
        self.plan = next.unwrap_or(self.plan);
        outcome
    }

    /// Keeps its station until something is due.
    fn circle(&mut self, foe: Foe, at: Vec3, walker: &mut Walker, random: &mut RandomStream) -> Option<Plan> {
        let (tuning, distance) = (&*FIGHTING, foe.way.length());
        let is_close = foe.in_sight && distance < self.station.length() + 1.0;
        let station = if foe.in_sight { foe.at + self.station } else { foe.at };
        walker.head_for(station, if is_close { tuning.circle_speed } else { tuning.run_speed });
        walker.look(facing_of(foe.way));

        let mut is_due = |timer: &mut Option<Countdown>, every| {
            timer.get_or_insert_with(|| Countdown(random.between(every)));
            timer.take_if(|timer| is_close && !timer.is_running()).is_some()
        };
        if is_due(&mut self.feint_in, tuning.feint_every) {
            let to = at + heading(facing_of(foe.way) + 180.0) * tuning.feint_distance;
            return Some(Plan::Feint(to, Countdown(2.0 * tuning.feint_distance / tuning.run_speed)));
        }
        // A cat that has been swatted hits back, as soon as the last cat's blow is past.
        if self.poise.is_running()
            && distance < tuning.ring_radius
            && foe.in_sight
            && foe.breather.0 < tuning.swipe.wind_up
        {
            *foe.breather = Countdown(tuning.breather);
            return Some(Plan::Close(Countdown(tuning.breather)));
        }
        if !is_close || self.rest.is_running() || foe.breather.is_running() {
            return None;
        }
        let has_a_whim = is_due(&mut self.whim_in, tuning.whim_every);
        // It waits for all the others to have had their turn.
        let rest = random.between(self.temper.rest).max(self.company as f32 * tuning.breather - tuning.breather / 2.0);
        (self.rest, *foe.breather) = (Countdown(rest), Countdown(tuning.breather));
        Some(match (has_a_whim, random.between([0.0, 1.0])) {
            (true, ..0.6) => Plan::Hiss(Countdown(tuning.hiss_seconds)),
            (true, _) => Plan::Call(Countdown(tuning.call_seconds)),
            (false, roll) if roll < self.temper.springs && distance > tuning.swipe.reach => {
                Plan::WindUp(Blow::Spring, Countdown(tuning.spring.wind_up))
            }
            _ => Plan::Close(Countdown(tuning.breather)),
        })
    }
}
