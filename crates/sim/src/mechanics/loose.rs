//! Props that tumble: off shelves when swatted, and out of the way when brushed.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::{Quat, Vec3};
use level::{Volume, kinds, props, turned};

use super::{ThingEvent, health::Hits, tuning::LOOSE};
use crate::engine::{
    Body, Countdown, Creature, Events, HitSphere, Id, MOTION, Phase, Physics, Place, Registry, SpatialIndex,
    ThingBuilder, ThingState, Velocity,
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

pub(super) fn register(game: &mut Registry) {
    game.kind(spawn)
        .systems(Phase::Physics, (follow_bodies, return_lost_props))
        .systems(Phase::Surroundings, nudge)
        .systems(Phase::Reactions, take_knocks)
        .describe(|loose: &Loose, thing, _| thing.tilt(loose.rotation));
}

fn spawn(builder: &mut ThingBuilder, loose: &kinds::Loose) {
    let (owner, home, prop) = (builder.entity.id(), builder.place(), &props::all()[&loose.prop]);
    let corners = prop.hulls().concat();
    let bounds = Volume::around(corners.iter().copied()).expect("a loose prop has solid parts");
    let (mass, rotation, goal) =
        (prop.mass.unwrap_or(1.0), turned(home.facing), builder.entities_of(&loose.belongs_on).pop());
    let mut physics = builder.entity.resource_mut::<Physics>();
    let body = physics.add_body(&corners, mass, is_heavy(mass), prop.material, owner);
    physics.place_body(body, home.at, rotation);
    let sphere = HitSphere { lift: bounds.centre.y, radius: bounds.size.max_element() / 2.0 };
    builder.insert((
        Loose { rotation, mass, home, goal, astray: patience() },
        body,
        sphere,
        Velocity::default(),
        ThingState::RESTING,
    ));
}

fn is_heavy(mass: f32) -> bool {
    mass > LOOSE.cat_mass
}

fn patience() -> Countdown {
    Countdown(LOOSE.stray_prop_seconds)
}

/// Copies the place of each rigid body to its thing.
pub(crate) fn follow_bodies(
    physics: Res<Physics>,
    mut props: Query<(&Id, &Body, &mut Loose, &mut Place, &mut HitSphere, &mut Velocity, &mut ThingState)>,
    mut events: ResMut<Events>,
) {
    for (id, body, mut loose, mut place, mut sphere, mut velocity, mut state) in &mut props {
        let now = physics.body(*body);
        if now.velocity.distance(velocity.0) > CLATTER_SPEED {
            events.push(ThingEvent::Clatter { target: id.clone(), heavy: is_heavy(loose.mass) });
        }
        *place = Place { at: now.at, facing: level::facing_of(now.rotation * Vec3::Z) };
        sphere.lift = now.centre_of_mass.y - now.at.y;
        (loose.rotation, velocity.0) = (now.rotation, now.velocity);
        *state = if now.velocity.length() > RESTING_SPEED { ThingState::MOVING } else { ThingState::RESTING };
    }
}

/// No puzzle can be lost: a weight that has missed its button, or is stuck in a corner, goes back to its place.
pub(crate) fn return_lost_props(
    mut physics: ResMut<Physics>,
    mut props: Query<(&Id, &Body, &mut Loose, &Place, &ThingState)>,
    states: Query<&ThingState>,
    mut events: ResMut<Events>,
) {
    for (id, body, mut loose, place, state) in &mut props {
        let moved = place.at.distance(loose.home.at) > 0.3;
        let missed = loose.goal.is_some_and(|goal| states.get(goal) == Ok(&ThingState::OFF));
        if !(moved && missed && *state == ThingState::RESTING) {
            loose.astray = patience();
        }
        if loose.astray.tick() || place.at.y < physics.lowest.min(loose.home.at.y) - MOTION.abyss_depth {
            physics.place_body(*body, loose.home.at, turned(loose.home.facing));
            events.push(ThingEvent::Returned { target: id.clone() });
        }
    }
}

/// Creatures push light props along ahead of them.
pub(crate) fn nudge(
    mut physics: ResMut<Physics>,
    creatures: Query<(&Place, &HitSphere, &Velocity), With<Creature>>,
    props: Query<(&Body, &Loose, &Place, &HitSphere, &Velocity)>,
) {
    let moving = creatures.iter().filter(|(.., velocity)| velocity.0.length() > RESTING_SPEED / 2.0);
    let moving = LazyCell::new(|| SpatialIndex::from_iter(moving.map(|it| (it.1.bounds(it.0), it))));
    for (body, _, place, sphere, velocity) in props.iter().filter(|(_, loose, ..)| !is_heavy(loose.mass)) {
        for (theirs, their_sphere, their_velocity) in moving.within(sphere.bounds(place)) {
            let apart = sphere.middle(place) - their_sphere.middle(theirs);
            let away = apart.with_y(0.0).normalize_or_zero();
            let closing = their_velocity.0.dot(away);
            if apart.length() < sphere.radius + their_sphere.radius && closing > velocity.0.dot(away).max(RESTING_SPEED)
            {
                physics.throw(*body, (away * closing * 1.2).with_y(velocity.0.y), Vec3::Y.cross(away) * closing * 3.0);
            }
        }
    }
}

/// A hit sends a prop flying.
pub(crate) fn take_knocks(hits: Res<Hits>, props: Query<(&Body, &Loose)>, mut physics: ResMut<Physics>) {
    for hit in &hits.0 {
        let Ok((body, loose)) = props.get(hit.target) else { continue };
        // A beam has no weight behind it, and only topples trifles.
        if hit.attack.has_weight || !is_heavy(loose.mass) {
            let speed = LOOSE.knock_speed * if is_heavy(loose.mass) { 0.7 } else { 1.0 };
            let velocity = hit.direction * speed + Vec3::Y * LOOSE.knock_lift;
            physics.throw(*body, velocity, Vec3::Y.cross(hit.direction) * speed);
        }
    }
}
