//! The wild Owlwolf. It roosts by day, and at night it walks its ring, hoots, and stalks and swoops on what it senses.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Thing, facing_of, grafts::Graft, heading, kinds, turned};

use super::{ChimeraEvent, Chimeras, looks, taming::Trust, tuning::CHIMERAS};
use crate::{
    engine::{
        Countdown, CurrentLevel, DT, Events, Id, Mover, OrderedQuery, Physics, Place, RandomStreams, Shape,
        ThingBuilder, ThingState, Velocity,
    },
    features::{
        hunting::{HUNTING, Stalker, nearness, posture},
        mounts::Berths,
        valley::{Life, ValleyEvent},
    },
    mechanics::{Attack, Hit, Hits, Sky, is_night, living},
    player::{Flashlight, Legs},
};

/// Further than this from the player it is not seen, and need not walk to be where it should be.
const UNSEEN: f32 = 50.0;

#[derive(Component)]
pub(crate) struct WildOwlwolf {
    roost: Place,
    ring: Vec3,
    pub(super) hide: Option<Id>,
    /// From 0 to 1, at which it has noticed the cat.
    pub(super) suspicion: f32,
    /// The share of the watching that the cat has done.
    pub(super) watched: f32,
    /// What is left of a state that ends by itself.
    pub(super) left: Countdown,
    until_hoot: Countdown,
    /// Its height over the ground in a swoop.
    aloft: f32,
    has_struck: bool,
}

pub(super) fn spawn(builder: &mut ThingBuilder, owlwolf: &kinds::Owlwolf) {
    let (looks, berths) = (looks(Graft::OWLWOLF, Some(&CHIMERAS.owlwolf.name)), Berths::at(builder.place()));
    builder.insert((looks, living(), berths, WildOwlwolf::new(builder.thing, owlwolf), ThingState::DOZE));
}

impl WildOwlwolf {
    pub fn new(thing: &Thing, owlwolf: &kinds::Owlwolf) -> Self {
        Self {
            roost: Place::of(thing),
            ring: owlwolf.prowls.unwrap_or(thing.at),
            hide: owlwolf.hide.as_deref().map(Id::from),
            suspicion: 0.0,
            watched: 0.0,
            left: Countdown::default(),
            until_hoot: Countdown(CHIMERAS.owlwolf.hoot_every[0]),
            aloft: 0.0,
            has_struck: false,
        }
    }

    /// Goes into a state that lasts so long.
    pub(super) fn begin(
        &mut self,
        next: ThingState,
        seconds: f32,
        (id, state): (&Id, &mut ThingState),
        events: &mut Events,
    ) {
        (*state, self.left, self.has_struck) = (next, Countdown(seconds), false);
        events.push(ChimeraEvent::Stirred { source: id.clone(), state: next });
    }
}

#[derive(bevy_ecs::query::QueryData)]
pub(crate) struct Quarry {
    entity: Entity,
    place: &'static Place,
    legs: &'static Legs,
    state: &'static ThingState,
    velocity: &'static Velocity,
    stalker: &'static Stalker,
    flashlight: Option<&'static Flashlight>,
}

impl QuarryItem<'_, '_> {
    /// How strongly an Owlwolf at `place` sees and hears the cat. The dark is nothing to it.
    fn sensed_from(&self, place: &Place, physics: &Physics) -> f32 {
        let (tuning, presence) = (&CHIMERAS.owlwolf, posture(*self.state, self.velocity.0, self.stalker));
        let (way, distance) = (self.place.at - place.at).normalize_and_length();
        let nearness = |range| nearness(distance, range);
        let sight = match () {
            () if self.flashlight.is_some_and(|light| light.beam.is_some()) => 1.0,
            () if self.stalker.is_hidden => presence.sight * HUNTING.cover_sight,
            () => presence.sight,
        };
        let eyes = place.at + Vec3::Y * CHIMERAS.chimera.stats.saddle;
        let sees = way.dot(heading(place.facing)) > -0.3 && physics.in_sight(eyes, self.legs.eyes(self.place), None);
        nearness(tuning.sight) * sight * f32::from(sees) + nearness(tuning.hearing * presence.noise)
    }
}

