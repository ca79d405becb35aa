//! The cat's side of the hunt: crouch, mark, wiggle, pounce.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, turn_between};

use super::{HuntEvent, Prey, tuning::HUNTING};
use crate::{
    engine::{DT, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingState, Velocity},
    mechanics::{Foliage, Sky},
    player::{Activity, Button, Controller, Hop, Legs, Modifiers, Player},
};

#[derive(Component, Default)]
pub(crate) struct Stalker {
    /// The prey that a pounce would go for.
    mark: Option<Entity>,
    /// From 0 to 1.
    wiggle: f32,
    is_in_range: bool,
    /// Whether it is crouching in cover.
    pub is_hidden: bool,
}

/// How the stalk goes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Stalking {
    pub mark: Option<Id>,
    pub wiggle: f32,
    /// Whether a pounce would reach the mark now.
    pub is_in_range: bool,
    pub is_hidden: bool,
}

impl Stalker {
    pub fn has_a_mark(&self) -> bool {
        self.mark.is_some()
    }

    pub fn is_wiggling(&self) -> bool {
        self.wiggle > 0.0
    }

    pub fn is_ready(&self) -> bool {
        self.wiggle >= 1.0
    }

    pub fn describe(&self, world: &World) -> Stalking {
        let mark = self.mark.and_then(|mark| world.get(mark).cloned());
        Stalking { mark, wiggle: self.wiggle, is_in_range: self.is_in_range, is_hidden: self.is_hidden }
    }
}

/// A crouching cat marks the nearest prey ahead, wiggles while it keeps still, and pounces with the jump button.
pub(crate) fn stalk(
    (physics, foliage, sky): (Res<Physics>, Res<Foliage>, Option<Res<Sky>>),
    cat: Single<
        (&Id, &Controller, &mut Stalker, &mut Activity, &mut Legs, &mut Place, &mut Velocity, &Modifiers),
        Without<Prey>,
    >,
    all: OrderedQuery<(Entity, &Prey, &Place, &HitSphere, &ThingState)>,
    mut events: ResMut<Events>,
) {
    let (id, input, mut stalker, mut activity, mut legs, mut place, mut velocity, modifiers) = cat.into_inner();
    if let Activity::Pouncing(hop) = &mut *activity {
        if hop.is_over() {
            (*activity, velocity.0) = (Activity::Free, Vec3::Y * velocity.0.y);
        }
        return;
    }
    let tuning = &*HUNTING;
    let [short, long] = tuning.pounce_range.map(|range| range * modifiers.pounce);
    let is_stalking = *activity == Activity::Free && legs.crouched && legs.ground.is_some();
    let marks = all.iter().filter(|(_, prey, .., state)| is_stalking && prey.is_edible() && !state.is_gone());
    let marks = marks.map(|(entity, _, theirs, sphere, _)| (entity, sphere.middle(theirs))).filter(|(_, middle)| {
        middle.distance(place.at) < long
            && turn_between(place.facing, facing_of(middle - place.at)).abs() < tuning.pounce_cone / 2.0
            && physics.in_sight(place.at + Vec3::Y * 0.5, middle + Vec3::Y * 0.2, None)
    });
    let mark = marks.min_by(|a, b| a.1.distance(place.at).total_cmp(&b.1.distance(place.at)));

    let wiggles = mark.is_some() && input.stick() == Vec3::ZERO;
    let wiggle = if wiggles { (stalker.wiggle + DT * modifiers.wiggle / tuning.wiggle_seconds).min(1.0) } else { 0.0 };
    let range = short + (long - short) * wiggle;
    *stalker = Stalker {
        mark: mark.map(|(entity, _)| entity),
        wiggle,
        is_in_range: mark.is_some_and(|(_, middle)| middle.distance(place.at) <= range),
        is_hidden: is_stalking && foliage.hides(place.at, sky.map(|sky| sky.now.season())),
    };
    if let Some((_, middle)) = mark.filter(|_| input.pressed(Button::Jump)) {
        let (way, distance) = (middle - place.at).with_y(0.0).normalize_and_length();
        let seconds = distance.min(range) / tuning.pounce_speed;
        let height = legs.build.gravity() * seconds * seconds / 8.0;
        legs.leap(height.max(middle.y - place.at.y), &mut velocity.0);
        (legs.ground, place.facing) = (None, facing_of(way));
        *activity = Activity::Pouncing(Hop::new(way * tuning.pounce_speed, seconds + DT));
        events.push(HuntEvent::Pounce { source: id.clone() });
    }
}

pub(super) fn show_wiggle(player: Single<(&Stalker, &Activity, &mut ThingState), With<Player>>) {
    let (stalker, activity, mut state) = player.into_inner();
    if *activity == Activity::Free && stalker.is_wiggling() {
        *state = ThingState::WIGGLE;
    }
}
