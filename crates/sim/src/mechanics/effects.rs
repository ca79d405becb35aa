//! Conditions that linger on a creature. What each does is data, in `content/tuning/effects.toml`.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{kinds::Effect, props};

use super::{
    health::{Attack, Health, Hit, Hits},
    tuning::{EFFECTS, EffectTuning},
};
use crate::engine::{Countdown, DT, Events, Id, OrderedQuery, Phase, Registry, ThingState, Walker, declare_events};

declare_events! {
    pub enum EffectEvent {
        EffectBegan { target: Id, effect: Effect },
        EffectEnded { target: Id, effect: Effect },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .systems(Phase::EffectsAct, hurt_and_heal)
        .systems(Phase::CrowdPlans, set_walkers_speed)
        .systems(Phase::Aftermath, wear_off)
        .describe(|effects: &Effects, thing, _| thing.effects = effects.seconds_left());
}

#[derive(Component, Default)]
pub(crate) struct Effects {
    lingering: BTreeMap<Effect, Lingering>,
    /// Those that the last events told of.
    announced: BTreeSet<Effect>,
    /// Those that cannot take hold, for as long as they are here.
    pub proof: BTreeSet<Effect>,
}

struct Lingering {
    left: Countdown,
    /// Until it next hurts. `None` once it has hurt for the last time.
    sting: Option<Countdown>,
}

fn condition(effect: Effect) -> &'static EffectTuning {
    &EFFECTS[&effect]
}

impl Effects {
    /// Brings an effect on for its full time, unless something wards it off.
    pub fn apply(&mut self, effect: Effect) {
        self.apply_for(effect, condition(effect).seconds);
    }

    pub fn apply_for(&mut self, effect: Effect, seconds: f32) {
        let wards = |had: &EffectTuning| had.ends.contains(&effect) || (had.shields && condition(effect).harms());
        // A stun that could be renewed would never let its victim leave.
        let runs_its_course = condition(effect).stuns && self.has(effect);
        if self.proof.contains(&effect) || self.conditions().any(wards) || runs_its_course {
            return;
        }
        condition(effect).ends.iter().for_each(|ended| self.end(*ended));
        let fresh = Lingering { left: Countdown::default(), sting: Some(Countdown(DT)) };
        self.lingering.entry(effect).or_insert(fresh).left = Countdown(seconds);
    }

    pub fn end(&mut self, effect: Effect) {
        self.lingering.remove(&effect);
    }

    pub fn end_all(&mut self) {
        self.lingering.clear();
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.lingering.contains_key(&effect)
    }

    fn conditions(&self) -> impl Iterator<Item = &'static EffectTuning> {
        self.lingering.keys().copied().map(condition)
    }

    pub fn any(&self, holds: impl Fn(&EffectTuning) -> bool) -> bool {
        !self.lingering.is_empty() && self.conditions().any(holds)
    }

    pub fn speed_factor(&self) -> f32 {
        self.conditions().filter_map(|condition| condition.speed).product()
    }

    pub fn jump_factor(&self) -> f32 {
        self.conditions().filter_map(|condition| condition.jump).product()
    }

    pub fn seconds_left(&self) -> Vec<(Effect, f32)> {
        self.lingering.iter().map(|(effect, lingering)| (*effect, lingering.left.0)).collect()
    }
}

/// Hurts and heals. An effect that hurts does so as it begins, and again at its interval if it has one.
pub(crate) fn hurt_and_heal(mut creatures: OrderedQuery<(Entity, &mut Effects, &mut Health)>, mut hits: ResMut<Hits>) {
    for (target, mut effects, mut health) in
        creatures.iter_mut().filter(|(_, effects, _)| !effects.lingering.is_empty())
    {
        for (effect, lingering) in &mut effects.lingering {
            let condition = condition(*effect);
            if condition.heals > 0.0 && health.points > 0.0 {
                health.heal(condition.heals * DT);
            }
            if let Some(hurt) = &condition.hurt
                && lingering.sting.as_mut().is_some_and(Countdown::tick)
            {
                lingering.sting = hurt.every.map(Countdown);
                let attack = Attack::new(&hurt.name, hurt.damage_type);
                hits.0.push(Hit { target, source: None, attack, amount: hurt.amount, direction: Vec3::ZERO });
            }
        }
    }
}

fn set_walkers_speed(mut walkers: OrderedQuery<(&Effects, &mut Walker)>) {
    walkers.iter_mut().for_each(|(effects, mut walker)| walker.speed_factor = effects.speed_factor());
}

/// Ends the effects whose time is up, and reports those that began or ended in this tick.
pub(crate) fn wear_off(mut creatures: OrderedQuery<(&Id, &mut Effects, &ThingState)>, mut events: ResMut<Events>) {
    let affected = |effects: &Effects| !effects.lingering.is_empty() || !effects.announced.is_empty();
    for (id, effects, state) in creatures.iter_mut().filter(|(_, effects, _)| affected(effects)) {
        let Effects { lingering, announced, proof } = effects.into_inner();
        lingering.retain(|effect, it| !it.left.tick() && !state.is_gone() && !proof.contains(effect));
        for effect in announced.extract_if(.., |effect| !lingering.contains_key(effect)) {
            events.push(EffectEvent::EffectEnded { target: id.clone(), effect });
        }
        for effect in lingering.keys().copied().filter(|effect| announced.insert(*effect)) {
            events.push(EffectEvent::EffectBegan { target: id.clone(), effect });
        }
    }
}

/// What eating does to a body.
pub(crate) fn nourish(item: &props::Item, health: &mut Health, effects: &mut Effects) {
    health.heal(item.heals);
    item.cures.iter().for_each(|effect| effects.end(*effect));
    item.gives.into_iter().for_each(|effect| effects.apply(effect));
}