pub(crate) fn prowl_and_swoop(
    (level, sky, physics): (Res<CurrentLevel>, Option<Res<Sky>>, Res<Physics>),
    (chimeras, life): (Res<Chimeras>, Res<Life>),
    cat: Single<Quarry, Without<WildOwlwolf>>,
    mut owlwolves: OrderedQuery<(Entity, &Id, &mut WildOwlwolf, &mut Place, &mut Velocity, &mut ThingState)>,
    (mut streams, mut hits, mut events): (ResMut<RandomStreams>, ResMut<Hits>, ResMut<Events>),
) {
    let random = streams.of("chimeras");
    let (tuning, is_night) = (&CHIMERAS.owlwolf, is_night(sky.as_deref(), &level));
    let din = events.has_loud_noise();
    let smells_a_meal = chimeras.trust == Trust::Watched && life.a_catch().is_some();
    for (entity, id, mut wild, mut place, mut velocity, mut state) in &mut owlwolves {
        let (from, is_over) = (place.at, wild.left.tick());
        let (to_cat, distance) = (cat.place.at - from).with_y(0.0).normalize_and_length();
        velocity.0 = Vec3::ZERO;
        if chimeras.trust >= Trust::Fed {
            continue;
        }
        if distance > UNSEEN || events.of().any(|event: &ValleyEvent| *event == ValleyEvent::TimePassed) {
            (*place, wild.aloft, wild.suspicion) = (wild.roost, 0.0, 0.0);
            *state = if is_night { ThingState::PROWL } else { ThingState::DOZE };
            continue;
        }

        let is_fair_game =
            is_night && !cat.state.is_gone() && cat.place.at.xz().distance(wild.ring.xz()) < tuning.leash;
        let sensed = cat.sensed_from(&place, &physics) + f32::from(din) / DT;
        let change = sensed * tuning.alarm_rate * f32::from(is_fair_game) - tuning.calming_rate;
        wild.suspicion = (wild.suspicion + change * DT).clamp(0.0, 1.0);

        let mut next = None;
        let (way, speed) = match *state {
            ThingState::SWOOP => {
                if !wild.has_struck && cat.place.at.distance(from.with_y(from.y - wild.aloft)) < tuning.swoop_reach {
                    let (attack, amount, direction) = (Attack::SWOOP, tuning.swoop_damage, heading(place.facing));
                    hits.0.push(Hit { target: cat.entity, source: Some(entity), attack, amount, direction });
                    wild.has_struck = true;
                }
                if is_over {
                    // It needs a moment to collect itself, in which the cat can hide again.
                    (wild.suspicion, next) = (0.0, Some((ThingState::HOOT, tuning.hoot_seconds)));
                }
                (heading(place.facing), tuning.swoop_speed)
            }
            ThingState::WIND_UP => {
                next = is_over.then_some((ThingState::SWOOP, tuning.swoop_seconds));
                (to_cat, 0.0)
            }
            ThingState::HOOT if !is_over => (if wild.suspicion > 0.5 { to_cat } else { heading(place.facing) }, 0.0),
            _ if !is_night => {
                let is_home = from.xz().distance(wild.roost.at.xz()) < 0.3;
                *state = if is_home { ThingState::DOZE } else { ThingState::PROWL };
                if is_home { (heading(wild.roost.facing), 0.0) } else { (wild.roost.at - from, tuning.prowl_speed) }
            }
            ThingState::PROWL if wild.suspicion == 1.0 => {
                next = Some((ThingState::HOOT, tuning.hoot_seconds));
                (to_cat, 0.0)
            }
            ThingState::HOOT | ThingState::STALK if wild.suspicion > 0.5 => {
                *state = ThingState::STALK;
                next =
                    (!smells_a_meal && distance < tuning.swoops_from).then_some((ThingState::WIND_UP, tuning.wind_up));
                (to_cat, tuning.stalk_speed * f32::from(distance > tuning.begs_from))
            }
            _ => {
                *state = ThingState::PROWL;
                if wild.until_hoot.tick() {
                    wild.until_hoot = Countdown(random.between(tuning.hoot_every));
                    next = Some((ThingState::HOOT, tuning.hoot_seconds));
                }
                let outwards = (from - wild.ring).with_y(0.0).normalize_or(Vec3::Z);
                (wild.ring + turned(25.0) * outwards * tuning.ring - from, tuning.prowl_speed)
            }
        };
        if let Some((next, seconds)) = next {
            wild.begin(next, seconds, (id, &mut state), &mut events);
        }
        let flown = if *state == ThingState::SWOOP { 1.0 - wild.left.0 / tuning.swoop_seconds } else { 0.0 };
        go(&mut wild, &mut place, (way, speed), flown, &physics);
        velocity.0 = (place.at - from) / DT;
    }
}

/// It keeps to the ground, and a swoop, of which a share is `flown`, is an arc above that.
fn go(wild: &mut WildOwlwolf, place: &mut Place, (way, speed): (Vec3, f32), flown: f32, physics: &Physics) {
    let (stats, mut feet) = (&CHIMERAS.chimera.stats, place.at - Vec3::Y * wild.aloft);
    place.turn_towards(facing_of(way), CHIMERAS.owlwolf.turn_speed);
    if speed > 0.0 {
        let ahead = heading(place.facing);
        let stride = ahead * ahead.dot(way.with_y(0.0).normalize_or_zero()).max(0.0) * speed * DT;
        feet = Mover::new(physics, Shape { radius: stats.radius, height: stats.height }, feet).tread(feet, stride).feet;
    }
    wild.aloft = 4.0 * flown * (1.0 - flown) * CHIMERAS.owlwolf.swoop_height;
    place.at = feet + Vec3::Y * wild.aloft;
}
