//! What becomes of prey under a paw, a laser or a shockwave.

use bevy_ecs::prelude::*;
use glam::Vec3Swizzles;
use level::Skill;

use super::{Plan, Prey, escape::Escape, terrain::Surroundings};
use crate::{
    Event, Id, State, Verb, WORDS,
    health::{Attack, Hits},
    interaction::{InReach, Usable},
    life::{Affairs, Feat, Happening},
    player::Activity,
    things::{Countdown, Place},
    tuning::{LIFE, TUNING},
};

/// The prey that companions have run down in this tick.
#[derive(Resource, Default)]
pub(crate) struct Grabs(pub Vec<Entity>);

pub(crate) fn catch(
    mut commands: Commands,
    (hits, in_reach, mut grabs): (Res<Hits>, Res<InReach>, ResMut<Grabs>),
    around: Surroundings,
    cat: Single<(&Place, &Activity)>,
    mut all: Query<(Entity, &Id, &mut Prey, &Place, &mut State)>,
    mut affairs: Affairs,
) {
    let ((cat, activity), tuning) = (*cat, &TUNING.hunt);
    for (entity, id, mut prey, place, mut state) in
        all.iter_mut().filter(|(_, _, prey, _, state)| prey.is_edible() && !state.is_gone())
    {
        let attack = hits.0.iter().find(|hit| hit.target == entity).map(|hit| hit.attack);
        let way = place.at - cat.at;
        let is_pounced_on =
            matches!(activity, Activity::Pouncing(_)) && way.xz().length() < tuning.catch_radius && way.y.abs() < 0.8;
        let is_grabbed =
            is_pounced_on || attack == Some(Attack::Swat) || in_reach.was_used(entity) || grabs.0.contains(&entity);
        let is_fish = prey.is_fish();

        if is_grabbed && prey.species.escape == Escape::Shed && !prey.is_spent {
            prey.is_spent = true;
            prey.bolt(place.at, cat.at, &around);
            affairs.events.push(Event::Shed { target: id.clone() });
        } else if is_grabbed && !prey.has_just_shed() {
            *state = State::Taken;
            affairs.events.push(Event::Caught { target: id.clone(), item: prey.name.to_owned() });
            affairs.bag_catch(prey.name, place);
            affairs.practise(Skill::Hunting, LIFE.skills.for_a_catch * u32::from(!grabs.0.contains(&entity)));
        } else if attack == Some(Attack::Shockwave) && is_fish {
            (prey.plan, prey.alertness) = (Plan::Stunned(Countdown(tuning.stunned_seconds)), 0.0);
            commands.entity(entity).insert(Usable::point(Verb::Take));
        } else if matches!(attack, Some(Attack::Laser | Attack::Shockwave)) {
            (prey.plan, prey.alertness) = (Plan::Charred(Countdown(tuning.charred_seconds)), 0.0);
            affairs.life().tally.add(Feat::Charred);
            affairs.events.push(Event::Charred { target: id.clone() });
        } else if *state == State::Stunned && prey.is_at_ease() {
            commands.entity(entity).remove::<Usable>();
        }
    }
    grabs.0.clear();
}

impl Affairs<'_, '_> {
    fn bag_catch(&mut self, species: &str, place: &Place) {
        if self.life().tally.caught(species) == 0 {
            self.note(Happening::FirstCatch, [WORDS.item(species)]);
        }
        if let Some(region) = self.stage.0.land.region_at(place.at.xz()) {
            self.progress.life.stock.take(region, species, LIFE.prey.catch_toll);
        }
        self.life().tally.add_catch(species);
        self.carry(species);
    }
}
