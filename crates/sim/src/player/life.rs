//! Where the player begins, and where they come back.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::{Activity, Charge, Legs};
use crate::{
    Choice, Event, Id, Sky, State,
    command::Input,
    effects::Effects,
    event::Events,
    fields::Fields,
    health::Health,
    motion::{Mover, Velocity},
    mounts::Mount,
    physics::{Against, Physics},
    things::{Countdown, Place},
    tuning::TUNING,
    zones::{Departure, Passage, Zones},
};

#[derive(Component)]
pub(crate) struct Checkpoint;

#[derive(Component)]
pub(crate) struct Refuges {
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
pub(crate) struct Traveller {
    id: &'static Id,
    refuges: &'static mut Refuges,
    activity: &'static mut Activity,
    place: &'static mut Place,
    legs: &'static mut Legs,
    velocity: &'static mut Velocity,
}

impl TravellerItem<'_, '_> {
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
        (*self.velocity, self.refuges.safe_ground) = (Velocity::default(), *self.place);
        self.refuges.last_footing = *self.place;
    }

    fn restart(&mut self, physics: &Physics) {
        self.put(physics, self.refuges.checkpoint);
        (*self.activity, self.refuges.restarted) = (Activity::Free, true);
    }
}

impl Refuges {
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
        self.checkpoint_id.is_some() && at.distance(self.checkpoint.at) < TUNING.life.bed_radius
    }
}

/// Puts the player at a checkpoint, or leaves them at the level's start if it has none of that id.
pub(crate) fn arrive(
    In(arrival): In<Option<Id>>,
    physics: Res<Physics>,
    mut player: Single<Traveller, Without<Checkpoint>>,
    mut checkpoints: Query<(&Id, &Place, &mut State), With<Checkpoint>>,
) {
    for (id, place, mut state) in &mut checkpoints {
        *state = if Some(id) == arrival.as_ref() { State::On } else { State::Off };
        if *state == State::On {
            (player.refuges.checkpoint, player.refuges.checkpoint_id) = (*place, arrival.clone());
        }
    }
    let start = player.refuges.checkpoint;
    player.put(&physics, start);
}

/// Puts the player somewhere that is no checkpoint.
pub(crate) fn set_down(In(to): In<Place>, physics: Res<Physics>, mut player: Single<Traveller>) {
    player.put_as(&physics, to, true);
}

pub(crate) fn obey_menu(
    mut commands: Commands,
    input: Res<Input>,
    physics: Res<Physics>,
    mut player: Single<Traveller>,
    mut progress: ResMut<crate::Progress>,
    mut events: ResMut<Events>,
) {
    player.refuges.restarted = false;
    let goes_back =
        std::mem::take(&mut player.refuges.is_sent_back) || input.command.choice == Some(Choice::BackToCheckpoint);
    if goes_back && player.activity.is_awake() {
        player.restart(&physics);
        events.push(Event::Returned { target: player.id.clone() });
    }
    let (chapter, by) = match &input.command.choice {
        Some(Choice::Chapter(chapter)) => (chapter, Passage::Afresh),
        Some(Choice::Resume(chapter)) => (chapter, Passage::Resuming),
        _ => return,
    };
    let (to, arrive) = level::Level::of_chapter(chapter);
    if level::Level::built_in_names().iter().any(|name| name == to) {
        progress.life.way_back = None;
        commands.insert_resource(Departure { to: to.to_owned(), arrive: arrive.map(str::to_owned), by });
    }
}

pub(crate) fn return_from_abyss(
    physics: Res<Physics>,
    zones: Res<Zones>,
    fields: Res<Fields>,
    (mounts, sky): (Query<&Place, With<Mount>>, Option<Res<Sky>>),
    mut player: Single<Traveller, Without<Mount>>,
    mut events: ResMut<Events>,
) {
    let (at, safe_ground) = (player.place.at, player.refuges.safe_ground);
    if zones.is_pit(at) || zones.is_abyss(&physics, at) && at.y < safe_ground.at.y - TUNING.life.abyss_depth {
        // Where a rider last walked may be rooms back, so they and their mount begin again from the checkpoint.
        if player.activity.stands_alone() {
            player.put(&physics, safe_ground)
        } else {
            player.restart(&physics)
        }
        events.push(Event::Returned { target: player.id.clone() });
    } else if player.legs.ground.is_some() && !player.legs.crouched && is_safe(&physics, &fields, at) {
        player.refuges.safe_ground = *player.place;
    } else if let Activity::Riding(mount) = *player.activity
        && let Some(stands) = mounts.get(mount).ok().filter(|it| sky.is_some() && is_safe(&physics, &fields, it.at))
    {
        (player.refuges.safe_ground, player.refuges.last_footing) = (*stands, *stands);
    }
    let is_held = player.legs.swimming || player.legs.ground.is_some_and(|ground| ground.owner.is_none());
    if is_held && player.activity.stands_alone() && !fields.threaten(player.place.at, MARGIN) {
        player.refuges.last_footing = *player.place;
    }
}

/// Metres from harm and from an edge at which a spot is safe.
const MARGIN: f32 = 0.5;

fn is_safe(physics: &Physics, fields: &Fields, feet: Vec3) -> bool {
    let has_ground = |side: Vec3| {
        let below = physics.ray(feet + (side + Vec3::Y) * MARGIN, Vec3::NEG_Y, 2.0 * MARGIN, Against::Fixed);
        below.is_some_and(|ground| ground.owner.is_none())
    };
    !fields.threaten(feet, MARGIN) && [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(has_ground)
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
    (refuges.checkpoint, refuges.safe_ground, refuges.checkpoint_id) = (*checkpoint, *checkpoint, Some(id.clone()));
    for (id, _, mut state) in &mut checkpoints {
        *state = if *id == touched { State::On } else { State::Off };
    }
    events.push(Event::Checkpoint { target: touched });
}

pub(crate) fn respawn(
    physics: Res<Physics>,
    player: Single<(Traveller, &mut Health, &mut Effects, Option<&mut Charge>)>,
    mut events: ResMut<Events>,
) {
    let (mut player, mut health, mut effects, charge) = player.into_inner();
    let Activity::Dead(left) = &mut *player.activity else {
        if health.points <= 0.0 {
            *player.activity = Activity::Dead(Countdown(TUNING.life.respawn_seconds));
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
        events.push(Event::Respawned { target: player.id.clone() });
    }
}
