//! Who fights whom, and where each stands to do it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading, turn_between};

use super::{Combatant, Fighter, tuning::FIGHTING};
use crate::{
    engine::{Bounds, OrderedQuery, Place, SpatialIndex, ThingState},
    mechanics::{Health, Side},
};

/// Ticks from one choosing to the next.
const EVERY: u32 = 12;

struct Candidate {
    entity: Entity,
    at: Vec3,
    side: Side,
    /// Whom it is fighting, and how many are fighting it.
    target: Option<Entity>,
    attackers: u32,
}

/// They choose one after another, so that each knows how many have already picked a target.
pub(crate) fn choose_targets(
    combatants: OrderedQuery<(Entity, &Place, &Side, &Health, &ThingState), With<Combatant>>,
    mut fighters: OrderedQuery<(Entity, &mut Fighter, &Place, &Side)>,
    mut ticks: Local<u32>,
) {
    *ticks = ticks.wrapping_add(1);
    if *ticks % EVERY != 1 || fighters.is_empty() {
        return;
    }
    let standing = combatants.iter().filter(|(.., health, state)| health.points > 0.0 && !state.is_in_opening());
    let candidates = standing.map(|(entity, place, side, ..)| {
        let target = fighters.get(entity).ok().and_then(|(_, fighter, ..)| fighter.target);
        Candidate { entity, at: place.at, side: *side, target, attackers: 0 }
    });
    let mut candidates: Vec<_> = candidates.collect();
    let index = candidates.iter().map(|candidate| Bounds::point(candidate.at)).zip(0..).collect();

    let mut rings = BTreeMap::<usize, Vec<(f32, Entity)>>::new();
    for (entity, mut fighter, place, side) in &mut fighters {
        let is_in_the_fight = !fighter.is_beaten() && combatants.contains(entity);
        let chosen = is_in_the_fight.then(|| fighter.best_of(&candidates, &index, entity, place.at, *side)).flatten();
        fighter.target = chosen.map(|index| candidates[index].entity);
        if let Some(index) = chosen {
            candidates[index].attackers += 1;
            rings.entry(index).or_default().push((facing_of(place.at - candidates[index].at), entity));
        }
    }
    for ring in rings.into_values() {
        let company = ring.len();
        for (entity, station) in stations(ring) {
            if let Ok((_, mut fighter, ..)) = fighters.get_mut(entity) {
                (fighter.station, fighter.company) = (station, company);
            }
        }
    }
}

impl Fighter {
    fn best_of(
        &self,
        candidates: &[Candidate],
        index: &SpatialIndex<usize>,
        own: Entity,
        at: Vec3,
        side: Side,
    ) -> Option<usize> {
        let (tuning, enemy) = (&*FIGHTING, self.grudge.map(|(enemy, _)| enemy));
        let range = if enemy.is_some() { tuning.call_range } else { tuning.detect_range };
        let near = index.near(at, range).map(|index| (*index, &candidates[*index]));
        let costs = near.filter(|(_, it)| it.side != side).filter_map(|(index, it)| {
            let (distance, is_enemy) = (it.at.distance(at), enemy == Some(it.entity));
            let threat = f32::from(is_enemy) + f32::from(it.target == Some(own));
            let cost = distance + it.attackers as f32 * tuning.crowding_cost
                - threat * tuning.threat_worth
                - f32::from(self.target == Some(it.entity)) * tuning.loyalty_worth;
            (distance <= if is_enemy { range } else { tuning.detect_range }).then_some((cost, index))
        });
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, index)| index)
    }
}

/// Fans attackers out in the order in which they already stand. A few keep to one side, where the camera has them all.
fn stations(mut ring: Vec<(f32, Entity)>) -> impl Iterator<Item = (Entity, Vec3)> {
    let (tuning, count) = (&*FIGHTING, ring.len() as f32);
    let middle = facing_of(ring.iter().map(|(bearing, _)| heading(*bearing)).sum());
    ring.sort_by(|a, b| turn_between(middle, a.0).total_cmp(&turn_between(middle, b.0)));
    let step = tuning.ring_step.min(360.0 / count);
    let radius = tuning.ring_radius.max(tuning.elbow_room / step.to_radians());
    let station = move |rank: usize| heading(middle + (rank as f32 - (count - 1.0) / 2.0) * step) * radius;
    ring.into_iter().enumerate().map(move |(rank, (_, entity))| (entity, station(rank)))
}
