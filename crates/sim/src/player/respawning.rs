//! Where the player begins, and where they come back.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    charge::Charge,
    input::{Choice, Controller},
    legs::Legs,
    rest::Seat,
    tuning::PLAYER,
};
use crate::{
    engine::{
        Against, Countdown, Events, Id, MOTION, Mover, OrderedQuery, Physics, Place, ThingBuilder, ThingState, Velocity,
    },
    mechanics::{Checkpoint, Effects, FieldIndex, Health, HealthEvent, Pits, Sky, ThingEvent, Usable, Verb, Visit},
};

pub(super) fn spawn_checkpoint(builder: &mut ThingBuilder, _: &kinds::Checkpoint) {
    builder.insert((Checkpoint, Seat::Bed, Usable::point(Verb::Nap), ThingState::OFF));
}

/// The places to which the player can be brought back.
#[derive(Component)]
pub(crate) struct RespawnPoints {
    checkpoint: Place,
    /// `None` at the level's start.
    pub checkpoint_id: Option<Id>,
    /// The last spot with fixed ground under it and all round it, and nothing harmful near.
    pub safe_ground: Place,
    /// The last spot at which the player stood on anything fixed, however narrow, or swam. A save in the valley keeps it.
    pub last_footing: Place,
    /// Whether the player went back to the checkpoint in this tick.
    pub restarted: bool,
    /// Whether they are to go back to it in the next.
    pub is_sent_back: bool,
}

/// The parts of the player that being put somewhere changes.
#[derive(bevy_ecs::query::QueryData)]
#[query_data(mutable)]
pub(crate) struct PlayerPlacement {
    id: &'static Id,
    respawn_points: &'static mut RespawnPoints,
    activity: &'static mut Activity,
    place: &'static mut Place,
    legs: &'static mut Legs,
    velocity: &'static mut Velocity,
}

impl PlayerPlacementItem<'_, '_> {
    fn put(&mut self, physics: &Physics, to: Place) {
        self.put_as(physics, to, false);
    }

    fn put_as(&mut self, physics: &Physics, to: Place, may_crouch: bool) {
        const TOUCHING: f32 = 0.01;
        *self.legs = Legs::new(self.legs.build);
        // Under something low, making room to stand would mean coming out on top of it.
        self.legs.crouched = may_crouch && !Mover::new(physics, self.legs.shape(), to.at).fits(to.at);
        let mover = Mover::new(physics, self.legs.shape(), to.at);
        *self.place = Place { at: mover.make_room(to.at), facing: to.facing };
        self.legs.ground = mover.fly(self.place.at, Vec3::NEG_Y * TOUCHING).ground;
        (*self.velocity, self.respawn_points.safe_ground) = (Velocity::default(), *self.place);
        self.respawn_points.last_footing = *self.place;
    }

    fn restart(&mut self, physics: &Physics) {
        self.put(physics, self.respawn_points.checkpoint);
        (*self.activity, self.respawn_points.restarted) = (Activity::Free, true);
    }
}

impl RespawnPoints {
    pub fn at_start(start: Place) -> Self {
        Self {
            checkpoint: start,
            checkpoint_id: None,
            safe_ground: start,
            last_footing: start,
            restarted: false,
            is_sent_back: false,
        }
    }

    pub fn is_in_bed(&self, at: Vec3) -> bool {
        self.checkpoint_id.is_some() && at.distance(self.checkpoint.at) < PLAYER.life.bed_radius
    }
}

pub(super) fn arrive_in_level(mut commands: Commands, visit: Res<Visit>) {
    commands.run_system_cached_with(arrive, visit.checkpoint.as_deref().map(Id::from));
}

/// Puts the player at a checkpoint, or leaves them at the level's start if it has none of that id.
pub(crate) fn arrive(
    In(arrival): In<Option<Id>>,
    physics: Res<Physics>,
    mut player: Single<PlayerPlacement, Without<Checkpoint>>,
    mut checkpoints: OrderedQuery<(&Id, &Place, &mut ThingState), With<Checkpoint>>,
) {
    for (id, place, mut state) in &mut checkpoints {
        *state = if Some(id) == arrival.as_ref() { ThingState::ON } else { ThingState::OFF };
        if *state == ThingState::ON {
            (player.respawn_points.checkpoint, player.respawn_points.checkpoint_id) = (*place, arrival.clone());
        }
    }
    let start = player.respawn_points.checkpoint;
    player.put(&physics, start);
}

/// Puts the player somewhere that is no checkpoint.
pub(crate) fn put_player(In(to): In<Place>, physics: Res<Physics>, mut player: Single<PlayerPlacement, With<Player>>) {
    player.put_as(&physics, to, true);
}

