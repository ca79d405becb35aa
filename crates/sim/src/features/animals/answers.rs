//! What an animal decides to do.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{animals::Answer, facing_of, heading, kinds::Poke};

use super::{Animal, AnimalEvent, Plan, tuning::ANIMALS};
use crate::{
    engine::{Countdown, Events, Id, OrderedQuery, Place, RandomStreams, ThingIndex, ThingState, Velocity},
    features::machines::Switches,
    mechanics::{Pokes, Sort, ThingEvent},
    player::{Dot, Flashlight, Mouth, Player},
};

/// Brings each on and takes it off, and moves its home. One that has not yet stirred begins in its new one.
pub(super) fn follow_switches(
    switches: Switches<Animal>,
    mut animals: OrderedQuery<(&mut Animal, &mut Place, &mut ThingState)>,
) {
    for (mut animal, mut place, mut state) in &mut animals {
        let has_moved = |(with, _): &mut (Vec<Entity>, Vec3)| with.iter().all(|switch| switches.is_on(*switch));
        if let Some((_, home)) = animal.move_house.take_if(has_moved) {
            place.at = if animal.is_perched.is_none() { home } else { place.at };
            animal.home = home;
        }
        match (animal.supply.flows(|switch| switches.is_on(switch)), *state == ThingState::AWAY) {
            (true, true) => (*state, place.at, animal.plan) = (ThingState::GRAZE, animal.home, Plan::Graze),
            (false, false) => *state = ThingState::AWAY,
            _ => {}
        }
    }
}

impl Animal {
    fn answer(&self) -> Option<Answer> {
        if let Plan::Answer { answer, .. } = self.plan { Some(answer) } else { None }
    }

    /// Whether it is in the middle of something that nothing interrupts.
    fn is_committed(&self) -> bool {
        matches!(
            self.answer(),
            Some(Answer::Fly | Answer::Leap | Answer::Hide | Answer::Faint | Answer::Roll | Answer::Butt)
        )
    }
}

pub(super) fn notice_the_cat(
    (pokes, dot, index): (Res<Pokes>, Res<Dot>, Res<ThingIndex>),
    cat: Single<(&Place, &Velocity, &Mouth, Option<&Flashlight>), With<Player>>,
    things: OrderedQuery<(&Place, &Sort)>,
    mut animals: OrderedQuery<(Entity, &Id, &mut Animal, &Place, &ThingState)>,
    (mut streams, mut events): (ResMut<RandomStreams>, ResMut<Events>),
) {
    /// Metres along the flashlight's beam at which those that love light dance.
    const IN_THE_BEAM: f32 = 2.0;
    let (cat, Velocity(velocity), mouth, flashlight) = *cat;
    let bait = things.iter_many(mouth.0).next().map(|(_, sort)| sort.0);
    let smashed = events
        .of()
        .find_map(|event| if let ThingEvent::Smashed { target } = event { index.get(target.as_str()) } else { None });
    let smash = things.iter_many(smashed).next().map(|(place, _)| place.at);
    let is_rushing = velocity.xz().length() > ANIMALS.alarming_speed;

    for (entity, id, mut animal, place, _) in animals.iter_mut().filter(|it| !it.4.is_gone() && !it.2.is_committed()) {
        let (species, distance) = (animal.species, place.at.distance(cat.at));
        // One that loves light keeps to a lit cat, even as the beam swings away.
        let is_drawn = species.answers.get(&Poke::Light) == Some(&Answer::Chase)
            && distance < ANIMALS.tempted_within
            && flashlight.is_some_and(|light| light.beam.is_some());
        let poked = pokes.of(entity).chain(is_drawn.then_some(Poke::Light)).find_map(|poke| {
            // Both are a zap.
            let answer =
                species.answers.get(&poke).or(species.answers.get(&Poke::Laser).filter(|_| poke == Poke::Shock))?;
            Some((Some(poke), *answer))
        });
        let is_tempted =
            distance < ANIMALS.tempted_within && species.craves.iter().any(|craved| Some(craved.as_str()) == bait);
        let is_startled = is_rushing && distance < ANIMALS.startled_within
            || smash.is_some_and(|smash| smash.distance(place.at) < 2.0 * ANIMALS.startled_within);
        let is_at_ease = animal.answer().is_none_or(|answer| matches!(answer, Answer::Stare | Answer::Sidle));
        let unasked = match () {
            () if is_tempted => Some(Answer::Approach),
            () if is_startled && is_at_ease => Some(species.crowded),
            () if distance < species.personal_space && is_at_ease && animal.is_perched == Some(true) => {
                Some(species.crowded)
            }
            () if distance < species.personal_space && is_at_ease => Some(Answer::Sidle),
            () => None,
        };
        let Some((poke, answer)) = poked.or(unasked.map(|answer| (None, answer))) else { continue };
        let is_lasting = matches!(poke, None | Some(Poke::Dot | Poke::Light));
        if is_lasting && animal.answer() == Some(Answer::Flee) {
            continue;
        }
        let away = facing_of(
            place.at - if poke == Some(Poke::Dot) { dot.nearest_to(place.at).unwrap_or(cat.at) } else { cat.at },
        );
        let beam = flashlight.and_then(|light| light.beam).map(|(from, along)| from + along * IN_THE_BEAM);
        let at = match answer {
            Answer::Flee => {
                let swerve = streams.of("animals").between([-ANIMALS.scatter_angle, ANIMALS.scatter_angle]);
                place.at + heading(away + swerve) * species.run_speed * ANIMALS.seconds[&answer]
            }
            Answer::Sidle => place.at + heading(away) * species.personal_space.max(1.0),
            Answer::Chase if poke == Some(Poke::Light) => beam.unwrap_or(cat.at),
            Answer::Chase | Answer::Stare if poke == Some(Poke::Dot) => dot.nearest_to(place.at).unwrap_or(cat.at),
            Answer::Stare | Answer::Call | Answer::Approach | Answer::Butt | Answer::Chase => cat.at,
            Answer::Fly | Answer::Leap | Answer::Hide | Answer::Faint | Answer::Roll => place.at,
        };
        if !is_lasting || animal.answer() != Some(answer) {
            events.push(AnimalEvent::Reacted { source: id.clone(), poke, answer });
        }
        let seconds = ANIMALS.seconds[&answer];
        (animal.plan, animal.left) = (Plan::Answer { answer, at, seconds }, Countdown(seconds));
    }
}
