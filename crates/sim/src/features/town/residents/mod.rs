//! The cats of the town. Each has an entity for good, which sleeps while the player is far away.

mod choosing;
mod company;
mod naming;
mod routine;

use std::collections::BTreeMap;

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
pub(super) use choosing::Seating;
pub(super) use company::{greet, obey};
use glam::Vec3;
pub(super) use naming::any_coat;
pub use naming::{Quirk, RESIDENTS};
pub(crate) use routine::Routine;
pub(super) use routine::{describe, think};

use super::{
    land::Land,
    layout::Interactive,
    state::{Resident, Town},
    summons::Summons,
    tuning::TOWN,
};
use crate::{
    engine::{Creature, Events, HitSphere, OrderedQuery, Place, Spawner, ThingKind, ThingState, Velocity},
    features::valley::ValleyEvent,
    mechanics::{Pokable, Side, Usable, Verb},
    player::{PLAYER, Player},
};

/// Each resident's entity, by its number. Systems go through this, since a query's order is not the same everywhere.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    entities: BTreeMap<u32, Entity>,
    /// Whether the player was near when that was last looked at, and how many residents there were.
    looked: Option<(bool, usize)>,
    /// Whether any was awake in spite of the player's being far off.
    has_some_out: bool,
}

impl Roster {
    /// One that does not `arrive` somewhere begins wherever its day has it.
    pub(super) fn add(&mut self, number: u32, town: &Town, arrives: Option<Place>, spawner: &mut Spawner) {
        let (resident, mut walker) = (&town.residents[&number], spawner.walker());
        walker.park();
        let bed = resident.bed.and_then(|(piece, seat)| town.pieces.get(&piece)?.seats().nth(seat));
        let anywhere = town.pieces.values().next().map_or(Vec3::ZERO, |piece| piece.at);
        let place = arrives.unwrap_or(Place { at: bed.map_or(anywhere, |bed| bed.at), facing: 0.0 });
        let body = (Creature, Pokable, Velocity::default(), HitSphere::standing(PLAYER.cat.height), Side::Player);
        let mut cat = spawner.add(Resident::id(number), ThingKind::RESIDENT, place, ThingState::IDLE);
        cat.insert((Routine::new(number, resident, arrives), walker, body, Usable::point(Verb::Greet)));
        self.entities.insert(number, cat.id());
    }
}

pub(super) fn spawn_missing(town: Res<Town>, mut roster: ResMut<Roster>, mut spawner: Spawner) {
    if roster.entities.len() < town.residents.len() {
        let missing: Vec<_> = town.residents.keys().filter(|number| !roster.entities.contains_key(number)).collect();
        missing.into_iter().for_each(|number| roster.add(*number, &town, None, &mut spawner));
    }
}

/// Whoever wakes, or has slept through some hours with the player, takes up its day where that has got to.
pub(super) fn sleep_or_wake(
    mut commands: Commands,
    player: Single<&Place, With<Player>>,
    (land, town, events, summons): (Res<Land>, Res<Town>, Res<Events>, Option<Res<Summons>>),
    mut residents: OrderedQuery<(&mut Routine, &Place, Has<Disabled>)>,
    pieces: OrderedQuery<(Entity, Has<Disabled>), With<Interactive>>,
    (roster, mut seating): (ResMut<Roster>, ResMut<Seating>),
) {
    /// Metres further off that the player is when the town falls asleep than when it wakes.
    const SLACK: f32 = 6.0;
    let roster = roster.into_inner();
    let was_near = roster.looked.is_some_and(|(was_near, _)| was_near);
    let is_near = land.distance_to(player.at) < TOWN.awake_within + SLACK * f32::from(was_near);
    let has_time_passed = events.of().any(|event| matches!(event, ValleyEvent::TimePassed));
    let is_as_before =
        roster.looked.replace((is_near, roster.entities.len())) == Some((is_near, roster.entities.len()));
    if is_as_before && !has_time_passed && (is_near || !roster.has_some_out && summons.is_none()) {
        return;
    }
    let mut set_awake = |entity, is_awake: bool, is_asleep: bool| match (is_awake, is_asleep) {
        (true, true) => _ = commands.entity(entity).remove::<Disabled>(),
        (false, false) => _ = commands.entity(entity).insert(Disabled),
        _ => {}
    };
    pieces.iter().for_each(|(piece, is_asleep)| set_awake(piece, is_near, is_asleep));
    roster.has_some_out = false;
    for (rank, ((_, entity), resident)) in roster.entities.iter().zip(town.residents.values()).enumerate() {
        let Ok((mut routine, place, is_asleep)) = residents.get_mut(*entity) else { continue };
        let is_in_sight = !is_asleep && place.at.distance(player.at) < TOWN.awake_within;
        let is_out = resident.follows || is_in_sight || summons.as_ref().is_some_and(|summons| rank < summons.cats);
        roster.has_some_out |= is_out;
        set_awake(*entity, is_near || is_out, is_asleep);
        if has_time_passed || is_asleep && (is_near || is_out) {
            routine.lose_place(&mut seating);
        }
    }
}