/// Takes the player back to the checkpoint, if the menu or a fright has asked for that.
pub(crate) fn go_back_to_checkpoint(
    physics: Res<Physics>,
    player: Single<(&Controller, PlayerPlacement), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (input, mut player) = player.into_inner();
    player.respawn_points.restarted = false;
    let goes_back = std::mem::take(&mut player.respawn_points.is_sent_back)
        || input.current.choice == Some(Choice::BackToCheckpoint);
    if goes_back && player.activity.is_awake() {
        player.restart(&physics);
        events.push(ThingEvent::Returned { target: player.id.clone() });
    }
}

/// Brings a fallen player back, and otherwise notes the ground that they could be brought back to.
pub(crate) fn return_from_abyss(
    physics: Res<Physics>,
    pits: Res<Pits>,
    fields: Res<FieldIndex>,
    (mounts, sky): (OrderedQuery<&Place, Without<Player>>, Option<Res<Sky>>),
    mut player: Single<PlayerPlacement, With<Player>>,
    mut events: ResMut<Events>,
) {
    let (at, safe_ground) = (player.place.at, player.respawn_points.safe_ground);
    if pits.is_pit(at) || pits.is_abyss(&physics, at) && at.y < safe_ground.at.y - MOTION.abyss_depth {
        // Where a rider last walked may be rooms back, so they and their mount begin again from the checkpoint.
        if player.activity.stands_alone() {
            player.put(&physics, safe_ground)
        } else {
            player.restart(&physics)
        }
        events.push(ThingEvent::Returned { target: player.id.clone() });
    } else if player.legs.ground.is_some() && !player.legs.crouched && is_safe(&physics, &fields, at) {
        player.respawn_points.safe_ground = *player.place;
    } else if let Activity::Riding(mount) = *player.activity
        && let Some(stands) = mounts.get(mount).ok().filter(|it| sky.is_some() && is_safe(&physics, &fields, it.at))
    {
        (player.respawn_points.safe_ground, player.respawn_points.last_footing) = (*stands, *stands);
    }
    let is_held = player.legs.swimming || player.legs.ground.is_some_and(|ground| ground.owner.is_none());
    if is_held && player.activity.stands_alone() && !fields.threaten(player.place.at, MARGIN) {
        player.respawn_points.last_footing = *player.place;
    }
}

/// Metres from harm and from an edge at which a spot is safe.
const MARGIN: f32 = 0.5;

fn is_safe(physics: &Physics, fields: &FieldIndex, feet: Vec3) -> bool {
    let has_ground = |side: Vec3| {
        let below = physics.ray(feet + (side + Vec3::Y) * MARGIN, Vec3::NEG_Y, 2.0 * MARGIN, Against::Fixed);
        below.is_some_and(|ground| ground.owner.is_none())
    };
    !fields.threaten(feet, MARGIN) && [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(has_ground)
}

pub(crate) fn touch_checkpoints(
    physics: Res<Physics>,
    player: Single<(&Id, &Place, &Legs, &Activity, &mut RespawnPoints), With<Player>>,
    mut checkpoints: OrderedQuery<(&Id, &Place, &mut ThingState), With<Checkpoint>>,
    mut events: ResMut<Events>,
) {
    let (source, place, legs, activity, mut respawn_points) = player.into_inner();
    let touches = |at: Vec3| {
        at.distance(place.at) < PLAYER.life.checkpoint_radius
            && physics.in_sight(legs.eyes(place), at + Vec3::Y * 0.3, None)
    };
    let nearest = checkpoints.iter().filter(|(_, checkpoint, _)| activity.is_awake() && touches(checkpoint.at));
    let nearest = nearest.min_by(|a, b| a.1.at.distance(place.at).total_cmp(&b.1.at.distance(place.at)));
    let Some((id, checkpoint, &ThingState::OFF)) = nearest else { return };
    let touched = id.clone();
    (respawn_points.checkpoint, respawn_points.safe_ground, respawn_points.checkpoint_id) =
        (*checkpoint, *checkpoint, Some(id.clone()));
    for (id, _, mut state) in &mut checkpoints {
        *state = if *id == touched { ThingState::ON } else { ThingState::OFF };
    }
    events.push(PlayerEvent::Checkpoint { source: source.clone(), target: touched });
}

pub(crate) fn respawn(
    physics: Res<Physics>,
    player: Single<(PlayerPlacement, &mut Health, &mut Effects, Option<&mut Charge>), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (mut player, mut health, mut effects, charge) = player.into_inner();
    let Activity::Dead(left) = &mut *player.activity else {
        if health.points <= 0.0 {
            *player.activity = Activity::Dead(Countdown(PLAYER.life.respawn_seconds));
        }
        return;
    };
    if left.tick() {
        player.restart(&physics);
        effects.end_all();
        health.points = health.most;
        if let Some(mut charge) = charge {
            *charge = Charge::full();
        }
        events.push(HealthEvent::Respawned { target: player.id.clone() });
    }
}
