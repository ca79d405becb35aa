//! What being hit, hissed at or called on does to a fighter.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{Fighter, Plan};
use crate::{
    Effect, Event, Id,
    crowd::Walker,
    effects::Effects,
    event::Events,
    health::{Attack, Health, Hit, Hits, Side},
    player::Knacks,
    things::{Countdown, Place},
    tuning::TUNING,
};

/// A hit interrupts its victim and brings the victim's friends, as a call for help does.
pub(crate) fn react(
    hits: Res<Hits>,
    mut fighters: Query<(&Id, &mut Fighter, &mut Walker, &mut Health, &Place, &Side)>,
    mut effects: Query<&mut Effects>,
    sides: Query<&Side>,
    mut events: ResMut<Events>,
) {
    let (tuning, mut alarms) = (&TUNING.fight, Vec::new());
    for hit in hits.0.iter().filter(|hit| hit.source.is_none_or(|source| sides.get(source) != sides.get(hit.target))) {
        if hit.attack == Attack::Hiss {
            effects.get_mut(hit.target).into_iter().for_each(|mut it| it.apply(Effect::Cowed));
        }
        let Ok((id, mut victim, mut walker, mut health, place, side)) = fighters.get_mut(hit.target) else { continue };
        if health.points <= 0.0 && !victim.is_beaten() {
            (victim.plan, victim.target) = (Plan::Limp(Countdown(tuning.licking_wounds)), None);
            events.push(Event::Beaten { target: id.clone() });
        }
        let Some(attacker) = hit.source else { continue };
        if !victim.is_beaten() && !victim.poise.is_running() {
            (victim.plan, victim.poise) =
                (Plan::Flinch(Countdown(tuning.flinch_seconds)), Countdown(tuning.poise_seconds));
        }
        if hit.attack == Attack::Swat {
            health.guard = Countdown(tuning.guard_seconds);
        }
        walker.shove(hit.direction * tuning.knockback_speed);
        alarms.push((place.at, *side, attacker));
    }
    let calls = fighters.iter().filter(|(_, fighter, ..)| matches!(fighter.plan, Plan::Call(_)));
    alarms.extend(calls.filter_map(|(_, fighter, _, _, place, side)| Some((place.at, *side, fighter.target?))));
    for (at, side, enemy) in alarms {
        let friends = fighters
            .iter_mut()
            .filter(|(.., place, theirs)| **theirs == side && place.at.distance(at) < tuning.call_range);
        friends.for_each(|(_, mut friend, ..)| friend.resent(enemy));
    }
}

/// In a fight the player's meow is a hiss, and a practised one cows the foes nearby.
pub(crate) fn hiss_back(
    player: Single<(Entity, &Id, &Place, &Knacks)>,
    fighters: Query<(Entity, &Fighter, &Place, &Side)>,
    mut out_of_breath: Local<Countdown>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (source, id, place, knacks) = *player;
    out_of_breath.tick();
    if !events.0.contains(&Event::Meow) || !fighters.iter().any(|(_, fighter, ..)| fighter.target == Some(source)) {
        return;
    }
    events.push(Event::Hiss { source: id.clone() });
    if knacks.cows && !out_of_breath.is_running() {
        *out_of_breath = Countdown(TUNING.fight.hiss_again_after);
        let foes = fighters.iter().filter(|(.., theirs, side)| {
            **side != Side::Player && theirs.at.distance(place.at) < TUNING.fight.hiss_range
        });
        let hiss =
            |target| Hit { target, source: Some(source), attack: Attack::Hiss, amount: 0.0, direction: Vec3::ZERO };
        hits.0.extend(foes.map(|(target, ..)| hiss(target)));
    }
}
