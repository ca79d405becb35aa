//! How an animal gets about. It feels its way with two rays, and so needs no navigation mesh.

use std::{cell::LazyCell, f32::consts::PI};

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{animals::Answer, facing_of, heading, noise::smoothstep, turned};

use super::{Animal, AnimalEvent, Plan, tuning::ANIMALS};
use crate::{
    engine::{
        Against, Bounds, Carrier, Collider, Countdown, DT, Events, Id, OrderedQuery, Physics, Place, RandomStreams,
        SpatialIndex, ThingState, Velocity,
    },
    mechanics::Waters,
    player::{Activity, Legs, Player},
};

/// Metres: the highest step up or down, and the deepest water that is waded.
const STEP: f32 = 0.3;
const WADED: f32 = 0.12;
/// One whose home has no larger a radius than this stays exactly where it is put.
const PERCH: f32 = 0.1;
/// Degrees a second.
const TURN_SPEED: f32 = 420.0;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    physics: Res<'w, Physics>,
    waters: Waters<'w, 's>,
}

impl Surroundings<'_, '_> {
    /// Where it would stand at a point, and whether it would float there.
    fn footing(&self, animal: &Animal, at: Vec3) -> Option<(Vec3, bool)> {
        let (lift, draught) = (animal.species.hovers, animal.height * 0.3);
        let hit = self.physics.ray(at + Vec3::Y * STEP, Vec3::NEG_Y, 2.0 * STEP + lift * 2.0, Against::Fixed);
        if hit.is_some_and(|hit| hit.distance == 0.0 || hit.normal.y < 0.6) {
            return None;
        }
        let bed = hit.map_or(at - Vec3::Y * STEP, |hit| hit.point);
        match self.waters.surface_at(bed) {
            Some(surface) if lift > 0.0 => Some((at.with_y(surface + lift), false)),
            Some(surface) if animal.species.swims && surface - bed.y > draught => {
                Some((at.with_y(surface - draught), true))
            }
            Some(surface) if !animal.species.swims && surface - bed.y > WADED => None,
            _ => hit.map(|hit| (hit.point + Vec3::Y * lift, false)),
        }
    }

    /// Goes for a tick towards a point, turning aside from what is in the way. True once it is there or can get no further.
    fn step(&self, animal: &mut Animal, place: &mut Place, to: Vec3, speed: f32, apart: Vec3) -> bool {
        let (way, distance) = (to - place.at).with_y(0.0).normalize_and_length();
        if distance < 0.1 {
            return true;
        }
        let (facing, chest) = (facing_of(way + apart), place.at + Vec3::Y * (animal.height / 2.0).clamp(STEP, 0.5));
        let next = [0.0, 45.0, -45.0, 90.0, -90.0].into_iter().find_map(|aside| {
            let way = heading(facing + aside);
            let wall = self.physics.ray(chest, way, animal.height / 2.0, Against::Fixed);
            let is_clear = wall.is_none_or(|wall| wall.normal.y > 0.6);
            Some((is_clear.then(|| self.footing(animal, place.at + way * speed * DT))??, facing + aside))
        });
        let Some(((at, is_afloat), facing)) = next else { return true };
        (place.at, animal.is_afloat) = (at, is_afloat);
        place.turn_towards(facing, TURN_SPEED);
        false
    }
}

