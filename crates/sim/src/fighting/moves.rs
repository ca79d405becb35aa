//! What a fighter does next.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{Blow, Combatant, Fighter, Plan};
use crate::{
    Event, Id, State,
    crowd::Walker,
    effects::Effects,
    event::Events,
    game::Dice,
    health::{Attack, Health, Hit, Hits},
    physics::Physics,
    things::{Countdown, Place},
    tuning::TUNING,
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
    mut fighters: Query<(Entity, &Id, &mut Fighter, &mut Walker, &Place, &mut Health, &mut State)>,
    mut combatants: Query<(&Place, &mut Combatant)>,
    effects: Query<&Effects>,
    (mut dice, mut hits, mut events): (ResMut<Dice>, ResMut<Hits>, ResMut<Events>),
) {
    for (_, mut combatant) in &mut combatants {
        combatant.breather.tick();
    }
    for (source, id, mut fighter, mut walker, place, mut health, mut state) in &mut fighters {
        fighter.pass_time(&mut health);
        if !fighter.is_busy() {
            continue;
        }
        let before = fighter.plan;
        if !fighter.is_beaten() && effects.get(source).is_ok_and(|effects| effects.any(|condition| condition.stuns)) {
            fighter.plan = Plan::Flinch(Countdown(TUNING.fight.flinch_seconds));
        }
        let foe = fighter.target.and_then(|entity| {
            let (theirs, combatant) = combatants.get_mut(entity).ok()?;
            let in_sight = physics.in_sight(place.at + Vec3::Y * 0.3, theirs.at + Vec3::Y * 0.3, None);
            let breather = &mut combatant.into_inner().breather;
            Some(Foe { entity, at: theirs.at, way: theirs.at - place.at, in_sight, breather })
        });
        let target = foe.as_ref().map(|foe| foe.entity);
        match (fighter.act(foe, place, &mut walker, &mut health, &mut dice), target) {
            (Some(Outcome::Landed(blow)), Some(target)) => {
                let (attack, amount) = (Attack::Claws(blow), TUNING.fight.blow(blow).damage * fighter.mettle.strength);
                hits.0.push(Hit { target, source: Some(source), attack, amount, direction: heading(place.facing) });
            }
            (Some(Outcome::Hissed), Some(target)) => {
                hits.0.push(Hit {
                    target,
                    source: Some(source),
                    attack: Attack::Hiss,
                    amount: 0.0,
                    direction: Vec3::ZERO,
                });
            }
            _ => {}
        }
        events.0.extend(announce(id, before, fighter.plan));
        *state = fighter.state();
    }
}

fn announce(id: &Id, before: Plan, now: Plan) -> Option<Event> {
    let source = id.clone();
    match now {
        _ if std::mem::discriminant(&before) == std::mem::discriminant(&now) => None,
        Plan::WindUp(..) => Some(Event::WindUp { source }),
        Plan::Strike(..) => Some(Event::Strike { source }),
        Plan::Feint(to, _) => Some(Event::Feint { source, to }),
        Plan::Hiss(_) => Some(Event::Hiss { source }),
        Plan::Call(_) => Some(Event::CallForHelp { source }),
        _ => None,
    }
}

impl Fighter {
    fn pass_time(&mut self, health: &mut Health) {
        for timer in [&mut self.rest, &mut self.poise, &mut health.guard] {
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
        dice: &mut Dice,
    ) -> Option<Outcome> {
        let (tuning, mut outcome) = (&TUNING.fight, None);
        let facing = foe.as_ref().map(|foe| facing_of(foe.way));
        let is_within = |reach: f32| foe.as_ref().is_some_and(|foe| foe.in_sight && foe.way.length() < reach);
        let next = match &mut self.plan {
            Plan::Circle => foe.and_then(|foe| self.circle(foe, place.at, walker, dice)),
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
    fn circle(&mut self, foe: Foe, at: Vec3, walker: &mut Walker, dice: &mut Dice) -> Option<Plan> {
        let (tuning, distance) = (&TUNING.fight, foe.way.length());
        let is_close = foe.in_sight && distance < self.station.length() + 1.0;
        let station = if foe.in_sight { foe.at + self.station } else { foe.at };
        walker.head_for(station, if is_close { tuning.circle_speed } else { tuning.run_speed });
        walker.look(facing_of(foe.way));

        let mut is_due = |timer: &mut Option<Countdown>, every| {
            timer.get_or_insert_with(|| Countdown(dice.between(every)));
            timer.take_if(|timer| is_close && !timer.is_running()).is_some()
        };
        if is_due(&mut self.feint_in, tuning.feint_every) {
            let to = at + heading(facing_of(foe.way) + 180.0) * tuning.feint_distance;
            return Some(Plan::Feint(to, Countdown(2.0 * tuning.feint_distance / tuning.run_speed)));
        }
        if !is_close || self.rest.is_running() || foe.breather.is_running() {
            return None;
        }
        let has_a_whim = is_due(&mut self.whim_in, tuning.whim_every);
        (self.rest, *foe.breather) = (Countdown(dice.between(self.mettle.rest)), Countdown(tuning.breather));
        Some(match (has_a_whim, dice.between([0.0, 1.0])) {
            (true, ..0.6) => Plan::Hiss(Countdown(tuning.hiss_seconds)),
            (true, _) => Plan::Call(Countdown(tuning.call_seconds)),
            (false, roll) if roll < self.mettle.springs && distance > tuning.swipe.reach => {
                Plan::WindUp(Blow::Spring, Countdown(tuning.spring.wind_up))
            }
            _ => Plan::Close(Countdown(tuning.breather)),
        })
    }
}
