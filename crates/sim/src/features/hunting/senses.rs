//! What prey sees, hears and smells of the cat.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Weather, facing_of, heading, kinds::Effect};

use super::{
    HuntEvent, Plan, Prey,
    pounce::Stalker,
    terrain::PreyTerrain,
    tuning::{HUNTING, Presence},
};
use crate::{
    engine::{CurrentLevel, DT, Events, HitSphere, Id, OrderedQuery, Place, ThingState, Velocity},
    mechanics::{Effects, Sky, is_night},
    player::{Flashlight, Legs, Modifiers, PLAYER},
};

/// Degrees a second at which suspicious prey turns to look.
const TURN_SPEED: f32 = 160.0;

pub(crate) fn posture(state: ThingState, velocity: Vec3, stalker: &Stalker) -> Presence {
    let postures = &HUNTING.postures;
    match state {
        // A well-wiggled pounce is over before it is noticed.
        ThingState::POUNCE if stalker.is_ready() => Presence::default(),
        ThingState::WIGGLE => postures.wiggling,
        ThingState::CROUCH if velocity.length() < 0.1 => postures.frozen,
        ThingState::CROUCH => postures.creeping,
        ThingState::IDLE
        | ThingState::SIT
        | ThingState::DOZE
        | ThingState::TALK
        | ThingState::KNEAD
        | ThingState::DEAD => postures.standing,
        ThingState::BLOCK | ThingState::LICK | ThingState::PURR => postures.standing,
        ThingState::WALK | ThingState::SWIM | ThingState::CLIMB => postures.walking,
        _ => postures.rushing,
    }
}

/// From 1 at no distance to 0 at a sense's range.
pub(crate) fn nearness(distance: f32, range: f32) -> f32 {
    if distance < range { 1.0 - distance / range } else { 0.0 }
}

/// Prey's alertness rises with what it senses of the cat, until it bolts.
pub(crate) fn perceive(
    (level, sky): (Res<CurrentLevel>, Option<Res<Sky>>),
    around: PreyTerrain,
    cat: Single<
        (&Place, &Legs, &ThingState, &Velocity, &Effects, &Stalker, &Modifiers, Option<&Flashlight>),
        Without<Prey>,
    >,
    mut all: OrderedQuery<(&Id, &mut Prey, &mut Place, &HitSphere, &ThingState)>,
    mut events: ResMut<Events>,
) {
    let (cat, legs, state, velocity, effects, stalker, modifiers, flashlight) = *cat;
    let (tuning, weather) = (&*HUNTING, sky.as_ref().map(|sky| sky.weather));
    let is_dim = weather == Some(Weather::Mist) || is_night(sky.as_deref(), &level);
    let share = |applies: bool, share: f32| if applies { share } else { 1.0 };
    let Presence { sight, noise } = posture(*state, velocity.0, stalker);
    let sight = sight
        * share(stalker.is_hidden, tuning.cover_sight)
        * share(is_dim && flashlight.is_none_or(|light| light.beam.is_none()), tuning.night_sight);
    let noise = noise
        * modifiers.noise
        * share(weather == Some(Weather::Rain), tuning.rain_hearing)
        * share(effects.has(Effect::Hushed), tuning.hushed_hearing);
    let din = events.has_loud_noise();

    for (id, mut prey, mut place, sphere, _) in
        all.iter_mut().filter(|(_, prey, .., state)| prey.is_at_ease() && !state.is_gone())
    {
        if prey.is_fish() && modifiers.is_unseen_by_fish && !din {
            continue;
        }
        let (way, distance) = (cat.at - place.at).normalize_and_length();
        let nearness = |range| nearness(distance, range);
        let seen = nearness(prey.species.sight)
            * sight
            * share(!matches!(prey.plan, Plan::Watch(_)), tuning.grazing_sight)
            * share(way.dot(heading(place.facing)) < -0.3, tuning.rear_sight);
        let in_sight =
            seen > 0.0 && around.physics.in_sight(sphere.middle(&place) + Vec3::Y * 0.1, legs.eyes(cat), None);
        let smelt = nearness(tuning.smell_range) * f32::from(effects.has(Effect::Stinky));
        let sensed = seen * f32::from(in_sight) + nearness(prey.species.hearing * noise) + smelt;
        prey.alertness = (prey.alertness + (sensed * tuning.alarm_rate - tuning.calming_rate) * DT).clamp(0.0, 1.0);

        if din && distance < PLAYER.life.meow_radius || prey.alertness == 1.0 && distance < prey.nerve() {
            prey.bolt(place.at, cat.at, &around);
            events.push(HuntEvent::Bolted { target: id.clone() });
        } else if prey.alertness > tuning.suspicious_at {
            place.turn_towards(facing_of(way), TURN_SPEED);
        }
    }
}