pub(super) fn move_animals(
    around: Surroundings,
    cat: Single<(&Id, &Place, &Activity, &mut Legs, &mut Velocity), With<Player>>,
    mut animals: OrderedQuery<(&Id, &mut Animal, &mut Place, &mut Velocity, &mut ThingState), Without<Player>>,
    (mut streams, mut events): (ResMut<RandomStreams>, ResMut<Events>),
) {
    let (player, cat, activity, mut legs, mut cats_velocity) = cat.into_inner();
    let all: Vec<_> = animals.iter().filter(|it| !it.4.is_gone()).map(|it| (Bounds::point(it.2.at), it.2.at)).collect();
    let others = LazyCell::new(|| SpatialIndex::from_iter(all));

    for (id, animal, place, mut velocity, mut state) in animals.iter_mut().filter(|it| !it.4.is_gone()) {
        let (animal, place) = (animal.into_inner(), place.into_inner());
        if animal.is_perched.is_none() {
            let footing = around.footing(animal, place.at).filter(|_| animal.home_radius > PERCH);
            (place.at, animal.is_afloat) = footing.unwrap_or((place.at, false));
            animal.is_perched = Some(footing.is_none());
        }
        let (species, from, is_perched) = (animal.species, place.at, animal.is_perched == Some(true));
        let go = |animal: &mut Animal, place: &mut Place, to: Vec3, speed: f32| {
            let near = others.near(from, animal.height).filter(|other| other.distance(from) < animal.height);
            let apart = near.map(|other| (from - other).with_y(0.0).normalize_or_zero() * 0.7).sum();
            is_perched || around.step(animal, place, to, speed, apart)
        };
        let mut is_over = animal.left.tick();
        *state = match animal.plan {
            Plan::Graze => ThingState::GRAZE,
            Plan::Wander { to } => {
                is_over |= go(animal, place, to, species.walk_speed);
                ThingState::WANDER
            }
            Plan::Answer { answer, at, seconds } => {
                let share = 1.0 - animal.left.0 / seconds;
                let beside = |at: Vec3, metres: f32| at + heading(animal.side) * metres;
                match answer {
                    Answer::Stare | Answer::Call => {
                        place.turn_towards(facing_of(at - from), TURN_SPEED);
                        ThingState::WARY
                    }
                    Answer::Sidle => {
                        go(animal, place, at, species.walk_speed.midpoint(species.run_speed));
                        ThingState::WANDER
                    }
                    Answer::Flee => {
                        go(animal, place, at, species.run_speed);
                        ThingState::FLEE
                    }
                    Answer::Approach => {
                        let to =
                            cat.at.move_towards(beside(from, 0.3), species.personal_space + animal.height / 2.0 + 0.3);
                        go(animal, place, to, species.walk_speed.midpoint(species.run_speed));
                        ThingState::FOLLOW
                    }
                    Answer::Chase => {
                        let to = beside(at, animal.height);
                        go(animal, place, to, species.run_speed);
                        ThingState::CHASE
                    }
                    Answer::Butt => {
                        go(animal, place, cat.at, species.run_speed);
                        if place.at.distance(cat.at) < animal.height * 0.55 + 0.45 && *activity == Activity::Free {
                            legs.ground = None;
                            legs.leap(ANIMALS.leap_height, &mut cats_velocity.0);
                            legs.jumps.shove(heading(place.facing) * ANIMALS.butt_distance);
                            events.push(AnimalEvent::Butted { source: id.clone(), target: player.clone() });
                            is_over = true;
                        }
                        ThingState::ATTACK
                    }
                    Answer::Fly => {
                        place.at = circling(at, animal.side, share);
                        place.turn_towards(facing_of(place.at - from), TURN_SPEED);
                        ThingState::FLY
                    }
                    Answer::Leap => {
                        place.at = at + Vec3::Y * ANIMALS.leap_height * 4.0 * share * (1.0 - share);
                        ThingState::JUMP
                    }
                    Answer::Hide => {
                        let depth = animal.height * f32::from(animal.is_afloat);
                        place.at = at - Vec3::Y * depth * smoothstep(0.0, 0.1, share) * smoothstep(1.0, 0.85, share);
                        ThingState::LURK
                    }
                    Answer::Faint => ThingState::STUNNED,
                    Answer::Roll => ThingState::ROLL,
                }
            }
        };
        velocity.0 = (place.at - from) / DT;
        if !is_over {
            continue;
        }
        let random = streams.of("animals");
        let cries = matches!(animal.plan, Plan::Wander { .. }) && random.between([0.0, 1.0]) < ANIMALS.cry_chance;
        events.extend(
            (cries && from.distance(cat.at) < ANIMALS.heard_within).then(|| AnimalEvent::Cried { source: id.clone() }),
        );
        (animal.plan, animal.left) = match animal.plan {
            Plan::Graze => {
                let offset =
                    heading(random.between([0.0, 360.0])) * animal.home_radius * random.between([0.0, 1.0]).sqrt();
                (Plan::Wander { to: animal.home + offset }, Countdown(ANIMALS.longest_walk_seconds))
            }
            Plan::Wander { .. } => (Plan::Graze, Countdown(random.between(ANIMALS.graze_seconds))),
            Plan::Answer { .. } => (Plan::Graze, Countdown(species.patience)),
        };
    }
}

/// A point of a flight that sets out along `facing`, and ends where it began.
fn circling(from: Vec3, facing: f32, share: f32) -> Vec3 {
    let [height, radius] = ANIMALS.flight;
    let round = heading(facing + 360.0 * smoothstep(0.0, 1.0, share) - 90.0) - heading(facing - 90.0);
    from + round * radius + Vec3::Y * height * libm::sinf(share * PI).max(0.0).sqrt()
}

/// The solid back of a large one goes where it goes, with whoever is on it.
pub(super) fn move_backs(
    mut physics: ResMut<Physics>,
    mut animals: OrderedQuery<(&Collider, &Place, &Velocity, &ThingState, &mut Carrier), With<Animal>>,
) {
    for (collider, place, velocity, state, mut carrier) in &mut animals {
        physics.pose_moving(*collider, (!state.is_gone()).then(|| (place.at, turned(place.facing))));
        carrier.0 = velocity.0 * DT;
    }
}
