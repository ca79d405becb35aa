//! What becomes of prey under a paw, a laser or a shockwave.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3Swizzles;

use super::{HuntEvent, Plan, Prey, escape::Escape, terrain::PreyTerrain, tuning::HUNTING};
use crate::{
    engine::{Countdown, Events, Id, OrderedQuery, Place, ThingState},
    mechanics::{Attack, Hits, InReach, Usable, Verb},
    player::{Activity, Modifiers, Player},
};

/// The prey that companions have run down in this tick, each with its catcher.
#[derive(Resource, Default)]
pub(crate) struct Grabs(pub BTreeMap<Entity, Id>);

/// A pounce, a swat or a companion catches prey. A laser chars it, and a shockwave stuns a fish.
pub(crate) fn catch(
    mut commands: Commands,
    (hits, in_reach, mut grabs): (Res<Hits>, Res<InReach>, ResMut<Grabs>),
    around: PreyTerrain,
    cat: Single<(&Id, &Place, &Activity, &Modifiers), With<Player>>,
    mut all: OrderedQuery<(Entity, &Id, &mut Prey, &Place, &mut ThingState)>,
    mut events: ResMut<Events>,
) {
    let ((hunter, cat, activity, modifiers), tuning) = (*cat, &*HUNTING);
    for (entity, id, mut prey, place, mut state) in
        all.iter_mut().filter(|(_, _, prey, _, state)| prey.is_edible() && !state.is_gone())
    {
        let attack = hits.0.iter().find(|hit| hit.target == entity).map(|hit| hit.attack);
        let way = place.at - cat.at;
        let is_pounced_on =
            matches!(activity, Activity::Pouncing(_)) && way.xz().length() < tuning.catch_radius && way.y.abs() < 0.8;
        let is_grabbed =
            is_pounced_on || attack == Some(Attack::SWAT) || in_reach.was_used(entity) || grabs.0.contains_key(&entity);
        let is_fish = prey.is_fish();

        if is_grabbed && prey.species.escape == Escape::Shed && !prey.is_spent {
            prey.is_spent = true;
            prey.bolt(place.at, cat.at, &around);
            events.push(HuntEvent::Shed { target: id.clone() });
        } else if is_grabbed && !prey.has_just_shed() {
            *state = ThingState::TAKEN;
            let source = grabs.0.get(&entity).unwrap_or(hunter).clone();
            events.push(HuntEvent::Caught { source, target: id.clone(), item: prey.name.to_owned() });
        } else if attack == Some(Attack::SHOCKWAVE) && is_fish
            || attack == Some(Attack::LASER) && modifiers.beam_stuns_prey
        {
            (prey.plan, prey.alertness) = (Plan::Stunned(Countdown(tuning.stunned_seconds)), 0.0);
            commands.entity(entity).insert(Usable::point(Verb::Take));
        } else if matches!(attack, Some(Attack::LASER | Attack::SHOCKWAVE)) {
            (prey.plan, prey.alertness) = (Plan::Charred(Countdown(tuning.charred_seconds)), 0.0);

            events.push(HuntEvent::Charred { target: id.clone() });
        } else if *state == ThingState::STUNNED && prey.is_at_ease() {
            commands.entity(entity).remove::<Usable>();
        }
    }
    grabs.0.clear();
}
