//! Props that tumble: off shelves when swatted, and out of the way when brushed.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::{Quat, Vec3};
use level::{Volume, props::Prop, turned};

use crate::{
    Event, Id, State,
    event::Events,
    health::{Attack, Hits},
    motion::Velocity,
    physics::{Body, Physics},
    spatial::SpatialIndex,
    things::{Bulk, Countdown, Creature, Place},
    tuning::TUNING,
};

/// Slower than this, in metres a second, a prop is at rest.
const RESTING_SPEED: f32 = 0.05;
/// A change of speed in one tick that can be heard.
const CLATTER_SPEED: f32 = 1.2;

#[derive(Component)]
pub(crate) struct Loose {
    pub rotation: Quat,
    /// In kilograms.
    pub mass: f32,
    home: Place,
    /// The weight button that a puzzle needs it on.
    goal: Option<Entity>,
    astray: Countdown,
}

impl Loose {
    pub fn parts(
        physics: &mut Physics,
        owner: Entity,
        prop: &Prop,
        home: Place,
        goal: Option<Entity>,
    ) -> impl Bundle + use<> {
        let corners: Vec<_> = prop.hulls().flatten().collect();
        let bounds = Volume::around(corners.iter().copied()).expect("a loose prop has solid parts");
        let (mass, rotation) = (prop.mass.unwrap_or(1.0), turned(home.facing));
        let body = physics.add_body(&corners, mass, is_heavy(mass), prop.material, owner);
        physics.place_body(body, home.at, rotation);
        let bulk = Bulk { lift: bounds.centre.y, radius: bounds.size.max_element() / 2.0 };
        (Self { rotation, mass, home, goal, astray: patience() }, body, bulk)
    }
}

fn is_heavy(mass: f32) -> bool {
    mass > TUNING.things.cat_mass
}

fn patience() -> Countdown {
    Countdown(TUNING.things.stray_prop_seconds)
}

pub(crate) fn follow_bodies(
    physics: Res<Physics>,
    mut props: Query<(&Id, &Body, &mut Loose, &mut Place, &mut Bulk, &mut Velocity, &mut State)>,
    mut events: ResMut<Events>,
) {
    for (id, body, mut loose, mut place, mut bulk, mut velocity, mut state) in &mut props {
        let now = physics.body(*body);
        if now.velocity.distance(velocity.0) > CLATTER_SPEED {
            events.push(Event::Clatter { target: id.clone(), heavy: is_heavy(loose.mass) });
        }
        *place = Place { at: now.at, facing: level::facing_of(now.rotation * Vec3::Z) };
        bulk.lift = now.centre_of_mass.y - now.at.y;
        (loose.rotation, velocity.0) = (now.rotation, now.velocity);
        *state = if now.velocity.length() > RESTING_SPEED { State::Moving } else { State::Resting };
    }
}

/// No puzzle can be lost: a weight that has missed its button, or is stuck in a corner, goes back to its place.
pub(crate) fn return_strays(
    mut physics: ResMut<Physics>,
    mut props: Query<(&Id, &Body, &mut Loose, &Place, &State)>,
    states: Query<&State>,
    mut events: ResMut<Events>,
) {
    for (id, body, mut loose, place, state) in &mut props {
        let moved = place.at.distance(loose.home.at) > 0.3;
        let missed = loose.goal.is_some_and(|goal| states.get(goal) == Ok(&State::Off));
        if !(moved && missed && *state == State::Resting) {
            loose.astray = patience();
        }
        if loose.astray.tick() || place.at.y < physics.lowest.min(loose.home.at.y) - TUNING.life.abyss_depth {
            physics.place_body(*body, loose.home.at, turned(loose.home.facing));
            events.push(Event::Returned { target: id.clone() });
        }
    }
}

/// Creatures push light props along ahead of them.
pub(crate) fn nudge(
    mut physics: ResMut<Physics>,
    creatures: Query<(&Place, &Bulk, &Velocity), With<Creature>>,
    props: Query<(&Body, &Loose, &Place, &Bulk, &Velocity)>,
) {
    let moving = creatures.iter().filter(|(.., velocity)| velocity.0.length() > RESTING_SPEED / 2.0);
    let moving = LazyCell::new(|| SpatialIndex::from_iter(moving.map(|it| (it.1.bounds(it.0), it))));
    for (body, _, place, bulk, velocity) in props.iter().filter(|(_, loose, ..)| !is_heavy(loose.mass)) {
        for (theirs, their_bulk, their_velocity) in moving.within(bulk.bounds(place)) {
            let apart = bulk.middle(place) - their_bulk.middle(theirs);
            let away = apart.with_y(0.0).normalize_or_zero();
            let closing = their_velocity.0.dot(away);
            if apart.length() < bulk.radius + their_bulk.radius && closing > velocity.0.dot(away).max(RESTING_SPEED) {
                physics.throw(*body, (away * closing * 1.2).with_y(velocity.0.y), Vec3::Y.cross(away) * closing * 3.0);
            }
        }
    }
}

pub(crate) fn take_knocks(hits: Res<Hits>, props: Query<(&Body, &Loose)>, mut physics: ResMut<Physics>) {
    for hit in &hits.0 {
        let Ok((body, loose)) = props.get(hit.target) else { continue };
        // A beam has no weight behind it, and only topples trifles.
        if hit.attack == Attack::Swat || !is_heavy(loose.mass) {
            let speed = TUNING.swat.knock_speed * if is_heavy(loose.mass) { 0.7 } else { 1.0 };
            let velocity = hit.direction * speed + Vec3::Y * TUNING.swat.knock_lift;
            physics.throw(*body, velocity, Vec3::Y.cross(hit.direction) * speed);
        }
    }
}
