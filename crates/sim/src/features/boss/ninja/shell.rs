//! What others can do to him, and what his bulk does to them.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::facing_of;

use super::Ninja;
use crate::{
    engine::{Countdown, DT, Events, Id, Mover, OrderedQuery, Physics, Place, ThingState},
    features::{
        boss::{BossEvent, tuning::BOSS},
        fighting::FightEvent,
    },
    mechanics::{Attack, Hits},
    player::{Activity, Legs, PLAYER, Player},
};

/// A hiss ends his grudge and hurries him on. Once in each wind-up, it also sets that back.
pub(crate) fn heed_hisses(
    player: Single<&Id, With<Player>>,
    mut ninjas: OrderedQuery<(&Id, &mut Ninja, &ThingState)>,
    mut events: ResMut<Events>,
) {
    if !events.has_meow() {
        return;
    }
    for (id, ninja, state) in ninjas.iter_mut().filter(|(_, ninja, _)| ninja.is_roused) {
        let (ninja, tuning) = (ninja.into_inner(), &BOSS.ninja);
        let mut is_goaded = std::mem::take(&mut ninja.grudge).is_running();
        ninja.hurry = Countdown(tuning.hurry_seconds);
        if let (ThingState::WIND_UP, Some(threat), false) = (*state, &mut ninja.status.threat, ninja.is_held_up) {
            threat.wound -= tuning.hiss_holds_up / tuning.wind_ups[&threat.name];
            (ninja.is_held_up, is_goaded) = (true, true);
        }
        events.push(FightEvent::Hiss { source: player.clone() });
        events.extend(is_goaded.then(|| BossEvent::Goaded { target: id.clone() }));
    }
}

/// Only magic really hurts him, and most while he reels.
pub(crate) fn turn_hits_aside(
    mut hits: ResMut<Hits>,
    mut ninjas: OrderedQuery<(&Id, &mut Ninja, &ThingState)>,
    mut events: ResMut<Events>,
) {
    let tuning = &BOSS.ninja;
    hits.0.retain_mut(|hit| {
        let Ok((id, mut ninja, state)) = ninjas.get_mut(hit.target) else { return true };
        hit.amount *= if *state == ThingState::STUNNED { tuning.reeling_factor } else { 1.0 };
        match hit.attack {
            Attack::SPELL => true,
            Attack::SWAT if !ninja.flinch.is_running() => {
                (ninja.flinch, hit.amount) = (Countdown(tuning.flinch_seconds), hit.amount * tuning.swat_share);
                true
            }
            _ => {
                events.push(BossEvent::Glanced { target: id.clone() });
                false
            }
        }
    });
}

/// Nobody stands inside him or on him, a blocking tank faces him, and his heavy blows throw it back.
pub(crate) fn shoulder_aside(
    (physics, hits): (Res<Physics>, Res<Hits>),
    ninjas: OrderedQuery<&Place, With<Ninja>>,
    player: Single<(Entity, &Activity, &mut Legs, &mut Place), Without<Ninja>>,
) {
    /// Metres a second, which no run outdoes.
    const FASTEST: f32 = 12.0;
    let ((tank, activity, mut legs, mut place), tuning) = (player.into_inner(), &BOSS.ninja);
    for ninja in &ninjas {
        let offset = place.at - ninja.at;
        let away = offset.with_y(0.0).normalize_or(Vec3::X);
        let overlap = tuning.radius + legs.shape().radius - offset.with_y(0.0).length();
        if overlap > 0.0 && offset.y.abs() < tuning.height && activity.stands_alone() {
            let by = away * overlap.min(FASTEST * DT);
            place.at = Mover::new(&physics, legs.shape(), place.at).fly(place.at, by).feet;
        }
        if *activity == Activity::Blocking {
            place.turn_towards(facing_of(-away), PLAYER.feel.turn_speed);
        }
    }
    for hit in hits.0.iter().filter(|hit| hit.target == tank && activity.stands_alone()) {
        if let Attack::STOMP | Attack::CHARGE | Attack::RUMBLE = hit.attack {
            legs.jumps.shove(hit.direction * tuning.throws_back);
        }
    }
}
