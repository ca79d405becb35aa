//! What being hit, hissed at or called on does to a fighter.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds::Effect;

use super::{FightEvent, Fighter, Plan, tuning::FIGHTING};
use crate::{
    engine::{Bounds, Countdown, Events, Id, OrderedQuery, Place, SpatialIndex, Walker},
    mechanics::{Attack, Effects, Health, Hit, Hits, Side},
    player::{Modifiers, Player},
};

/// The first swat takes a cat by surprise. After that it must be caught off balance, as it is after a blow that fails.
pub(crate) fn parry(mut hits: ResMut<Hits>, fighters: OrderedQuery<(&Id, &Fighter)>, mut events: ResMut<Events>) {
    hits.0.retain(|hit| {
        let Some((id, fighter)) = fighters.get(hit.target).ok().filter(|_| hit.attack == Attack::SWAT) else {
            return true;
        };
        let is_off_balance = matches!(fighter.plan, Plan::Recover(_) | Plan::Feint(..) | Plan::Hiss(_) | Plan::Call(_));
        let parries = fighter.guard.is_running() || fighter.poise.is_running() && !is_off_balance;
        events.extend(parries.then(|| FightEvent::Parried { target: id.clone() }));
        !parries
    });
}

/// A hit interrupts its victim and brings the victim's friends, as a call for help does.
pub(crate) fn react_to_hits(
    hits: Res<Hits>,
    mut fighters: OrderedQuery<(&Id, &mut Fighter, &mut Walker, &Health, &Place, &Side)>,
    mut effects: OrderedQuery<&mut Effects>,
    sides: OrderedQuery<&Side>,
    mut events: ResMut<Events>,
) {
    let (tuning, mut alarms) = (&*FIGHTING, Vec::new());
    for hit in hits.0.iter().filter(|hit| hit.source.is_none_or(|source| sides.get(source) != sides.get(hit.target))) {
        if hit.attack == Attack::HISS {
            effects.get_mut(hit.target).into_iter().for_each(|mut it| it.apply(Effect::Cowed));
        }
        let striker = hit.source.filter(|_| hit.amount > 0.0).and_then(|source| fighters.get_mut(source).ok());
        striker.into_iter().for_each(|(_, mut it, ..)| it.guard = Countdown(tuning.follow_through));
        let Ok((id, mut victim, mut walker, health, place, side)) = fighters.get_mut(hit.target) else { continue };
        if health.points <= 0.0 && !victim.is_beaten() {
            (victim.plan, victim.target) = (Plan::Limp(Countdown(tuning.licking_wounds)), None);
            events.push(FightEvent::Beaten { target: id.clone() });
        }
        let Some(attacker) = hit.source else { continue };
        if !victim.is_beaten() && !victim.poise.is_running() {
            (victim.plan, victim.poise) =
                (Plan::Flinch(Countdown(tuning.flinch_seconds)), Countdown(tuning.poise_seconds));
        }
        victim.guard = Countdown(tuning.guard_seconds.max(victim.guard.0));
        if matches!(victim.plan, Plan::Flinch(_)) {
            walker.shove(hit.direction * tuning.knockback_speed);
        }
        alarms.push((place.at, *side, attacker));
    }
    let calls = fighters.iter().filter(|(_, fighter, ..)| matches!(fighter.plan, Plan::Call(_)));
    alarms.extend(calls.filter_map(|(_, fighter, _, _, place, side)| Some((place.at, *side, fighter.target?))));
    let alarms: SpatialIndex<_> = alarms.into_iter().map(|alarm| (Bounds::point(alarm.0), alarm)).collect();
    for (_, mut friend, _, _, place, own_side) in fighters.iter_mut().filter(|_| !alarms.is_empty()) {
        let near = alarms.near(place.at, tuning.call_range);
        let heard = near.filter(|(at, side, _)| side == own_side && place.at.distance(*at) < tuning.call_range);
        heard.last().into_iter().for_each(|(.., enemy)| friend.resent(*enemy));
    }
}

/// In a fight the player's meow is a hiss, and a practised one cows the foes nearby.
pub(crate) fn hiss_back(
    player: Single<(Entity, &Id, &Place, &Modifiers), With<Player>>,
    fighters: OrderedQuery<(Entity, &Fighter, &Place, &Side)>,
    mut out_of_breath: Local<Countdown>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (source, id, place, modifiers) = *player;
    out_of_breath.tick();
    if !events.has_meow() || !fighters.iter().any(|(_, fighter, ..)| fighter.target == Some(source)) {
        return;
    }
    events.push(FightEvent::Hiss { source: id.clone() });
    if modifiers.hiss_cows && !out_of_breath.is_running() {
        *out_of_breath = Countdown(FIGHTING.hiss_again_after);
        let foes = fighters
            .iter()
            .filter(|(.., theirs, side)| **side != Side::Player && theirs.at.distance(place.at) < FIGHTING.hiss_range);
        let hiss =
            |target| Hit { target, source: Some(source), attack: Attack::HISS, amount: 0.0, direction: Vec3::ZERO };
        hits.0.extend(foes.map(|(target, ..)| hiss(target)));
    }
}
