//! Where the player begins, and where they come back.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{Activity, Charge, Legs};
use crate::{
    Choice, Event, Id, State,
    command::Input,
    effects::Effects,
    event::Events,
    health::Health,
    motion::{Mover, Velocity},
    physics::{Against, Physics},
    things::{Countdown, Place},
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Checkpoint;

#[derive(Component)]
pub(crate) struct Refuges {
    checkpoint: Place,
    /// The last spot with fixed ground under it and all round it.
    safe_ground: Place,
}

/// Puts the player at `arrival`, or leaves them at the level's start. That is their first checkpoint.
pub(crate) fn arrive(world: &mut World, arrival: Option<Place>) {
    world.resource_scope(|world, physics: Mut<Physics>| {
        let mut players = world.query::<(Entity, &mut Place, &mut Legs)>();
        let (player, mut place, mut legs) = players.single_mut(world).expect("a level has one player");
        let start = arrival.unwrap_or(*place);
        put(&physics, start, &mut place, &mut legs);
        let refuges = Refuges { checkpoint: *place, safe_ground: *place };
        world.entity_mut(player).insert(refuges);
    });
}

fn put(physics: &Physics, to: Place, place: &mut Place, legs: &mut Legs) {
    const TOUCHING: f32 = 0.01;
    *legs = Legs::new(legs.build);
    let mover = Mover::new(physics, legs.shape(), to.at);
    *place = Place { at: mover.make_room(to.at), facing: to.facing };
    legs.ground = mover.fly(place.at, Vec3::NEG_Y * TOUCHING).ground;
}

pub(crate) fn obey_menu(
    input: Res<Input>,
    physics: Res<Physics>,
    player: Single<(&Id, &Refuges, &mut Activity, &mut Place, &mut Legs, &mut Velocity)>,
    mut events: ResMut<Events>,
) {
    let (id, refuges, mut activity, mut place, mut legs, mut velocity) = player.into_inner();
    if input.command.choice == Some(Choice::BackToCheckpoint) && activity.is_awake() {
        put(&physics, refuges.checkpoint, &mut place, &mut legs);
        (*activity, *velocity) = Default::default();
        events.push(Event::Returned { target: id.clone() });
    }
}

pub(crate) fn return_from_abyss(
    physics: Res<Physics>,
    player: Single<(&Id, &mut Refuges, &mut Place, &mut Legs, &mut Velocity)>,
    mut events: ResMut<Events>,
) {
    let (id, mut refuges, mut place, mut legs, mut velocity) = player.into_inner();
    if place.at.y < physics.lowest.min(refuges.safe_ground.at.y) - TUNING.life.abyss_depth {
        put(&physics, refuges.safe_ground, &mut place, &mut legs);
        *velocity = Velocity::default();
        events.push(Event::Returned { target: id.clone() });
    } else if legs.ground.is_some() && !legs.crouched && is_safe(&physics, place.at) {
        refuges.safe_ground = *place;
    }
}

fn is_safe(physics: &Physics, feet: Vec3) -> bool {
    const MARGIN: f32 = 0.5;
    [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(|side| {
        let below = physics.ray(feet + (side + Vec3::Y) * MARGIN, Vec3::NEG_Y, 2.0 * MARGIN, Against::Fixed);
        below.is_some_and(|ground| ground.owner.is_none())
    })
}

pub(crate) fn touch_checkpoints(
    physics: Res<Physics>,
    player: Single<(&Place, &Legs, &Activity, &mut Refuges)>,
    mut checkpoints: Query<(&Id, &Place, &mut State), With<Checkpoint>>,
    mut events: ResMut<Events>,
) {
    let (place, legs, activity, mut refuges) = player.into_inner();
    let touches = |at: Vec3| {
        at.distance(place.at) < TUNING.life.checkpoint_radius
            && physics.in_sight(legs.eyes(place), at + Vec3::Y * 0.3, None)
    };
    let nearest = checkpoints.iter().filter(|(_, checkpoint, _)| activity.is_awake() && touches(checkpoint.at));
    let nearest = nearest.min_by(|a, b| a.1.at.distance(place.at).total_cmp(&b.1.at.distance(place.at)));
    let Some((id, checkpoint, State::Off)) = nearest else { return };
    let touched = id.clone();
    refuges.checkpoint = *checkpoint;
    for (id, _, mut state) in &mut checkpoints {
        *state = if *id == touched { State::On } else { State::Off };
    }
    events.push(Event::Checkpoint { target: touched });
}

pub(crate) fn respawn(
    physics: Res<Physics>,
    player: Single<(&Id, &Refuges, &mut Activity, &mut Place, &mut Legs, &mut Velocity)>,
    vitals: Single<(&mut Health, &mut Effects, Option<&mut Charge>), With<Refuges>>,
    mut events: ResMut<Events>,
) {
    let (id, refuges, mut activity, mut place, mut legs, mut velocity) = player.into_inner();
    let (mut health, mut effects, charge) = vitals.into_inner();
    let Activity::Dead(left) = &mut *activity else {
        if health.points <= 0.0 {
            *activity = Activity::Dead(Countdown(TUNING.life.respawn_seconds));
        }
        return;
    };
    if left.tick() {
        put(&physics, refuges.checkpoint, &mut place, &mut legs);
        (*activity, *velocity, *effects) = Default::default();
        health.points = health.most;
        if let Some(mut charge) = charge {
            *charge = Charge::full();
        }
        events.push(Event::Respawned { target: id.clone() });
    }
}
